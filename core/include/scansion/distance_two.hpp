// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Graphs whose edges are paths of two steps: for distance-2 coloring, and for coloring the columns
// or rows of a matrix. The edges are never stored.

#include <scansion/detail/graph/net_building.hpp>

namespace scansion {
namespace detail {

// What joins the vertices of a DistanceTwoGraph.
enum class Nets {
  Vertices,
  Separate,
  OfLiveRows // separate, and the vertices are the first rows of a longer list
};

} // namespace detail

/// Stands for a graph in color, recolor, balance and is_valid_coloring. Copies share their memory.
template <class MemorySpace>
class DistanceTwoGraph {
public:
  /// The graph with no vertices.
  DistanceTwoGraph() = default;

  int num_vertices() const { return num_vertices_; }

private:
  friend struct detail::GraphKind<DistanceTwoGraph>;

  BuiltGraph<MemorySpace> rows_; // see TwoHops
  int num_vertices_ = 0;
  detail::Nets nets_ = detail::Nets::Separate;
  detail::RowLengths net_sizes_;
};

namespace detail {

// Paths stand in for distinct neighbors, which would cost as much to count as to color.
struct CountPaths {
  TwoHops graph;
  unsigned* degrees;

  KOKKOS_FUNCTION void operator()(Index v, Largest& mine) const {
    degrees[v] = static_cast<unsigned>(lesser<Index>(count_entries(graph, v), UINT32_MAX));
    mine.note(degrees[v]);
  }
};

template <class MemorySpace>
struct GraphKind<DistanceTwoGraph<MemorySpace>> {
  using Self = DistanceTwoGraph<MemorySpace>;

  template <class Exec>
  static Self make(char const* call, Exec const& exec, BuiltGraph<MemorySpace> const& rows,
                   Index num_vertices, Nets kind) {
    BuiltRows nets = rows_of(rows);
    if (kind != Nets::Vertices) {
      nets.row_map.data += num_vertices;
      nets.num_vertices -= static_cast<int>(num_vertices);
    }
    Self graph;
    graph.rows_ = rows;
    graph.num_vertices_ = static_cast<int>(num_vertices);
    graph.nets_ = kind;
    graph.net_sizes_ = survey_rows(call, exec, nets, nullptr);
    return graph;
  }

  static bool has_spare_rows(Self const& graph) { return graph.nets_ == Nets::OfLiveRows; }

  template <class Exec>
  static TwoHops lists(char const* /*call*/, Exec const& /*exec*/, Self const& graph) {
    require_access<Exec, Kokkos::View<int*, MemorySpace>>();
    TwoHops hops{rows_of(graph.rows_), graph.nets_ == Nets::Vertices};
    hops.num_vertices = graph.num_vertices_;
    return hops;
  }

  template <class Exec, class Work>
  static auto with_survey(char const* call, Exec const& exec, Self const& graph, unsigned* degrees,
                          Work const& work) {
    TwoHops const hops = lists(call, exec, graph);
    Largest largest;
    if (degrees != nullptr)
      largest = reduce_indices<Largest>(call, exec, hops.num_vertices, CountPaths{hops, degrees});
    return work(Surveyed<TwoHops>{hops, graph.net_sizes_, largest.value});
  }

  template <class Exec, class Work>
  static auto with_built(char const* call, Exec const& exec, Self const& graph, Work const& work) {
    return work(lists(call, exec, graph));
  }
};

template <class Exec>
using DistanceTwoKind = GraphKind<DistanceTwoGraph<typename Exec::memory_space>>;

template <class Exec, class Pattern>
DistanceTwoGraph<typename Exec::memory_space> graph_of_matrix(char const* call, Exec const& exec,
                                                              Pattern const& pattern,
                                                              Index num_columns, Colored side) {
  Index const size = side == Colored::Rows ? pattern.num_vertices() : num_columns;
  return DistanceTwoKind<Exec>::make(
      call, exec, nets_of_matrix(call, exec, pattern, num_columns, side), size, Nets::Separate);
}

} // namespace detail

/// The graph that joins vertices one or two edges apart in `graph`. A path through a ghost does not
/// count. It shares the rows of a built graph, and copies those of a view. Fences `exec`.
template <class Exec, class RowMap, class Entries>
DistanceTwoGraph<typename Exec::memory_space>
distance_two_graph(Exec const& exec, Graph<RowMap, Entries> const& graph) {
  using namespace detail;
  char const* const call = "scansion::distance_two_graph";
  return DistanceTwoKind<Exec>::make(call, exec, nets_of_graph(call, exec, graph),
                                     graph.num_vertices(), Nets::Vertices);
}

/// The graph that joins two columns of a matrix in compressed rows if a row has entries in both.
/// Throws std::invalid_argument for an entry outside [0, num_columns). Fences `exec`.
template <class Exec, class RowMap, class Entries>
DistanceTwoGraph<typename Exec::memory_space> column_graph(Exec const& exec, RowMap const& row_map,
                                                           Entries const& entries,
                                                           std::int64_t num_columns) {
  return detail::graph_of_matrix("scansion::column_graph", exec, graph_view(row_map, entries),
                                 num_columns, detail::Colored::Columns);
}

/// As column_graph, but it joins two rows that have entries in the same column.
template <class Exec, class RowMap, class Entries>
DistanceTwoGraph<typename Exec::memory_space> row_graph(Exec const& exec, RowMap const& row_map,
                                                        Entries const& entries,
                                                        std::int64_t num_columns) {
  return detail::graph_of_matrix("scansion::row_graph", exec, graph_view(row_map, entries),
                                 num_columns, detail::Colored::Rows);
}

} // namespace scansion
