// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Fixed-point numbers of one or two words, whose sums are exact, and so the same in any order.
//
// A partial sum may leave the range of the words although the total does not. To make that NaN
// would let the order matter, and to let it wrap could turn a total that is too large into a
// plausible one. So a further word counts the wraps, and the range is checked only when a number
// becomes a double again.

#include <scansion/backends/common/support/identities.hpp>

#include <cstdint>
#include <cstring>

namespace scansion::detail {

// Not std::uint64_t, so that a compiler knows that a store changes no extent or stride.
using SumWord = unsigned long long;

// What `wraps` gains when signed words overflow in `sum` = a + b: 1, -1, or else 0.
KOKKOS_FORCEINLINE_FUNCTION SumWord wrap_of(SumWord a, SumWord b, SumWord sum) {
  constexpr SumWord top_bit = SumWord{1} << 63;
  return (~a & ~b & sum) / top_bit - (a & b & ~sum) / top_bit;
}

template <int Width>
struct FixedNumber {
  static_assert(Width == 1 || Width == 2, "A fixed-point number has one word or two.");

  static constexpr SumWord nan_flag = 1;
  static constexpr SumWord one_wrap = 2;

  SumWord words[Width] = {}; // in two's complement, from the lowest up
  SumWord excess = 0;        // the signed number of wraps, above the flag of a NaN

  KOKKOS_FORCEINLINE_FUNCTION SumWord top() const { return words[Width - 1]; }

  KOKKOS_FORCEINLINE_FUNCTION bool is_zero() const { return (words[0] | top() | excess) == 0; }

  KOKKOS_FORCEINLINE_FUNCTION FixedNumber& operator+=(FixedNumber const& other) {
    excess = (excess + (other.excess & ~nan_flag)) | (other.excess & nan_flag);
    if constexpr (Width == 2) {
      words[0] += other.words[0];
      add_to_top(words[0] < other.words[0] ? 1 : 0);
    }
    add_to_top(other.top());
    return *this;
  }

  KOKKOS_FORCEINLINE_FUNCTION FixedNumber operator-() const {
    FixedNumber negated;
    for (int k = 0; k < Width; ++k)
      negated.words[k] = ~words[k];
    negated.excess = (0 - (excess & ~nan_flag)) | (excess & nan_flag);
    return negated += FixedNumber{{1}};
  }

private:
  KOKKOS_FORCEINLINE_FUNCTION void add_to_top(SumWord term) {
    SumWord const sum = top() + term;
    excess += one_wrap * wrap_of(top(), term, sum);
    words[Width - 1] = sum;
  }
};

// The unit of the top word, and the range. With 2^e the least power of two that reaches the bound,
// that unit is 2^(e - 62).
//
// Everything goes by bits or by powers of two, so no compiler flag changes a result.
class FixedScale {
public:
  // So that no unit is subnormal, and no number in range infinite.
  static constexpr int max_exponent = 800;

  FixedScale() = default;

  // For a bound from 2^-max_exponent to 2^max_exponent.
  KOKKOS_FORCEINLINE_FUNCTION explicit FixedScale(double bound)
      : limit_(bits_of(bound) + slack), unit_(power_of_two(exponent_of(bound) - 62)),
        units_per_one_(power_of_two(62 - exponent_of(bound))) {}

  KOKKOS_FORCEINLINE_FUNCTION static double power_of_two(int exponent) {
    return from_bits(static_cast<SumWord>(exponent + bias) << fraction_bits);
  }

  KOKKOS_FORCEINLINE_FUNCTION static bool is_bound(double bound) {
    return bits_of(bound) >= bits_of(power_of_two(-max_exponent)) &&
           bits_of(bound) <= bits_of(power_of_two(max_exponent));
  }

  // False for NaN and infinity too.
  KOKKOS_FORCEINLINE_FUNCTION bool holds(double x) const { return bits_of(x) << 1 <= limit_ << 1; }

  // Rounds toward zero, so that x and -x cancel. For an x that the scale holds.
  template <int Width>
  KOKKOS_FORCEINLINE_FUNCTION FixedNumber<Width> truncate(double x) const {
    double const units = as_written(x) * units_per_one_;
    auto const whole = static_cast<long long>(units);
    if constexpr (Width == 1) {
      return {{static_cast<SumWord>(whole)}};
    } else {
      // A signed conversion needs no branch, and for its sign the low word gives up its last bit.
      double const rest = as_written(as_written(units) - static_cast<double>(whole));
      auto const low = static_cast<SumWord>(static_cast<long long>(rest * 0x1p63));
      return {{low << 1, static_cast<SumWord>(whole) - (low >> 63)}};
    }
  }

  template <int Width>
  KOKKOS_FORCEINLINE_FUNCTION FixedNumber<Width> to_fixed(double x) const {
    return holds(x) ? truncate<Width>(x) : FixedNumber<Width>{{}, FixedNumber<Width>::nan_flag};
  }

  // The nearest double, or NaN if the number is that or is out of range.
  template <int Width>
  KOKKOS_FORCEINLINE_FUNCTION double to_double(FixedNumber<Width> const& number) const {
    double const x = as_written(units_in(number)) * unit_;
    SumWord const nan_bits = infinity_bits<double> | infinity_bits<double> >> 1;
    return from_bits(number.excess == 0 && holds(x) ? bits_of(x) : nan_bits);
  }

private:
  static constexpr int bias = 1023;
  static constexpr int fraction_bits = 52;
  // About a millionth of the bound, so that a sum which meets it is not lost to rounding.
  static constexpr SumWord slack = SumWord{1} << 32;

  KOKKOS_FORCEINLINE_FUNCTION static double as_written(double x) {
    return relaxed_math ? concealed(x) : x;
  }

  KOKKOS_FORCEINLINE_FUNCTION static SumWord bits_of(double x) {
    SumWord bits = 0;
    memcpy(&bits, &x, sizeof bits);
    if constexpr (relaxed_math)
      conceal(bits);
    return bits;
  }

  KOKKOS_FORCEINLINE_FUNCTION static double from_bits(SumWord bits) {
    if constexpr (relaxed_math)
      conceal(bits);
    double x = 0;
    memcpy(&x, &bits, sizeof x);
    return x;
  }

  KOKKOS_FORCEINLINE_FUNCTION static int exponent_of(double bound) {
    return static_cast<int>((bits_of(bound) - 1) >> fraction_bits) + 1 - bias;
  }

  KOKKOS_FORCEINLINE_FUNCTION static double units_in(FixedNumber<1> const& number) {
    return static_cast<double>(static_cast<long long>(number.top()));
  }

  // Rounds once: the leading 64 bits are converted, with the last one set if any that follows is.
  KOKKOS_FUNCTION static double units_in(FixedNumber<2> const& number) {
    bool const is_negative = has_top_bit(number.top());
    FixedNumber<2> const magnitude = is_negative ? -number : number;
    SumWord leading = magnitude.words[0];
    int shift = 0;
    if (SumWord const top = magnitude.top(); top != 0) {
      auto const upper = static_cast<std::uint32_t>(top >> 32);
      shift = upper != 0 ? 64 - count_leading_zeros(upper)
                         : 32 - count_leading_zeros(static_cast<std::uint32_t>(top));
      SumWord const dropped = leading << (64 - shift);
      leading = top << (64 - shift) | leading >> (shift - 1) >> 1 | (dropped != 0 ? 1 : 0);
    }
    double const units = as_written(static_cast<double>(leading)) * power_of_two(shift - 64);
    return is_negative ? -units : units;
  }

  SumWord limit_ = 0; // the bits of the largest magnitude
  double unit_ = 0;
  double units_per_one_ = 0;
};

} // namespace scansion::detail
