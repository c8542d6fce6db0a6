// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Undirected graphs in compressed rows, with at most 2^31 - 1 vertices, whose ids count from 0.

#include <scansion/detail/graph/edge_list.hpp>
#include <scansion/operators.hpp>

#include <climits>
#include <cstdint>
#include <optional>

namespace scansion {

/// A graph whose vertex v has the neighbors entries()(row_map()(v)) up to, but not including,
/// entries()(row_map()(v + 1)). Copies share the Views. Made by graph_from_edges and graph_view.
template <class RowMap, class Entries>
class Graph {
public:
  /// The graph with no vertices.
  Graph() = default;

  /// Where each row starts among the entries, and where the last one ends.
  RowMap const& row_map() const { return row_map_; }
  /// The neighbors of all vertices, row after row.
  Entries const& entries() const { return entries_; }
  /// The number of rows.
  int num_vertices() const {
    return row_map_.extent(0) == 0 ? 0 : static_cast<int>(row_map_.extent(0) - 1);
  }
  /// The number of vertices and ghosts together. Every id must lie below it.
  std::int64_t num_columns() const { return num_vertices() + num_ghosts_; }

private:
  friend struct detail::GraphInternals;

  RowMap row_map_;
  Entries entries_;
  std::int64_t num_ghosts_ = 0;
  std::optional<detail::GraphStatistics> statistics_; // only if Scansion built the rows
};

/// What graph_from_edges returns.
template <class MemorySpace>
using BuiltGraph =
    Graph<Kokkos::View<std::int64_t const*, MemorySpace>, Kokkos::View<int const*, MemorySpace>>;

/// Builds the graph of a list of edges, in the memory of `exec`. An edge joins both ways. Repeats
/// and self-loops are dropped, and each row is sorted. Fences `exec`.
///
/// \param num_vertices  at most INT_MAX
/// \param edges         an m x 2 View of vertex ids
///
/// Throws std::invalid_argument for an id outside [0, num_vertices).
///
/// On a GPU it takes 32 further bytes an edge while it builds. On a CPU it takes a second copy of
/// the rows, if edges repeat.
///
/// \code
/// // edges = {{1, 0}, {1, 2}, {0, 1}}
/// auto const path = scansion::graph_from_edges(exec, 3, edges);
/// // path.row_map() == {0, 1, 3, 4}
/// // path.entries() == {1, 0, 2, 1}
/// \endcode
template <class Exec, class Edges>
BuiltGraph<typename Exec::memory_space>
graph_from_edges(Exec const& exec, std::int64_t num_vertices, Edges const& edges) {
  static_assert(detail::is_integer_view<Edges>(2),
                "Edges must be an m x 2 Kokkos::View of integers.");
  return detail::graph_of_edge_list(exec, num_vertices, edges);
}

/// The graph of existing compressed rows, with no copy. Rows may be unsorted, an edge may be listed
/// one way only, and self-loops join nothing.
///
/// \param row_map  where each row starts among the entries, and where the last one ends
/// \param entries  the neighbors; ids count from 0, and each must be that of a row
///
/// This call does not read the Views. Each call that takes the graph does, and throws
/// std::invalid_argument for a malformed row or an id out of range.
///
/// Repeated edges count toward a degree. If color, recolor or balance find one-way edges, they
/// build the symmetric graph by a sort of all edges. Their check sums a 64-bit hash of each edge,
/// so it misses such edges only if those hashes cancel by chance. is_valid_coloring is exact. The
/// sequential orders always build that graph.
///
/// \code
/// // row_map = {0, 1, 3, 4}
/// // entries = {1, 0, 2, 1}
/// auto const path = scansion::graph_view(row_map, entries);
/// // path.num_vertices() == 3
/// \endcode
template <class RowMap, class Entries>
Graph<RowMap, Entries> graph_view(RowMap const& row_map, Entries const& entries) {
  static_assert(detail::is_integer_view<RowMap>(1) && detail::is_integer_view<Entries>(1),
                "A row map and its entries must be rank-1 Kokkos::Views of integers.");
  if (row_map.extent(0) > std::size_t{INT_MAX} + 1)
    detail::refuse("scansion::graph_view", "row_map has extent ", row_map.extent(0),
                   ", but a graph has at most ", INT_MAX, " vertices");
  return detail::GraphInternals::unchecked(row_map, entries);
}

/// The same for rows that also name ghosts, such as the vertices that other ranks own. A ghost gets
/// no color and joins nothing.
///
/// \param num_columns  ghosts have the ids from the number of rows up to, but not including, this
///
/// Throws std::invalid_argument if there are fewer columns than rows. Here two adjacent vertices
/// each have a ghost of their own:
///
/// \code
/// // row_map = {0, 2, 4}
/// // entries = {1, 2, 0, 3}
/// auto const pair = scansion::graph_view(row_map, entries, 4);
/// // pair.num_vertices() == 2
/// // pair.num_columns() == 4
/// \endcode
template <class RowMap, class Entries>
Graph<RowMap, Entries> graph_view(RowMap const& row_map, Entries const& entries,
                                  std::int64_t num_columns) {
  Graph<RowMap, Entries> graph = graph_view(row_map, entries);
  detail::require_column_for_each_vertex("scansion::graph_view", num_columns, graph.num_vertices());
  detail::GraphInternals::set_num_columns(graph, num_columns);
  return graph;
}

} // namespace scansion
