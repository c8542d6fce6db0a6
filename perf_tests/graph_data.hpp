// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The generated graphs in the memory of an execution space, and a serial check of their colorings.

#include "graphs.hpp"
#include "harness.hpp"

#include <upload_graph.hpp>

#include <climits>
#include <map>

namespace scansion::perf {

// Each is generated once, on first use.
inline EdgeList const& edge_list(std::string const& name) {
  static std::map<std::string, EdgeList> lists;
  EdgeList& list = lists[name];
  if (list.num_vertices == 0)
    list = name == "cloth"     ? cloth(1000)
           : name == "stencil" ? stencil(100)
           : name == "liquid"  ? liquid(43)
                               : power_law(20);
  return list;
}

inline constexpr char const* graph_names[] = {"cloth", "stencil", "liquid", "power_law"};

template <class Exec>
struct GraphData {
  using Ints = Kokkos::View<int*, typename Exec::memory_space>;

  Kokkos::View<int* [2], Kokkos::LayoutRight, typename Exec::memory_space> edges;
  BuiltGraph<typename Exec::memory_space> built;
  Ints row_map; // with `built.entries()`, the 32-bit rows that Kokkos Kernels is fastest on

  static GraphData const& get(std::string const& name) {
    static std::map<std::string, GraphData> graphs;
    if (graphs.empty())
      Kokkos::push_finalize_hook([] { graphs.clear(); });
    return graphs.try_emplace(name, edge_list(name)).first->second;
  }

  explicit GraphData(EdgeList const& list)
      : edges(tools::upload_edges(Exec{}, list)),
        built(graph_from_edges(Exec{}, list.num_vertices, edges)),
        row_map("row_map", list.num_vertices + 1) {
    Kokkos::deep_copy(row_map, built.row_map());
  }
};

// Times a coloring. read(result) gives its colors and how many there are, numbered from `base`. The
// counts of all runs are reported, and the colors of the last are checked against the edge list.
template <class Exec, class Call, class Read>
void measure_coloring(benchmark::State& state, std::string const& graph, int base, Call const& call,
                      Read const& read) {
  int fewest = INT_MAX;
  int most = 0;
  int last_count = 0;
  Kokkos::View<int*, typename Exec::memory_space> last("colors", edge_list(graph).num_vertices);
  measure(state, Exec{}, call, [&](auto const& result) {
    auto const [colors, count] = read(result);
    Kokkos::deep_copy(last, colors);
    last_count = count;
    fewest = std::min(fewest, last_count);
    most = std::max(most, last_count);
  });
  state.counters["colors_min"] = fewest;
  state.counters["colors_max"] = most;

  auto const colors = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, last);
  auto const& edges = edge_list(graph).edges;
  if (std::any_of(colors.data(), colors.data() + colors.size(),
                  [&](int color) { return color < base || color >= base + last_count; }) ||
      std::any_of(edges.begin(), edges.end(), [&](auto const& edge) {
        return edge[0] != edge[1] && colors(edge[0]) == colors(edge[1]);
      }))
    fail(state, "invalid coloring");
}

} // namespace scansion::perf
