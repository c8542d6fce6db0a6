// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <scansion/backends/common/support/index.hpp>

namespace scansion::detail {

// The points of a grid of any rank, numbered so that coordinate 0 changes fastest.
//
//   Box<2>{{3, 5}}.point(7) is {1, 2}
template <int Rank>
struct Box {
  using Point = Kokkos::Array<Index, Rank>;

  Point extents;

  Index size() const {
    Index product = 1;
    for (int axis = 0; axis < Rank; ++axis)
      product *= extents[axis];
    return product;
  }

  KOKKOS_FORCEINLINE_FUNCTION Point point(Index number) const {
    Point coordinates{};
    for (int axis = 0; axis < Rank - 1; ++axis) {
      coordinates[axis] = number % extents[axis];
      number /= extents[axis];
    }
    coordinates[Rank - 1] = number;
    return coordinates;
  }
};

} // namespace scansion::detail
