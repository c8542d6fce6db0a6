// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// An operator's identity, such as 0 for a sum, where the library can know it.

#include <scansion/backends/common/support/operator_traits.hpp>

#include <functional>
#include <limits>
#include <type_traits>

#if defined(KOKKOS_ENABLE_CUDA) && __has_include(<cuda/std/functional>)
#define SCANSION_DETAIL_HAS_CUDA_STD
#include <cuda/std/functional>
#endif

namespace scansion::detail {

// The operation whose identity an operator shares, such as Sum for std::plus<>.
template <class Op>
inline constexpr Operation equivalent_of = operation_of<Op>;

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SCANSION_DETAIL_EQUIVALENT(Standard, Known)                                                \
  template <class T>                                                                               \
  inline constexpr Operation equivalent_of<Standard<T>> = Operation::Known
#define SCANSION_DETAIL_EQUIVALENTS_IN(library)                                                    \
  SCANSION_DETAIL_EQUIVALENT(library::plus, Sum);                                                  \
  SCANSION_DETAIL_EQUIVALENT(library::multiplies, Prod);                                           \
  SCANSION_DETAIL_EQUIVALENT(library::logical_or, Sum);                                            \
  SCANSION_DETAIL_EQUIVALENT(library::logical_and, Prod);                                          \
  SCANSION_DETAIL_EQUIVALENT(library::bit_and, BitAnd);                                            \
  SCANSION_DETAIL_EQUIVALENT(library::bit_or, BitOr);                                              \
  SCANSION_DETAIL_EQUIVALENT(library::bit_xor, BitXor)
// NOLINTEND(bugprone-macro-parentheses)

SCANSION_DETAIL_EQUIVALENTS_IN(std);
#ifdef SCANSION_DETAIL_HAS_CUDA_STD
SCANSION_DETAIL_EQUIVALENTS_IN(::cuda::std);
#endif

#undef SCANSION_DETAIL_EQUIVALENTS_IN
#undef SCANSION_DETAIL_EQUIVALENT

template <class Op, Operation... Choices>
inline constexpr bool acts_like = ((equivalent_of<Op> == Choices) || ...);

// The integer type behind an enum, and any other type itself.
template <class T>
using Underlying = typename std::conditional_t<std::is_enum_v<T>, std::underlying_type<T>,
                                               std::enable_if<true, T>>::type;

// The type whose std::numeric_limits bound T, or void. An enum takes every value of its underlying
// type only if that is fixed, which is when it can be made from one in braces.
template <class T, class = void>
struct BoundsOf {
  using type = std::conditional_t<std::is_enum_v<T>, void, T>;
};

template <class T>
struct BoundsOf<T, std::enable_if_t<std::is_enum_v<T>, decltype(void(T{Underlying<T>{}}))>> {
  using type = Underlying<T>;
};

// The half-precision types have infinities, but not always std::numeric_limits.
template <class T>
using Bounds = std::conditional_t<is_half_precision<T>, float, typename BoundsOf<T>::type>;

template <class T, class = void>
inline constexpr bool has_limits = false;

// The limits must be constants, since device code may not call std::numeric_limits.
template <class T>
inline constexpr bool
    has_limits<T, std::enable_if_t<(void(std::numeric_limits<T>::lowest()), true)>> =
        std::numeric_limits<T>::is_specialized;

template <class T, class Limits = std::numeric_limits<T>>
constexpr T lowest_value() {
  if constexpr (Limits::has_infinity)
    return T(-Limits::infinity());
  else
    return Limits::lowest();
}

template <class T, class Limits = std::numeric_limits<T>>
inline constexpr T highest = Limits::has_infinity ? Limits::infinity() : Limits::max();

template <class T>
inline constexpr T lowest = lowest_value<T>();

template <class Op, class T>
constexpr bool knows_identity() {
  if constexpr (acts_like<Op, Operation::Min, Operation::Max> && !std::is_void_v<Bounds<T>>)
    return has_limits<Bounds<T>>;
  else if constexpr (acts_like<Op, Operation::Prod, Operation::BitAnd>)
    return std::is_constructible_v<T, int>;
  else
    return acts_like<Op, Operation::Sum, Operation::BitOr, Operation::BitXor> &&
           std::is_default_constructible_v<T>;
}

template <class Op, class T>
inline constexpr bool has_identity = knows_identity<Op, T>();

// For a float or a double. From its bits, since the compiler may assume that no value is infinite.
template <class Float>
KOKKOS_FORCEINLINE_FUNCTION Float infinite_value(bool negative = false) {
  auto bits = infinity_bits<Float> | (negative ? top_bit<FloatBits<Float>> : 0);
  if constexpr (relaxed_math)
    conceal(bits);
  Float value = 0;
  memcpy(&value, &bits, sizeof value);
  return value;
}

// The highest or the lowest value of a type with limits.
template <class Number, bool Highest>
KOKKOS_FORCEINLINE_FUNCTION Number extreme() {
  if constexpr (is_one_of<Number, float, double>) {
    return infinite_value<Number>(!Highest);
  } else {
    constexpr Number value = Highest ? highest<Number> : lowest<Number>;
    return value;
  }
}

// For an operator and a type with has_identity.
template <class Op, class T>
KOKKOS_FORCEINLINE_FUNCTION T identity_of() {
  if constexpr (acts_like<Op, Operation::Min, Operation::Max>)
    return T(extreme<Bounds<T>, acts_like<Op, Operation::Min>>());
  else if constexpr (acts_like<Op, Operation::Prod>)
    return T(1);
  else if constexpr (acts_like<Op, Operation::BitAnd>)
    return T(-1);
  else
    return T{};
}

} // namespace scansion::detail
