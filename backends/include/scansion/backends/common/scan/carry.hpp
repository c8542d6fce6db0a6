// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The partial results that threads, warps and tiles hand to each other.
//
// Calls of functions with plain names, such as detail::join, are qualified everywhere. Otherwise
// the compiler would also look for them in the namespace of the caller's operator.

#include <scansion/backends/common/memory/span.hpp>
#include <scansion/backends/common/support/operator_traits.hpp>

#include <type_traits>

namespace scansion::detail {

template <class Op, class T>
KOKKOS_FORCEINLINE_FUNCTION T combine(Op const& op, T const& left, T const& right) {
  return static_cast<T>(op(left, right));
}

// A value for a variable that must have one before it has a meaning. No operator ever sees it.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION T blank() {
  if constexpr (std::is_trivially_default_constructible_v<T>) {
    return T{};
  } else {
    RawArray<T, 1> zeros{};
    return zeros[0];
  }
}

// What a run of elements hands to the elements after it: the fold from its last head on. `init` is
// never part of a carry; it joins when a carry is resumed.
template <class T, bool Segmented>
struct Carry {
  static constexpr bool segmented = true;

  T value;
  bool restarts; // the run holds a head, so that nothing before it matters

  KOKKOS_FUNCTION static Carry of(T const& value, bool restarts) { return {value, restarts}; }
};

template <class T>
struct Carry<T, false> {
  static constexpr bool segmented = false;
  static constexpr bool restarts = false;

  T value;

  KOKKOS_FUNCTION static Carry of(T const& value, bool /*restarts*/) { return {value}; }
};

// The carry of two adjacent runs. Associative, because the operator is.
template <class Op, class C>
KOKKOS_FORCEINLINE_FUNCTION C join(Op const& op, C const& left, C const& right) {
  return right.restarts ? right
                        : C::of(detail::combine(op, left.value, right.value), left.restarts);
}

// Sums of numbers need none of the care for empty prefixes, since adding zero changes nothing.
template <class C, class Op>
inline constexpr bool is_sum_of_numbers =
    !C::segmented && is_sum<Op> &&
    (is_integer<decltype(C::value)> || std::is_floating_point_v<decltype(C::value)>);

template <class T>
KOKKOS_FORCEINLINE_FUNCTION T zero() {
  return static_cast<T>(-T{0}); // +0.0 would turn -0.0 into +0.0
}

// The carry of a list of runs that may be empty. Operators have no identity to stand for that.
template <class C>
struct Prefix {
  C carry = blank<C>(); // arbitrary while `empty`
  bool empty = true;

  template <class Op>
  KOKKOS_FORCEINLINE_FUNCTION void append(Op const& op, C const& next) {
    carry = empty ? next : detail::join(op, carry, next);
    empty = false;
  }

  template <class Op>
  KOKKOS_FORCEINLINE_FUNCTION void append(Op const& op, Prefix const& next) {
    if (!next.empty)
      append(op, next.carry);
  }
};

// What one member of a group learns from a scan of all members' carries. Compilers drop the work,
// shuffles included, for a part that nobody reads.
template <class C>
struct Folds {
  Prefix<C> before;
  C inclusive;
  C total;
};

} // namespace scansion::detail
