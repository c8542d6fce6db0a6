// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// One or more values of any types. Unlike a std::tuple, kernels can use it and move it bit by bit.

#include <scansion/backends/common/kokkos/versions.hpp>

#include <cstddef>

namespace scansion::detail {

template <class First, class... Rest>
struct Tuple {
  First first;
  Tuple<Rest...> rest;
};

template <class Only>
struct Tuple<Only> {
  Only first;
};

template <class First, class... Rest>
KOKKOS_FORCEINLINE_FUNCTION Tuple<First, Rest...> tuple_of(First const& first,
                                                           Rest const&... rest) {
  if constexpr (sizeof...(Rest) == 0)
    return {first};
  else
    return {first, detail::tuple_of(rest...)};
}

template <std::size_t K, class AnyTuple>
KOKKOS_FORCEINLINE_FUNCTION auto& element(AnyTuple& tuple) {
  if constexpr (K == 0)
    return tuple.first;
  else
    return detail::element<K - 1>(tuple.rest);
}

} // namespace scansion::detail
