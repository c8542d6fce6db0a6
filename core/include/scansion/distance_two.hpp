// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Graphs whose edges are paths of two steps: for distance-2 coloring, and for coloring the columns
/// or rows of a matrix. The edges are never stored: a graph of a matrix holds its pattern and the
/// transpose. A matrix has at most 2^31 - 1 rows and columns together. Order::Automatic and
/// Order::LargestFirst take the number of paths of two steps as the degree.
///
/// A row of d entries, or a vertex with d neighbors, costs this many steps:
///
/// - In is_valid_coloring, and on a CPU in the parallel orders and recolor: d for each 64 colors.
///   Where only one thread could work that way, and rows are short, all threads take d^2 instead.
/// - In the same orders on a GPU: d^2. With a row of some thousands, one host thread colors a copy
///   of the graph as above.
/// - In the sequential orders, balance, repair, and any call with fixed colors: d^2. balance may
///   read the row again for each 64 colors.
///
/// A column that is in most rows is read by a few threads, while the others wait.

#include <scansion/detail/graph/two_hop_kind.hpp>
#include <scansion/graph.hpp>

namespace scansion {

/// Stands for a graph in all coloring calls but the star coloring. Copies share their memory.
template <class MemorySpace>
class DistanceTwoGraph {
public:
  /// The graph with no vertices.
  DistanceTwoGraph() = default;

  /// The number of things to color: vertices, columns, rows or elements.
  int num_vertices() const { return num_vertices_; }

private:
  friend struct detail::GraphKind<DistanceTwoGraph>;

  BuiltGraph<MemorySpace> rows_; // see TwoHops
  int num_vertices_ = 0;
  detail::Nets nets_ = detail::Nets::Separate;
  detail::GraphStatistics statistics_; // the lengths are those of the nets
};

/// The graph that joins vertices one or two edges apart. A path through a ghost does not count.
/// Fences `exec`.
///
/// \param graph  its rows are shared if it came from edges or a half list, and else copied
///
/// Throws std::invalid_argument for a malformed row or an id out of range.
///
/// To keep apart two vertices that share a ghost, color the row_graph of rows that list each
/// vertex's neighbors and the vertex itself.
///
/// \code
/// // edges = {{0, 1}, {1, 2}, {2, 3}}
/// auto const path = scansion::graph_from_edges(exec, 4, edges);
/// auto const two_steps = scansion::distance_two_graph(exec, path);
/// // scansion::color(exec, two_steps, {scansion::Order::Natural}).colors == {0, 1, 2, 0}
/// \endcode
template <class Exec, class RowMap, class Entries>
DistanceTwoGraph<typename Exec::memory_space>
distance_two_graph(Exec const& exec, Graph<RowMap, Entries> const& graph) {
  using namespace detail;
  Label const call = "scansion::distance_two_graph";
  return DistanceTwoKind<Exec>::make(call, exec, nets_of_graph(call, exec, graph),
                                     graph.num_vertices(), Nets::Vertices);
}

/// The graph that joins two columns of a sparse matrix if a row has entries in both. Fences `exec`.
///
/// \param row_map, entries  the matrix's pattern, in compressed rows
/// \param num_columns       the matrix's width
///
/// Throws std::invalid_argument for a malformed row, or an entry outside [0, num_columns).
///
/// \code
/// // row_map = {0, 2, 4}
/// // entries = {0, 1, 1, 2}
/// auto const columns = scansion::column_graph(exec, row_map, entries, 3);
/// // scansion::color(exec, columns, {scansion::Order::Natural}).colors == {0, 1, 0}
/// \endcode
template <class Exec, class RowMap, class Entries>
DistanceTwoGraph<typename Exec::memory_space> column_graph(Exec const& exec, RowMap const& row_map,
                                                           Entries const& entries,
                                                           std::int64_t num_columns) {
  return detail::graph_of_matrix("scansion::column_graph", exec, graph_view(row_map, entries),
                                 num_columns, detail::Colored::Columns);
}

/// As column_graph, but it joins two rows that have entries in the same column.
///
/// \code
/// // row_map = {0, 2, 4, 5}
/// // entries = {0, 1, 1, 2, 3}
/// auto const rows = scansion::row_graph(exec, row_map, entries, 4);
/// // scansion::color(exec, rows, {scansion::Order::Natural}).colors == {0, 1, 0}
/// \endcode
template <class Exec, class RowMap, class Entries>
DistanceTwoGraph<typename Exec::memory_space> row_graph(Exec const& exec, RowMap const& row_map,
                                                        Entries const& entries,
                                                        std::int64_t num_columns) {
  return detail::graph_of_matrix("scansion::row_graph", exec, graph_view(row_map, entries),
                                 num_columns, detail::Colored::Rows);
}

} // namespace scansion
