// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// What the library knows about its own operators.

#include <scansion/backends/common/operators.hpp>

#include <type_traits>

namespace scansion::detail {

template <class T, class... Types>
inline constexpr bool is_one_of = (std::is_same_v<T, Types> || ...);

template <class Op>
inline constexpr bool is_built_in = is_one_of<Op, Sum, Prod, Min, Max, BitAnd, BitOr, BitXor>;

// An operator under which every engine must use the grouping of fixed_grouping.hpp. The compiler
// must keep that grouping too, so it sees neither where an operand came from nor where a result
// goes.
template <class Op>
struct Reproducible {
  Op op;

  SCANSION_DETAIL_MAY_CALL_HOST
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION T operator()(T const& left, T const& right) const {
    if constexpr (is_one_of<T, float, double>)
      return kept_apart(static_cast<T>(op(kept_apart(left), kept_apart(right))));
    else if constexpr (relaxed_math && !std::is_integral_v<T>)
      return concealed(static_cast<T>(op(concealed(left), concealed(right))));
    else
      return static_cast<T>(op(left, right));
  }

private:
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION static T concealed(T value) {
    detail::conceal(value);
    return value;
  }

  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION static T kept_apart(T value) {
#ifndef SCANSION_DETAIL_HOST_PASS
    // A device has no free way, but the built-in operators are compiled as written.
    if constexpr (relaxed_math && !is_built_in<Op>)
      detail::conceal(value);
#endif
    conceal_in_register(value);
    return value;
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

// A sum of counts whose top bit, once set, stays set. A result without it shows that no count was
// negative and that no partial sum wrapped.
struct SumKeepingTopBit {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION T operator()(T a, T b) const {
    return static_cast<T>(Sum{}(a, b) | ((a | b) & top_bit<T>));
  }
};

} // namespace scansion::detail
