// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Plain scans across ranks: fold the own part, exchange the folds, and scan on from those before.

#include <scansion/detail/mpi/exchange.hpp>
#include <scansion/detail/segments/reduce_by_position.hpp>
#include <scansion/detail/support/totals.hpp>

namespace scansion::detail::mpi {

// Plain host code, so that an operator which only a device can call fails to compile.
template <class Op, class T>
T join_on_host(Op const& op, T const& left, T const& right) {
  if constexpr (is_reproducible<Op>) {
    GradualUnderflow<> const exact;
    return detail::concealed(
        join_on_host(op.op, detail::concealed(left), detail::concealed(right)));
  } else {
    return static_cast<T>(op(left, right));
  }
}

template <class Op, class T>
void append(Op const& op, std::optional<T>& folded, T const& next) {
  folded = folded ? join_on_host(op, *folded, next) : next;
}

// The fold of the first `size` elements, which are at least one. Fences.
template <class T, class Exec, class Source, class Op>
T fold_part(Label const& call, Context<Exec> const& context, Source const& input, Index size,
            Op const& op) {
  T folded = blank<T>();
  detail::deliver<T>(call, "fold", context, folded, [&](StoreAt<T> slot) {
    fold_segments(call / "fold_part", context,
                  scan_problem<T>(size, input, fastest_form_of<T>(op), Inclusive{},
                                  UniformHeads{size, size}, Span<T>{slot.address, 1}));
  });
  return folded;
}

// Scans `input` as if elements that fold to `before` came first.
template <class Exec, class T, class Source, class Op, class Form>
void scan_on(Label const& call, Context<Exec> const& context, T before, Source const& input,
             Span<T> const& output, Op const& op, [[maybe_unused]] Form const& form) {
  if constexpr (Form::has_init)
    before = join_on_host(op, form.init, before);
  scan_part(call, context, input, NoHeads{}, output, op, FromInit<T, Form::exclusive>{before});
}

template <class Exec, class In, class Out, class Op, class Start>
void scan(Label const& call, Context<Exec> const& context, MPI_Comm comm, In const& in,
          Out const& out, Op const& op, Start const& start) {
  require_scan_types<Exec, In, Out, Op>();
  using T = typename Out::value_type;
  together<T>(call, comm, [&](Exchange<T>& ranks) {
    auto const form = checked_form<T, Op>(call, start);
    auto const input = source_of<Exec>(in);
    auto const output = checked_output(call, "in", input, "out", out, input.size);

    std::optional<T> own;
    if (input.size > 0 && !ranks.is_last())
      own = fold_part<T>(call, context, input, input.size, op);
    std::optional<T> before;
    ranks.share(own, [&](int rank, T const& folded) {
      if (rank < ranks.rank())
        mpi::append(op, before, folded);
    });

    if (before)
      scan_on(call, context, *before, input, output, op, form);
    else
      scan_part(call, context, input, NoHeads{}, output, op, form);
  });
}

} // namespace scansion::detail::mpi
