// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// The built-in operators. Any other associative functor works too, but the engines have faster
/// loops for these, and know their identities.
///
/// An operator sees only real values, and needs no identity. On CUDA, one that only the host can
/// call does not compile. A value is of any trivially copyable type that is aligned to at most 256
/// bytes. On a device it may take 8 kB.
///
/// \code
/// // in = {6, 3, 5}
/// scansion::inclusive_scan(exec, in, out, scansion::Prod{});
/// // out == {6, 18, 90}
/// scansion::inclusive_scan(exec, in, out, scansion::Min{});
/// // out == {6, 3, 3}
/// scansion::inclusive_scan(exec, in, out, scansion::BitAnd{});
/// // out == {6, 2, 0}
/// scansion::inclusive_scan(exec, in, out, scansion::BitOr{});
/// // out == {6, 7, 7}
/// scansion::inclusive_scan(exec, in, out, scansion::BitXor{});
/// // out == {6, 5, 0}
/// \endcode

#include <scansion/backends/common/support/operator_traits.hpp>

#include <type_traits>

namespace scansion {

/// a + b, or a += b for a type that has only that. Integers wrap.
struct Sum {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION constexpr T operator()(T const& a, T const& b) const {
    return detail::add(a, b);
  }
};

/// a * b, or a *= b for a type that has only that. Integers wrap.
struct Prod {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION constexpr T operator()(T const& a, T const& b) const {
    return detail::multiply(a, b);
  }
};

/// The smaller operand, the left one of equals, and NaN if either is NaN.
struct Min {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION constexpr T operator()(T const& a, T const& b) const {
    return detail::winner(a, b, b < a);
  }
};

/// The larger operand, the left one of equals, and NaN if either is NaN.
struct Max {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION constexpr T operator()(T const& a, T const& b) const {
    return detail::winner(a, b, a < b);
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

/// Makes a scan or a reduction group its partial results by element index alone. Floating results
/// then have the same bits on every back end and at every thread count.
///
/// \param op  any associative operator
///
/// It does not compile in a collective, or for values of over 64 kB.
///
/// A scan's result does not depend on the elements after it, or on a View's stride, alignment or
/// layout. It does depend on where its segment lies in the array. A reduction by flags or keys
/// groups differently from one by offsets or uniform lengths.
///
/// \code
/// // in = {0.5, 0.25, 0.125}
/// scansion::inclusive_scan(exec, in, out, scansion::reproducible(scansion::Sum{}));
/// // out == {0.5, 0.75, 0.875}
/// \endcode
template <class Op>
detail::Reproducible<std::decay_t<Op>> reproducible(Op const& op) {
  return {op};
}

namespace detail {

template <>
inline constexpr Operation operation_of<Sum> = Operation::Sum;
template <>
inline constexpr Operation operation_of<Prod> = Operation::Prod;
template <>
inline constexpr Operation operation_of<Min> = Operation::Min;
template <>
inline constexpr Operation operation_of<Max> = Operation::Max;
template <>
inline constexpr Operation operation_of<BitAnd> = Operation::BitAnd;
template <>
inline constexpr Operation operation_of<BitOr> = Operation::BitOr;
template <>
inline constexpr Operation operation_of<BitXor> = Operation::BitXor;

} // namespace detail

} // namespace scansion
