// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Fewer colors for a coloring that is already valid.

#include <scansion/coloring.hpp>
#include <scansion/detail/coloring/iterated_greedy.hpp>

namespace scansion {

/// Colors the graph again, one whole class after another (iterated greedy). No pass adds a color,
/// and many save one. Fences `exec`.
///
/// \param coloring  a valid coloring of `graph`, which is improved in place
/// \param passes    each call starts the same series of class orders, so ask for all in one call
///
/// Throws std::invalid_argument for an invalid coloring, or a negative number of passes.
///
/// \code
/// // edges = {{0, 1}, {1, 2}}
/// // colors = {0, 1, 2}
/// scansion::Coloring<Memory> coloring{colors, 3};
/// scansion::recolor(exec, scansion::graph_from_edges(exec, 3, edges), coloring, 1);
/// // coloring.colors == {0, 1, 0}
/// // coloring.num_colors == 2
/// \endcode
template <class Exec, class AnyGraph, class MemorySpace>
void recolor(Exec const& exec, AnyGraph const& graph, Coloring<MemorySpace>& coloring, int passes) {
  detail::iterate_greedy(exec, graph, coloring, passes);
}

} // namespace scansion
