// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Lists of bonds, angles, dihedrals or finite elements: tuples of points.

#include <scansion/detail/support/arguments.hpp>

#include <climits>
#include <cstdint>

namespace scansion {

/// The live rows of a (capacity, k) View of point indices. Made by element_list.
template <class View>
struct ElementList {
  View points;
  std::int64_t count = 0;
  std::int64_t num_points = 0;
  std::int64_t num_owned = 0;
};

/// The first `count` rows of `points`, with no copy. Indices lie in [0, num_points). Those from
/// `num_owned` on are exempt: elements that share one may share a color, and a scatter plan drops
/// what they get. A row may repeat a point, or another row.
template <class View>
ElementList<View> element_list(View const& points, std::int64_t count, std::int64_t num_points,
                               std::int64_t num_owned) {
  static_assert(detail::is_integer_view<View>(2),
                "Elements must be a (capacity, k) Kokkos::View of integers.");
  return {points, count, num_points, num_owned};
}

/// The same with no point exempt.
template <class View>
ElementList<View> element_list(View const& points, std::int64_t count, std::int64_t num_points) {
  return element_list(points, count, num_points, num_points);
}

} // namespace scansion
