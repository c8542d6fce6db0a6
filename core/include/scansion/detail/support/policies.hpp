// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The policy or count of a call that stands in for one of Kokkos.

#include <scansion/detail/support/arguments.hpp>
#include <scansion/detail/support/functor_traits.hpp>

namespace scansion::detail {

// As in Kokkos, a count is whatever converts to an integer, such as an enum.
template <class Policy>
inline constexpr bool is_count = std::is_convertible_v<Policy const&, std::size_t>;

template <class Policy>
inline constexpr bool is_range_or_count = is_count<Policy>;

template <class... Properties>
inline constexpr bool is_range_or_count<Kokkos::RangePolicy<Properties...>> = true;

template <class Policy>
using IfRangeOrCount = std::enable_if_t<is_range_or_count<Policy>>;

template <class F>
using OwnSpace = typename F::execution_space;

template <class F>
using DeviceSpace = typename F::device_type::execution_space;

// A count runs where the functor says, as in Kokkos.
template <class Functor, class Policy>
decltype(auto) policy_for([[maybe_unused]] char const* call, Policy const& policy) {
  if constexpr (is_count<Policy>) {
    using Exec = std::conditional_t<
        is_valid<OwnSpace, Functor>, TypeOrVoid<OwnSpace, Functor>,
        std::conditional_t<is_valid<DeviceSpace, Functor>, TypeOrVoid<DeviceSpace, Functor>,
                           Kokkos::DefaultExecutionSpace>>;
    auto const count = static_cast<Index>(policy);
    if (count < 0)
      refuse(call, "the count is ", count);
    return IndexPolicy<Exec>(0, count);
  } else {
    return policy;
  }
}

} // namespace scansion::detail
