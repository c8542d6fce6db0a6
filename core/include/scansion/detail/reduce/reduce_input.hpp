// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// From the View or generated input of scansion::reduce to a problem for the reduction engines.

#include <scansion/detail/scan/scan_views.hpp>
#include <scansion/detail/support/totals.hpp>

namespace scansion::detail {

// A Problem of pairwise.hpp.
template <class T, class Source, class Op, class Form, class Total>
struct InputReduction {
  using value_type = T;

  static constexpr bool exact = std::is_integral_v<T>;
  static constexpr bool reproducible = is_reproducible<Op>;
  static constexpr bool calls_user_code = is_generated<Source>;
  static constexpr bool uneven = false;

  Source source;
  Op op;
  Form form;
  Total total;
  Index size;

  KOKKOS_FORCEINLINE_FUNCTION T load(Index i) const {
    // A compiler could fuse a product in the caller's code with the sum that it enters.
    if constexpr (reproducible && calls_user_code)
      return detail::concealed(static_cast<T>(source[i]));
    else
      return static_cast<T>(source[i]);
  }

  SCANSION_DETAIL_MAY_CALL_HOST
  KOKKOS_FORCEINLINE_FUNCTION T operator()(T const& left, T const& right) const {
    return static_cast<T>(op(left, right));
  }

  KOKKOS_FUNCTION void finish(T const& root) const { total(form.resume(*this, root)); }
};

template <class Exec, class In, class Result, class Op, class Start>
void reduce_input(Context<Exec> const& context, In const& in, Result&& result, Op const& op,
                  Start const& start) {
  static_assert(is_view_of_rank<In>(1) || is_generated<In>,
                "The input of reduce must be a rank-1 Kokkos::View, or scansion::generated(n, f).");
  using T = ValueOfTotal<std::decay_t<Result>>;
  require_scan_values<Exec, In, Kokkos::View<T*, typename Exec::memory_space>, Op>();
  Label const call = "scansion::reduce";
  auto const form = checked_form<T, Op>(call, start);
  auto const input = source_of<Exec>(in);
  using Form = std::decay_t<decltype(form)>;
  if (input.size == 0 && !Form::has_init && !has_identity<Bare<Op>, T>)
    refuse(call, "in is empty, and the operator has no known identity; give an init");

  detail::deliver<T>(call, "result", context, std::forward<Result>(result), [&](auto const& total) {
    using Problem = InputReduction<T, std::decay_t<decltype(input)>, std::decay_t<Op>, Form,
                                   std::decay_t<decltype(total)>>;
    if (input.size > 0)
      run_reduction(call, context, Problem{input, op, form, total, input.size});
    else
      report_total(call, context.exec, total, fold_of_nothing<T, Bare<Op>>(form));
  });
}

} // namespace scansion::detail
