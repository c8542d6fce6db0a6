// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// The number that an accumulator adds in, as a value for scans and reductions.

#include <scansion/backends/common/sums/fixed_number.hpp>

namespace scansion {

/// A number of magnitude up to 2^Exponent, in steps of 2^(Exponent - 62), or with two words of
/// 2^(Exponent - 125). Sums are exact, so no grouping or order changes them.
///
/// A number beyond that range, or a sum that includes NaN, converts to NaN and compares as NaN
/// does. Only a finished sum must lie in range, and not the partial ones.
///
/// \code
/// // weight = {0.5, 0.125, 0.25}
/// using Fixed = scansion::FixedPoint<0>;
/// Kokkos::View<Fixed*, Memory> const cumulative("cumulative", 3);
/// scansion::inclusive_scan(exec, weight, cumulative);
/// Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(exec, 0, 3), KOKKOS_LAMBDA(int i) {
///   out(i) = static_cast<double>(cumulative(i));
/// });
/// // out == {0.5, 0.625, 0.875}
/// \endcode
template <int Exponent, int Words = 1>
class FixedPoint {
  static_assert(-detail::FixedScale::max_exponent <= Exponent &&
                    Exponent <= detail::FixedScale::max_exponent,
                "The exponent of a FixedPoint lies between -800 and 800.");

public:
  /// Zero.
  FixedPoint() = default;

  /// Rounds toward zero.
  KOKKOS_FUNCTION explicit FixedPoint(double x) : number_(scale().template to_fixed<Words>(x)) {}

  /// Rounds to the nearest, so a larger number never gives a smaller double.
  KOKKOS_FUNCTION explicit operator double() const { return scale().to_double(number_); }

  /// Whether it converts to NaN.
  KOKKOS_FUNCTION bool is_nan() const { return !scale().holds(static_cast<double>(*this)); }

  /// Adds exactly.
  KOKKOS_FUNCTION FixedPoint& operator+=(FixedPoint const& other) {
    number_ += other.number_;
    return *this;
  }

  /// Subtracts exactly.
  KOKKOS_FUNCTION FixedPoint& operator-=(FixedPoint const& other) { return *this += -other; }

  /// The negative.
  KOKKOS_FUNCTION FixedPoint operator-() const {
    FixedPoint negated;
    negated.number_ = -number_;
    return negated;
  }

  /// The exact sum.
  KOKKOS_FUNCTION friend FixedPoint operator+(FixedPoint a, FixedPoint const& b) { return a += b; }
  /// The exact difference.
  KOKKOS_FUNCTION friend FixedPoint operator-(FixedPoint a, FixedPoint const& b) { return a -= b; }

  /// False if either is NaN.
  KOKKOS_FUNCTION friend bool operator==(FixedPoint const& a, FixedPoint const& b) {
    return !a.is_nan() && (a - b).number_.is_zero();
  }

  /// False if either is NaN.
  KOKKOS_FUNCTION friend bool operator<(FixedPoint const& a, FixedPoint const& b) {
    return !a.is_nan() && !b.is_nan() && (a - b).is_below_zero();
  }

  /// True if either is NaN.
  KOKKOS_FUNCTION friend bool operator!=(FixedPoint const& a, FixedPoint const& b) {
    return !(a == b);
  }
  /// False if either is NaN.
  KOKKOS_FUNCTION friend bool operator>(FixedPoint const& a, FixedPoint const& b) { return b < a; }
  /// False if either is NaN.
  KOKKOS_FUNCTION friend bool operator<=(FixedPoint const& a, FixedPoint const& b) {
    return a < b || a == b;
  }
  /// False if either is NaN.
  KOKKOS_FUNCTION friend bool operator>=(FixedPoint const& a, FixedPoint const& b) {
    return b <= a;
  }

private:
  KOKKOS_FORCEINLINE_FUNCTION static detail::FixedScale scale() {
    return detail::FixedScale(detail::FixedScale::power_of_two(Exponent));
  }

  // For a number that is not NaN, but may have wrapped.
  KOKKOS_FUNCTION bool is_below_zero() const {
    return detail::has_top_bit(number_.excess != 0 ? number_.excess : number_.top());
  }

  detail::FixedNumber<Words> number_;
};

} // namespace scansion
