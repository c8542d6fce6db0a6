// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Undirected graphs in compressed rows.

#include <scansion/detail/graph/building.hpp>
#include <scansion/detail/support/arguments.hpp>

#include <climits>
#include <cstdint>
#include <type_traits>

namespace scansion {
namespace detail {

struct GraphInternals;

} // namespace detail

/// A graph whose vertex v has the neighbors entries()(row_map()(v)) up to, but not including,
/// entries()(row_map()(v + 1)). Copies share the Views. Made by graph_from_edges and graph_view.
template <class RowMap, class Entries>
class Graph {
public:
  /// The graph with no vertices.
  Graph() = default;

  RowMap const& row_map() const { return row_map_; }
  Entries const& entries() const { return entries_; }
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
  bool simple_ = false; // known to be symmetric, with no repeat, self-loop or ghost
};

/// What graph_from_edges returns.
template <class MemorySpace>
using BuiltGraph =
    Graph<Kokkos::View<std::int64_t const*, MemorySpace>, Kokkos::View<int const*, MemorySpace>>;

namespace detail {

struct GraphInternals {
  template <class RowMap, class Entries>
  static Graph<RowMap, Entries> unchecked(RowMap const& row_map, Entries const& entries) {
    Graph<RowMap, Entries> graph;
    graph.row_map_ = row_map;
    graph.entries_ = entries;
    return graph;
  }

  template <class RowMap, class Entries>
  static void set_num_columns(Graph<RowMap, Entries>& graph, std::int64_t num_columns) {
    graph.num_ghosts_ = num_columns - graph.num_vertices();
  }

  template <class MemorySpace>
  static BuiltGraph<MemorySpace> unchecked(OwnedRows<MemorySpace> const& rows) {
    return unchecked<Kokkos::View<std::int64_t const*, MemorySpace>,
                     Kokkos::View<int const*, MemorySpace>>(rows.row_map, rows.entries);
  }

  template <class MemorySpace>
  static BuiltGraph<MemorySpace> simple(OwnedRows<MemorySpace> const& rows) {
    BuiltGraph<MemorySpace> graph = unchecked(rows);
    graph.simple_ = true;
    return graph;
  }

  template <class RowMap, class Entries>
  static bool is_simple(Graph<RowMap, Entries> const& graph) {
    return graph.simple_;
  }
};

template <class RowMap, class Entries>
Rows<typename RowMap::non_const_value_type, typename Entries::non_const_value_type>
rows_of(Graph<RowMap, Entries> const& graph) {
  return {const_span(graph.row_map()), const_span(graph.entries()), graph.num_vertices(),
          graph.num_columns()};
}

inline void require_column_for_each_vertex(char const* call, Index num_columns,
                                           Index num_vertices) {
  if (num_columns < num_vertices)
    refuse(call, "num_columns is ", num_columns, ", but it must count the ", num_vertices,
           " vertices as well as the ghosts");
}

template <class Id>
struct EdgeColumns {
  Span<Id const> u;
  Span<Id const> v;

  KOKKOS_FUNCTION Edge operator()(Index e) const {
    return {static_cast<Index>(u[e]), static_cast<Index>(v[e])};
  }
};

// Notes an edge with an end that is no vertex, and writes the arcs of any other if there is room.
template <class Id>
struct ReadEdge {
  EdgeColumns<Id> edges;
  std::uint64_t limit;
  ArcWriter writer;

  KOKKOS_FUNCTION void operator()(Index e, FirstIndex& first) const {
    if (static_cast<std::uint64_t>(edges.u[e]) >= limit ||
        static_cast<std::uint64_t>(edges.v[e]) >= limit)
      first.note(e);
    else if (writer.arcs != nullptr)
      writer.set(e, edges(e).u, edges(e).v);
  }
};

template <class Exec, class Id>
OwnedRows<typename Exec::memory_space>
rows_of_edges(char const* call, Exec const& exec, int num_vertices, EdgeColumns<Id> const& edges) {
  auto const read = [&](ArcWriter const& writer) {
    auto const limit = static_cast<std::uint64_t>(num_vertices);
    auto const bad =
        reduce_indices<FirstIndex>(call, exec, edges.u.size, ReadEdge<Id>{edges, limit, writer});
    if (bad.found())
      refuse(call, "edge ", bad.index, " is (", +fetch(call, exec, &edges.u[bad.index]), ", ",
             +fetch(call, exec, &edges.v[bad.index]), "), but ids must lie in [0, ", num_vertices,
             ")");
  };
  if constexpr (builds_by_owners<Exec>) {
    HostBuilder builder(call, exec, edges.u.size, edges);
    if (!builder.has_ids_below(num_vertices))
      read({ArcFormat(num_vertices), nullptr});
    return builder.rows(num_vertices);
  } else {
    GraphBuilder<Exec> const builder(call, exec, num_vertices, edges.u.size);
    read(builder.writer());
    return builder.finish();
  }
}

} // namespace detail

/// The graph of an m x 2 View of vertex ids, built in the memory of `exec`. An edge joins both
/// ways; repeats and self-loops are dropped, and each row is sorted. Throws std::invalid_argument
/// for an id outside [0, num_vertices). Fences `exec`.
template <class Exec, class Edges>
BuiltGraph<typename Exec::memory_space>
graph_from_edges(Exec const& exec, std::int64_t num_vertices, Edges const& edges) {
  static_assert(detail::is_integer_view<Edges>(2),
                "Edges must be an m x 2 Kokkos::View of integers.");
  detail::require_access<Exec, Edges>();
  char const* const call = "scansion::graph_from_edges";
  auto const num_edges = static_cast<detail::Index>(edges.extent(0));
  if (num_vertices < 0 || num_vertices > INT_MAX)
    detail::refuse(call, "num_vertices is ", num_vertices, ", outside [0, ", INT_MAX, "]");
  if (num_edges > 0 && edges.extent(1) != 2)
    detail::refuse(call, "edges is ", num_edges, " x ", edges.extent(1), ", but needs 2 columns");

  detail::EdgeColumns<typename Edges::non_const_value_type> columns{};
  if (num_edges > 0)
    columns = {detail::const_span(Kokkos::subview(edges, Kokkos::ALL, 0)),
               detail::const_span(Kokkos::subview(edges, Kokkos::ALL, 1))};
  return detail::GraphInternals::simple(
      detail::rows_of_edges(call, exec, static_cast<int>(num_vertices), columns));
}

/// The graph of existing compressed rows, with no copy. Ids count from 0, and each must be that of
/// a row. Rows may be unsorted, an edge may be listed one way only, and self-loops join nothing.
///
/// This call does not read the Views. Each call that takes the graph does, and throws
/// std::invalid_argument for a malformed row or an id out of range.
template <class RowMap, class Entries>
Graph<RowMap, Entries> graph_view(RowMap const& row_map, Entries const& entries) {
  static_assert(detail::is_integer_view<RowMap>(1) && detail::is_integer_view<Entries>(1),
                "A row map and its entries must be rank-1 Kokkos::Views of integers.");
  if (row_map.extent(0) > std::size_t{INT_MAX} + 1)
    detail::refuse("scansion::graph_view", "row_map has extent ", row_map.extent(0),
                   ", but a graph has at most ", INT_MAX, " vertices");
  return detail::GraphInternals::unchecked(row_map, entries);
}

/// The same for rows that also name ghosts, such as the vertices that other ranks own. Those have
/// the ids from the number of rows up to, but not including, `num_columns`. A ghost gets no color
/// and joins nothing. Throws std::invalid_argument if there are fewer columns than rows.
///
/// For example, row_map = {0, 2, 4} and entries = {1, 2, 0, 3} with 4 columns are two adjacent
/// vertices, each next to a ghost of its own.
template <class RowMap, class Entries>
Graph<RowMap, Entries> graph_view(RowMap const& row_map, Entries const& entries,
                                  std::int64_t num_columns) {
  Graph<RowMap, Entries> graph = graph_view(row_map, entries);
  detail::require_column_for_each_vertex("scansion::graph_view", num_columns, graph.num_vertices());
  detail::GraphInternals::set_num_columns(graph, num_columns);
  return graph;
}

} // namespace scansion
