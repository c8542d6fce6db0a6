// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <scansion/backends/common/kokkos.hpp>

#include <type_traits>
#include <utility>

namespace scansion {
namespace detail {

template <class T>
inline constexpr bool is_integer = std::is_integral_v<T> && !std::is_same_v<T, bool>;

// A parallel scan forms partial results that a serial loop never does, and those may overflow where
// no prefix would. Unsigned arithmetic wraps, and so still gives the right prefixes.
template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr auto wrapping(T x) {
  return static_cast<std::common_type_t<unsigned, std::make_unsigned_t<T>>>(x);
}

// The floating types, with Kokkos' half-precision ones.
template <class T, class = bool>
inline constexpr bool may_be_nan = false;

template <class T>
inline constexpr bool may_be_nan<T, decltype(std::declval<T>() != std::declval<T>())> =
    !std::is_integral_v<T> && std::is_constructible_v<double, T>;

template <class T>
KOKKOS_FORCEINLINE_FUNCTION constexpr bool is_nan([[maybe_unused]] T const& x) {
  if constexpr (may_be_nan<T>)
    return x != x; // NOLINT(misc-redundant-expression)
  else
    return false;
}

} // namespace detail

/// a + b. Integers wrap.
struct Sum {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION constexpr T operator()(T const& a, T const& b) const {
    if constexpr (detail::is_integer<T>)
      return static_cast<T>(detail::wrapping(a) + detail::wrapping(b));
    else
      return static_cast<T>(a + b);
  }
};

/// a * b. Integers wrap.
struct Prod {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION constexpr T operator()(T const& a, T const& b) const {
    if constexpr (detail::is_integer<T>)
      return static_cast<T>(detail::wrapping(a) * detail::wrapping(b));
    else if constexpr (std::is_same_v<T, bool>)
      return a && b;
    else
      return a * b;
  }
};

/// The smaller operand, the left one of equals, and NaN if either is NaN.
struct Min {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION constexpr T operator()(T const& a, T const& b) const {
    return b < a || detail::is_nan(b) ? b : a;
  }
};

/// The larger operand, the left one of equals, and NaN if either is NaN.
struct Max {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION constexpr T operator()(T const& a, T const& b) const {
    return a < b || detail::is_nan(b) ? b : a;
  }
};

/// a & b.
struct BitAnd {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION constexpr T operator()(T const& a, T const& b) const {
    static_assert(!std::is_floating_point_v<T>, "Bitwise operators need integers.");
    return static_cast<T>(a & b);
  }
};

/// a | b.
struct BitOr {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION constexpr T operator()(T const& a, T const& b) const {
    static_assert(!std::is_floating_point_v<T>, "Bitwise operators need integers.");
    return static_cast<T>(a | b);
  }
};

/// a ^ b.
struct BitXor {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION constexpr T operator()(T const& a, T const& b) const {
    static_assert(!std::is_floating_point_v<T>, "Bitwise operators need integers.");
    return static_cast<T>(a ^ b);
  }
};

} // namespace scansion
