// SPDX-License-Identifier: BSD-3-Clause
// Scansion's graph building and colorings. Allocating the result and making the order are timed.

#include "graph_data.hpp"

#include <scansion/coloring.hpp>

namespace scansion::perf {
namespace {

template <class Exec, class Graph>
void time_coloring(benchmark::State& state, std::string const& name, Graph const& graph,
                   Order order) {
  Exec const exec;
  measure_coloring<Exec>(
      state, name, 0, [&] { return color(exec, graph, {order}); },
      [](auto const& coloring) { return std::pair(coloring.colors, coloring.num_colors); });
}

// Whether `graph` has the edges of `list`, both ways, and nothing else.
template <class Graph>
bool has_edges(Graph const& graph, EdgeList const& list) {
  auto const row_map = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, graph.row_map());
  auto const entries = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, graph.entries());
  std::vector<bool> wanted(entries.size(), false);
  auto const find = [&](int v, int u) {
    auto* const end = entries.data() + row_map(v + 1);
    int const* const found = std::lower_bound(entries.data() + row_map(v), end, u);
    if (found == end || *found != u)
      return false;
    wanted[found - entries.data()] = true;
    return true;
  };
  return std::all_of(list.edges.begin(), list.edges.end(),
                     [&](auto const& e) {
                       return e[0] == e[1] || (find(e[0], e[1]) && find(e[1], e[0]));
                     }) &&
         std::find(wanted.begin(), wanted.end(), false) == wanted.end();
}

template <class Exec>
void add_colorings() {
  std::pair<char const*, Order> const orders[] = {{"/scansion", Order::Automatic},
                                                  {"/scansion_natural", Order::Natural},
                                                  {"/scansion_largest_first", Order::LargestFirst}};
  for (std::string const name : graph_names) {
    // On the rows that Kokkos Kernels gets, so the checks that a view needs are timed too.
    for (auto const& order : orders)
      add<Exec>("color", name + order.first, [=](benchmark::State& state) {
        auto const& data = GraphData<Exec>::get(name);
        time_coloring<Exec>(state, name, graph_view(data.row_map, data.built.entries()),
                            order.second);
      });
    add<Exec>("color", name + "/scansion_built", [=](benchmark::State& state) {
      time_coloring<Exec>(state, name, GraphData<Exec>::get(name).built, Order::Automatic);
    });
    add<Exec>("graph_from_edges", name, [=](benchmark::State& state) {
      auto const& data = GraphData<Exec>::get(name);
      decltype(data.built) last;
      measure(
          state, Exec{},
          [&] { return graph_from_edges(Exec{}, data.built.num_vertices(), data.edges); },
          [&](auto const& graph) { last = graph; });
      if (!has_edges(last, edge_list(name)))
        fail(state, "wrong graph");
    });
  }
}

[[maybe_unused]] bool const added = add_for_spaces(add_colorings<Device>, add_colorings<Host>);

} // namespace
} // namespace scansion::perf
