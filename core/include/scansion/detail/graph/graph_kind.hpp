// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// What the coloring calls need of a graph, and how a Graph provides it. The other kind is in
// two_hop_kind.hpp.

#include <scansion/detail/graph/graph_internals.hpp>
#include <scansion/detail/graph/inspection.hpp>

namespace scansion::detail {

// Symmetric rows that are known to be well formed.
template <class Lists>
struct Surveyed {
  Lists lists;
  RowLengths lengths;
  Index max_degree; // an upper bound, known only if the degrees were asked for
};

template <class AnyGraph>
struct GraphKind {
  static_assert(sizeof(AnyGraph) == 0,
                "A graph must come from graph_from_edges, graph_view, graph_from_neighbors, "
                "distance_two_graph, column_graph, row_graph or element_graph.");
};

// Each function refuses malformed rows, and fences `exec`.
template <class RowMap, class Entries>
struct GraphKind<Graph<RowMap, Entries>> {
  using Self = Graph<RowMap, Entries>;

  static bool has_spare_rows(Self const& /*graph*/) { return false; }

  // The rows as they are, so an edge may be listed one way only.
  template <class Exec>
  static auto lists(Label const& call, Exec const& exec, Self const& graph) {
    require_access<Exec, RowMap, Entries>();
    survey_rows(call, exec, rows_of(graph), nullptr);
    return rows_of(graph);
  }

  // Returns work(surveyed). Stores each vertex's degree first, unless `degrees` is null.
  template <class Exec, class Work>
  static auto with_survey(Label const& call, Exec const& exec, Self const& graph, unsigned* degrees,
                          Work const& work) {
    require_access<Exec, RowMap, Entries>();
    auto const rows = rows_of(graph);
    RowLengths lengths = survey_rows(call, exec, rows, degrees);
    if (GraphInternals::is_simple(graph) || survey_entries(call, exec, rows, degrees).symmetric())
      return work(Surveyed<decltype(rows_of(graph))>{rows, lengths, lengths.longest});

    auto const both_ways = GraphInternals::simple(symmetrized(call, exec, rows));
    lengths = survey_rows(call, exec, rows_of(both_ways), degrees);
    return work(Surveyed<BuiltRows>{rows_of(both_ways), lengths, lengths.longest});
  }

  // Returns work(lists), for lists that a HostGraph accepts.
  template <class Exec, class Work>
  static auto with_built(Label const& call, Exec const& exec, Self const& graph, Work const& work) {
    if constexpr (std::is_same_v<decltype(rows_of(graph)), BuiltRows>)
      if (GraphInternals::is_simple(graph))
        return work(rows_of(graph));
    return work(rows_of(GraphInternals::simple(symmetrized(call, exec, lists(call, exec, graph)))));
  }
};

} // namespace scansion::detail
