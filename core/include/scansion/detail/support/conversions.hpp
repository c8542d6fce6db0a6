// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Whether a number survives its conversion to another type.

#include <scansion/backends/common/support/identities.hpp>

#include <limits>
#include <type_traits>

namespace scansion::detail {

// Whether some values of From do not fit To. Conversions of class types are their own business.
template <class To, class From>
constexpr bool can_overflow() {
  using Target = std::numeric_limits<Underlying<To>>;
  using Given = std::numeric_limits<Underlying<From>>;
  if (!std::is_arithmetic_v<Underlying<To>> || !std::is_arithmetic_v<Underlying<From>> ||
      std::is_same_v<To, bool>)
    return false;
  if (!Target::is_integer)
    return Target::max_exponent < Given::max_exponent;
  return !Given::is_integer || Target::digits < Given::digits ||
         (Given::is_signed && !Target::is_signed);
}

template <class To, class From>
inline constexpr bool may_not_fit = can_overflow<To, From>();

template <class T>
inline constexpr T largest_finite = std::numeric_limits<T>::max();

// An integer type must hold the very value. A floating type may round it, but not to infinity.
//
//   fits<int>(5e9), fits<int>(0.5), fits<unsigned>(-1) and fits<float>(1e300) are false.
template <class To, class From>
KOKKOS_FORCEINLINE_FUNCTION bool fits([[maybe_unused]] From const& given) {
  if constexpr (may_not_fit<To, From>) {
    using Target = Underlying<To>;
    using Number = Underlying<From>;
    auto const number = static_cast<Number>(given);
    if constexpr (std::is_floating_point_v<Target>) {
      Number const magnitude = number < 0 ? -number : number;
      return !(magnitude > largest_finite<Target> && magnitude <= largest_finite<Number>);
    } else if constexpr (std::is_floating_point_v<Number>) {
      // Powers of two, so both bounds are exact.
      constexpr auto first = static_cast<Number>(lowest<Target>);
      constexpr Target half_of_end = highest<Target> / 2 + 1;
      constexpr auto end = 2 * static_cast<Number>(half_of_end);
      return !is_nan(number) && first <= number && number < end &&
             static_cast<Number>(static_cast<Target>(number)) == number;
    } else {
      auto const converted = static_cast<Target>(number);
      return static_cast<Number>(converted) == number &&
             is_negative(converted) == is_negative(number);
    }
  } else {
    return true;
  }
}

} // namespace scansion::detail
