// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Coloring around colors that are given, and mending a coloring after its graph has changed.

#include <scansion/coloring.hpp>
#include <scansion/detail/coloring/fixed/repair.hpp>

namespace scansion {

/// Stands for `graph` in color, recolor, balance, repair and is_valid_coloring, which then keep the
/// fixed colors, and give no neighbor the same. It shares the Views, and does not read them.
///
/// \param graph  a Graph, a DistanceTwoGraph or an ElementGraph
/// \param fixed  an integer for each vertex and then each ghost: its color, or a negative number
///               for a vertex that is free, or a ghost that has no color
///
/// Only a graph_view has ghosts: the other kinds of graph take a number for each vertex alone. The
/// free vertices go in the order that they would have in the plain graph. `num_colors` counts up to
/// the highest color of a vertex, whatever the ghosts have. Here a pass of recolor can add a color,
/// so that call keeps the best coloring that it has seen.
///
/// Throws std::invalid_argument if `fixed` has another extent. A call that changes colors also
/// throws if a vertex has the same fixed color as a neighbor. Here the last id is a ghost:
///
/// \code
/// // row_map = {0, 1, 3, 5}
/// // entries = {1, 0, 2, 1, 3}
/// // fixed = {0, -1, -1, 0}
/// auto const path = scansion::with_fixed_colors(scansion::graph_view(row_map, entries, 4), fixed);
/// // scansion::color(exec, path, {scansion::Order::Natural}).colors == {0, 1, 2}
/// \endcode
template <class AnyGraph, class View>
detail::WithFixedColors<AnyGraph, View> with_fixed_colors(AnyGraph const& graph,
                                                          View const& fixed) {
  static_assert(detail::is_integer_view<View>(1),
                "Fixed colors must be a rank-1 Kokkos::View of integers.");
  return detail::fix_colors(graph, fixed);
}

/// Makes a coloring valid, in place. A vertex loses its color only if a neighbor keeps that very
/// color, and it then takes the lowest free one, in the automatic order. Of those that clash, the
/// ones with the fewest clashes stay first. Fences `exec`.
///
/// \param coloring  a color for each vertex, or a negative number for one that has none yet. Its
///                  `num_colors` is written, and not read
///
/// Returns how many vertices have a new color. Throws std::invalid_argument for a malformed graph,
/// or a coloring of another size.
///
/// \code
/// // edges = {{0, 1}, {1, 2}}
/// // colors = {0, 0, 0, -1}
/// scansion::Coloring<Memory> coloring{colors, 1};
/// // scansion::repair(exec, scansion::graph_from_edges(exec, 4, edges), coloring) == 2
/// // coloring.colors == {0, 1, 0, 0}
/// \endcode
template <class Exec, class AnyGraph, class MemorySpace>
int repair(Exec const& exec, AnyGraph const& graph, Coloring<MemorySpace>& coloring) {
  return detail::repair_coloring(exec, graph, coloring);
}

} // namespace scansion
