// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// What the library knows about an operator.

#include <scansion/backends/common/support/arithmetic.hpp>

#include <type_traits>

namespace scansion::detail {

template <class T, class... Types>
inline constexpr bool is_one_of = (std::is_same_v<T, Types> || ...);

enum class Operation { Unknown, Sum, Prod, Min, Max, BitAnd, BitOr, BitXor };

// What an operator computes. An engine may replace a known operation with instructions of its own.
// The public header operators.hpp declares those of scansion::Sum and its kin.
template <class Op>
inline constexpr Operation operation_of = Operation::Unknown;

// For example, computes<Op, Operation::Min, Operation::Max>.
template <class Op, Operation... Choices>
inline constexpr bool computes = ((operation_of<Op> == Choices) || ...);

template <class Op>
inline constexpr bool is_built_in = !computes<Op, Operation::Unknown>;

template <class Op>
inline constexpr bool is_sum = computes<Op, Operation::Sum>;

// The operator of the library's own sums.
struct Add {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION constexpr T operator()(T const& a, T const& b) const {
    return detail::add(a, b);
  }
};

template <>
inline constexpr Operation operation_of<Add> = Operation::Sum;

// An operator under which every engine must use the grouping of fixed_grouping.hpp. A compiler that
// would change that grouping sees neither where an operand came from nor where a result goes.
template <class Op>
struct Reproducible {
  Op op;

  SCANSION_DETAIL_MAY_CALL_HOST
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION T operator()(T const& left, T const& right) const {
    // Concealing is slow on a device, where a built-in operator is compiled as written anyway.
    // Under SYCL its result must be concealed all the same. Otherwise a loop of sums may be
    // vectorized, and `first ? x : sum + x` may become a sum with 0.0.
    constexpr bool is_as_written = !is_host_pass && is_built_in<Op> && std::is_arithmetic_v<T>;
    if constexpr (relaxed_math && !is_as_written)
      return detail::concealed(
          static_cast<T>(op(detail::concealed(left), detail::concealed(right))));
    else if constexpr (relaxed_math && is_sycl_pass)
      return detail::concealed(static_cast<T>(op(left, right)));
    else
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

// A sum of counts whose top bit, once set, stays set. A result without it shows that no count was
// negative and that no partial sum wrapped.
struct SumKeepingTopBit {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION T operator()(T a, T b) const {
    return static_cast<T>(add(a, b) | ((a | b) & top_bit<T>));
  }
};

} // namespace scansion::detail
