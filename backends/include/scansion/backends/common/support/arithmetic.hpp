// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Arithmetic that wraps on integers and keeps NaN, under any compiler flags.

#include <scansion/backends/common/support/strict_math.hpp>

#include <type_traits>
#include <utility>

namespace scansion::detail {

template <class T>
inline constexpr bool is_integer = std::is_integral_v<T> && !std::is_same_v<T, bool>;

// A parallel scan forms partial results that a serial loop never does, and those may overflow where
// no prefix would. Unsigned arithmetic wraps, and so still gives the right prefixes.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr auto wrapping(T x) {
  return static_cast<std::common_type_t<unsigned, std::make_unsigned_t<T>>>(x);
}

// Without the warning that an unsigned number is never below 0.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr bool is_negative([[maybe_unused]] T number) {
  if constexpr (std::is_unsigned_v<T>)
    return false;
  else
    return number < 0;
}

template <class T>
inline constexpr auto top_bit = static_cast<T>(wrapping(T{1}) << (8 * sizeof(T) - 1));

template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr bool has_top_bit(T x) {
  return (x & top_bit<T>) != 0;
}

// The floating types, and classes that stand for them, such as Kokkos' half-precision ones.
template <class T, class = bool>
inline constexpr bool may_be_nan = false;

template <class T>
inline constexpr bool may_be_nan<T, decltype(std::declval<T>() != std::declval<T>())> =
    !std::is_integral_v<T> && !std::is_enum_v<T> && std::is_constructible_v<double, T const&>;

template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr bool is_nan([[maybe_unused]] T const& x) {
  if constexpr (!may_be_nan<T>)
    return false;
  else if constexpr (!relaxed_math)
    return x != x; // NOLINT(misc-redundant-expression)
  else if constexpr (std::is_same_v<T, float>)
    return has_nan_bits(x);
  else
    return has_nan_bits(static_cast<double>(x));
}

// The result of Min or Max: b if it wins the comparison or is NaN, and else a.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr T winner(T const& a, T const& b, bool b_wins) {
  if constexpr (relaxed_math && may_be_nan<T>) {
    // There a comparison with NaN may give anything, and a plain minimum either of 0.0 and -0.0.
    bool takes_b = (b_wins && !detail::is_nan(a)) || detail::is_nan(b);
    detail::conceal(takes_b);
    return takes_b ? b : a;
  } else {
    return b_wins || detail::is_nan(b) ? b : a;
  }
}

// Types made for Kokkos' reductions often have += and *= alone.
template <class T, class = T>
inline constexpr bool has_plus = false;

template <class T>
inline constexpr bool
    has_plus<T, decltype(static_cast<T>(std::declval<T const&>() + std::declval<T const&>()))> =
        true;

template <class T, class = T>
inline constexpr bool has_times = false;

template <class T>
inline constexpr bool
    has_times<T, decltype(static_cast<T>(std::declval<T const&>() * std::declval<T const&>()))> =
        true;

template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr T add(T const& a, T const& b) {
  SCANSION_DETAIL_AS_WRITTEN
  if constexpr (is_integer<T>) {
    return static_cast<T>(wrapping(a) + wrapping(b));
  } else if constexpr (has_plus<T>) {
    return static_cast<T>(a + b);
  } else {
    T sum = a;
    sum += b;
    return sum;
  }
}

template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr T multiply(T const& a, T const& b) {
  SCANSION_DETAIL_AS_WRITTEN
  if constexpr (is_integer<T>) {
    return static_cast<T>(wrapping(a) * wrapping(b));
  } else if constexpr (std::is_same_v<T, bool>) {
    return a && b;
  } else if constexpr (has_times<T>) {
    return static_cast<T>(a * b);
  } else {
    T product = a;
    product *= b;
    return product;
  }
}

} // namespace scansion::detail
