// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// What the library knows about its own operators.

#include <scansion/backends/common/operators.hpp>

#include <limits>
#include <type_traits>

namespace scansion::detail {

template <class T, class... Types>
inline constexpr bool is_one_of = (std::is_same_v<T, Types> || ...);

template <class Op>
inline constexpr bool is_built_in = is_one_of<Op, Sum, Prod, Min, Max, BitAnd, BitOr, BitXor>;

// An operator under which every engine must use the grouping of fixed_grouping.hpp.
template <class Op>
struct Reproducible {
  Op op;

  SCANSION_DETAIL_MAY_CALL_HOST
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION T operator()(T const& left, T const& right) const {
    return static_cast<T>(op(left, right));
  }
};

template <class Op>
inline constexpr bool is_reproducible = false;

template <class Op>
inline constexpr bool is_reproducible<Reproducible<Op>> = true;

// The caller's own operator, inside whatever the library has wrapped around it.
template <class Op>
struct Unwrapped {
  using type = Op;
};

template <class Op>
struct Unwrapped<Reproducible<Op>> : Unwrapped<Op> {};

template <class Op>
using Bare = typename Unwrapped<Op>::type;

template <class Op, class T>
inline constexpr bool has_identity =
    is_one_of<Op, Min, Max>       ? std::is_arithmetic_v<T> || may_be_nan<T>
    : is_one_of<Op, Prod, BitAnd> ? std::is_constructible_v<T, int>
                                  : is_built_in<Op>&& std::is_default_constructible_v<T>;

// Variables, because device code may not call std::numeric_limits.
template <class T, class Limits = std::numeric_limits<T>>
inline constexpr T highest = Limits::has_infinity ? Limits::infinity() : Limits::max();

template <class T, class Limits = std::numeric_limits<T>>
inline constexpr T lowest = Limits::has_infinity ? T(-Limits::infinity()) : Limits::lowest();

// The fold of nothing, where has_identity holds.
template <class Op, class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr T identity_of() {
  using Number = std::conditional_t<std::is_arithmetic_v<T>, T, double>;
  if constexpr (std::is_same_v<Op, Min>)
    return T(Number{highest<Number>});
  else if constexpr (std::is_same_v<Op, Max>)
    return T(Number{lowest<Number>});
  else if constexpr (std::is_same_v<Op, Prod>)
    return T(1);
  else if constexpr (std::is_same_v<Op, BitAnd>)
    return T(-1);
  else
    return T{};
}

} // namespace scansion::detail
