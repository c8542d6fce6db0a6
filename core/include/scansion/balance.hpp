// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Color classes of nearly equal size.

#include <scansion/coloring.hpp>
#include <scansion/detail/coloring/balancer.hpp>

namespace scansion {

/// Moves vertices between color classes until the largest is at most `target` times the smallest,
/// no move helps, or 100 rounds have passed. Hubs do not move. Fences `exec`.
///
/// \param coloring  a valid coloring of `graph`, which is changed in place and stays valid
/// \param target    the ratio that is good enough
///
/// Returns the ratio reached. It is never above the one it began with, and is infinite while a
/// class is empty. Throws std::invalid_argument for an invalid coloring, or a target below 1.
///
/// A move helps if it goes to a class that is smaller by two or more. A hub has over 4,096 entries
/// in its row (at distance 2, paths), and over 16 times the mean. It stays since one thread reads
/// all the neighbors of a vertex. With no colors, the ratio is 1.
///
/// \code
/// // edges = {{0, 1}}
/// // colors = {0, 1, 0, 0}
/// scansion::Coloring<Memory> coloring{colors, 2};
/// auto const graph = scansion::graph_from_edges(exec, 4, edges);
/// // scansion::balance(exec, graph, coloring, 1.0) == 1.0
/// \endcode
template <class Exec, class AnyGraph, class MemorySpace>
double balance(Exec const& exec, AnyGraph const& graph, Coloring<MemorySpace>& coloring,
               double target) {
  return detail::balance_in_order(exec, graph, coloring, target,
                                  [] { return detail::SortedVertices{}; });
}

/// The same, but distinct keys decide who moves, and the ids of the vertices do not.
template <class Exec, class AnyGraph, class MemorySpace, class View>
double balance(Exec const& exec, AnyGraph const& graph, Coloring<MemorySpace>& coloring,
               double target, detail::Priorities<View> const& order) {
  return detail::balance_by_priority(exec, graph, coloring, target, order);
}

} // namespace scansion
