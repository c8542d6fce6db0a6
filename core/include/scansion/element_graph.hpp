// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Element coloring: no two elements of one color share a point.
///
/// No coloring needs fewer colors than the most elements at one point. On proteins, lipids and
/// water the default order comes within 10% and one color of that. On bare chains and nanotubes it
/// may take up to 75% more: recolor recovers some, and Order::Natural suits a chain.

#include <scansion/coloring.hpp>
#include <scansion/detail/elements/element_nets.hpp>
#include <scansion/distance_two.hpp>
#include <scansion/element_list.hpp>

namespace scansion {

/// What element_graph returns. Its vertices are the elements, or blocks of them.
template <class MemorySpace>
using ElementGraph = DistanceTwoGraph<MemorySpace>;

/// The graph that joins elements with a common point that is not exempt. It holds at most two ints
/// for each index in the list, and no edges. Fences `exec`.
///
/// \param list        from element_list
/// \param block_size  vertex b stands for this many elements from b * block_size on, which one
///                    thread is to take in turn
///
/// Throws std::invalid_argument, naming the element, for an index out of range.
///
/// \code
/// // bonds = {{0, 1}, {1, 2}, {3, 4}}
/// auto const graph = scansion::element_graph(exec, scansion::element_list(bonds, 3, 5));
/// // scansion::color(exec, graph, {scansion::Order::Natural}).colors == {0, 1, 0}
/// \endcode
template <class Exec, class View>
ElementGraph<typename Exec::memory_space>
element_graph(Exec const& exec, ElementList<View> const& list, int block_size = 1) {
  return detail::graph_of_elements(exec, list, block_size);
}

} // namespace scansion
