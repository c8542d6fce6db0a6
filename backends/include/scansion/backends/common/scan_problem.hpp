// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The one problem that every back end's scan engine solves.

#include <scansion/backends/common/heads.hpp>
#include <scansion/backends/common/span.hpp>

#include <type_traits>

namespace scansion::detail {

// Forms of a scan: how each segment starts, and whether a result includes its own element.
struct Inclusive {};

template <class T>
struct InclusiveFrom {
  T init;
};

template <class T>
struct ExclusiveFrom {
  T init;
};

// What a run of elements hands to the elements after it: the fold from its last head on. `init` is
// never part of a carry; it joins when a carry is resumed.
template <class T, bool Segmented>
struct Carry {
  T value;
  bool restarts; // the run holds a head, so that nothing before it matters

  KOKKOS_FUNCTION static Carry of(T const& value, bool restarts) { return {value, restarts}; }
};

template <class T>
struct Carry<T, false> {
  T value;
  static constexpr bool restarts = false;

  KOKKOS_FUNCTION static Carry of(T const& value, bool /*restarts*/) { return {value}; }
};

struct IgnoreTotal {
  template <class T>
  KOKKOS_FUNCTION void operator()(T const& /*total*/) const {}
};

// Source  source[i] gives element i. Engines may ask twice, but never after writing result i.
// Sink    a Span, or sink(i, result).
// Total   total(value) is called once, with the fold of the last segment.
// The size is at least 1.
template <class T, class Source, class Op, class Form, class Heads, class Sink, class Total>
struct ScanProblem {
  using value_type = T;
  using op_type = Op;
  using heads_type = Heads;

  static constexpr bool segmented = !std::is_same_v<Heads, NoHeads>;
  static constexpr bool exclusive = std::is_same_v<Form, ExclusiveFrom<T>>;
  static constexpr bool has_init = !std::is_same_v<Form, Inclusive>;

  using carry_type = Carry<T, segmented>;

  Index size;
  Source source;
  Op op;
  Form form;
  Heads heads;
  Sink sink;
  Total total;

  KOKKOS_FORCEINLINE_FUNCTION T load(Index i) const { return static_cast<T>(source[i]); }

  KOKKOS_FORCEINLINE_FUNCTION void store(Index i, T const& result) const {
    if constexpr (std::is_same_v<Sink, Span<T>>)
      sink[i] = result;
    else
      sink(i, result);
  }

  SCANSION_DETAIL_MAY_CALL_HOST
  KOKKOS_FORCEINLINE_FUNCTION T apply(T const& left, T const& right) const {
    return static_cast<T>(op(left, right));
  }

  // The carry of two adjacent runs. Associative, because the operator is.
  KOKKOS_FORCEINLINE_FUNCTION carry_type join(carry_type const& left,
                                              carry_type const& right) const {
    return right.restarts ? right : carry_type::of(apply(left.value, right.value), left.restarts);
  }

  // The running value of a segment whose elements so far fold to `folded`.
  KOKKOS_FORCEINLINE_FUNCTION T resume(T const& folded) const {
    if constexpr (has_init)
      return apply(form.init, folded);
    else
      return folded;
  }

  // Takes `element` into the running value and returns its result. At a head the old running value
  // is not read.
  KOKKOS_FORCEINLINE_FUNCTION T advance(T& running, T const& element, bool head) const {
    if constexpr (has_init) {
      T const before = head ? form.init : running;
      running = apply(before, element);
      return exclusive ? before : running;
    } else {
      running = head ? element : apply(running, element);
      return running;
    }
  }
};

template <class T, class Source, class Op, class Form, class Heads, class Sink,
          class Total = IgnoreTotal>
KOKKOS_FUNCTION ScanProblem<T, Source, std::decay_t<Op>, Form, Heads, Sink, Total>
scan_problem(Index size, Source const& source, Op const& op, Form const& form, Heads const& heads,
             Sink const& sink, Total const& total = {}) {
  return {size, source, op, form, heads, sink, total};
}

} // namespace scansion::detail
