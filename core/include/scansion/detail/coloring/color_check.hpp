// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Whether colors are in range, and differ across every edge.

#include <scansion/detail/graph/graph_kind.hpp>

namespace scansion::detail {

struct FindColorOutOfRange {
  int const* colors;
  int num_colors;

  KOKKOS_FUNCTION void operator()(Index v, FirstIndex& first) const {
    if (colors[v] < 0 || colors[v] >= num_colors)
      first.note(v);
  }
};

struct FindClash {
  int const* colors;

  KOKKOS_FUNCTION void operator()(Index /*entry*/, int v, int u, FirstIndex& first) const {
    if (u >= 0 && colors[u] == colors[v])
      first.note(lesser(u, v));
  }
};

struct FindTwoHopClash {
  TwoHops graph;
  int const* colors;

  KOKKOS_FUNCTION void operator()(Index v, FirstIndex& first) const {
    for_each_neighbor(graph, v, [&](int u) {
      if (colors[u] == colors[v])
        first.note(v);
    });
  }
};

// The lowest vertex that shares its color with a neighbor. Fences `exec`.
template <class Exec, class Lists>
FirstIndex first_clash(Label const& call, Exec const& exec, Lists const& lists, int const* colors) {
  if constexpr (Lists::hops == 1)
    return reduce_entries<FirstIndex>(call / "find_clash", exec, lists, FindClash{colors});
  else
    return reduce_indices<FirstIndex>(call / "find_clash", exec, lists.num_vertices,
                                      FindTwoHopClash{lists, colors});
}

// Fences `exec`.
template <class Exec, class Coloring>
FirstIndex first_out_of_range(Label const& call, Exec const& exec, Coloring const& coloring) {
  require_access<Exec, decltype(coloring.colors)>();
  return reduce_indices<FirstIndex>(
      call / "check_colors", exec, const_span(coloring.colors).size,
      FindColorOutOfRange{coloring.colors.data(), coloring.num_colors});
}

inline void require_one_each(Label const& call, char const* name, std::size_t extent,
                             int num_vertices) {
  if (extent != static_cast<std::size_t>(num_vertices))
    refuse(call, name, " has extent ", extent, ", but the graph has ", num_vertices, " vertices");
}

template <class Exec, class Coloring>
void require_colors_in_range(Label const& call, Exec const& exec, Coloring const& coloring) {
  if (coloring.num_colors < 0)
    refuse(call, "num_colors is ", coloring.num_colors);
  if (auto const v = first_out_of_range(call, exec, coloring); v.found())
    refuse(call, "vertex ", v.index, " has color ",
           fetch(call, exec, coloring.colors.data() + v.index), ", outside [0, ",
           coloring.num_colors, ")");
}

template <class Exec, class Lists, class Coloring>
void require_valid_coloring(Label const& call, Exec const& exec, Lists const& lists,
                            Coloring const& coloring) {
  require_one_each(call, "colors", coloring.colors.extent(0), lists.num_vertices);
  require_colors_in_range(call, exec, coloring);
  if (auto const v = first_clash(call, exec, lists, coloring.colors.data()); v.found())
    refuse(call, "vertex ", v.index, " shares color ",
           fetch(call, exec, coloring.colors.data() + v.index), " with a neighbor");
}

template <class Exec, class AnyGraph, class Coloring>
bool is_proper_coloring(Exec const& exec, AnyGraph const& graph, Coloring const& coloring) {
  Label const call = "scansion::is_valid_coloring";
  require_one_each(call, "colors", coloring.colors.extent(0), graph.num_vertices());
  auto const lists = GraphKind<AnyGraph>::lists(call, exec, graph);
  return !first_clash(call, exec, lists, coloring.colors.data()).found() &&
         !first_out_of_range(call, exec, coloring).found();
}

} // namespace scansion::detail
