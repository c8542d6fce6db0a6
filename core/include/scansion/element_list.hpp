// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Lists of bonds, angles, dihedrals or finite elements: tuples of points.

#include <scansion/detail/support/arguments.hpp>
#include <scansion/detail/support/public_types.hpp>

#include <cstdint>

namespace scansion {

/// The live rows of a (capacity, k) View of point indices. Made by element_list.
template <class View>
struct ElementList {
  View points;                 ///< Row e holds the points of element e.
  std::int64_t count = 0;      ///< Of the live rows.
  std::int64_t num_points = 0; ///< Exempt ones included.
  std::int64_t num_owned = 0;  ///< The points that are not exempt.
};

/// The live rows of a list of elements, with no copy. A row may repeat a point, or another row.
///
/// \param points      a (capacity, k) View, whose row e holds the k points of element e
/// \param count       how many of the first rows are live
/// \param num_points  indices lie in [0, num_points)
/// \param num_owned   points from this one on are exempt. Elements that share an exempt point may
///                    share a color, and a scatter plan drops what such a point gets
///
/// `count` times k, with k rounded up to a power of two, must be below 2^31, and so must `count`
/// plus `num_owned`.
///
/// The call that takes the list refuses a count or an index out of range. Here two bonds share only
/// point 2, which is exempt:
///
/// \code
/// // bonds = {{0, 2}, {1, 2}}
/// auto const list = scansion::element_list(bonds, 2, 3, 2);
/// // scansion::color(exec, scansion::element_graph(exec, list)).colors == {0, 0}
/// \endcode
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
