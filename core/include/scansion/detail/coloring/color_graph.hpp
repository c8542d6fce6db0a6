// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// From a graph and a choice of order to its Coloring.

#include <scansion/detail/coloring/color_check.hpp>
#include <scansion/detail/coloring/first_fit.hpp>
#include <scansion/detail/coloring/given_orders.hpp>
#include <scansion/detail/coloring/sequential/orders.hpp>
#include <scansion/detail/graph/graph_kind.hpp>

namespace scansion::detail {

inline constexpr char const* color_call = "scansion::color";

template <class Exec>
using ColoringOn = Coloring<typename Exec::memory_space>;

// Allocating device memory is slow, so it is done while the device sorts.
template <class Exec, class Lists>
ColoringOn<Exec> color_sorted(Exec const& exec, Surveyed<Lists> const& found,
                              SortedVertices const& sorted) {
  auto const colors = allocate_colors(exec, found.lists.num_vertices);
  return {colors,
          first_fit(color_call, exec, found.lists, found.lengths, sorted.order, colors.data())};
}

// First-fit in the order that sort() returns.
template <class Exec, class AnyGraph, class Sort>
ColoringOn<Exec> color_in_parallel(Exec const& exec, AnyGraph const& graph, Sort const& sort) {
  if (graph.num_vertices() == 0)
    return {};
  return GraphKind<AnyGraph>::with_survey(color_call, exec, graph, nullptr, [&](auto const& found) {
    return color_sorted(exec, found, sort());
  });
}

// Ranks in the automatic order, with gaps: each degree has room for all the vertices.
struct ShuffledRank {
  unsigned const* degrees;
  Index max_degree;
  int size;
  RandomPermutation random_order;

  Index num_ranks() const { return (max_degree + 1) * size; }

  KOKKOS_FUNCTION Index operator()(Index v) const {
    return (max_degree - degrees[v]) * size + random_order.position_of(v);
  }
};

template <class Exec, class AnyGraph>
ColoringOn<Exec> color_by_degree(Exec const& exec, AnyGraph const& graph, Ties ties) {
  int const size = graph.num_vertices();
  if (size == 0)
    return {};
  Scratch const memory = take_scratch<KeyScratch>(exec, size * sizeof(unsigned));
  auto* const degrees = memory.as<unsigned>();
  return GraphKind<AnyGraph>::with_survey(color_call, exec, graph, degrees, [&](auto const& found) {
    if (ties == Ties::Shuffled) {
      ShuffledRank const rank_of{degrees, found.max_degree, size, RandomPermutation(size)};
      if (auto const colors = try_greedy_unsorted(color_call, exec, found.lists, found.lengths,
                                                  rank_of.num_ranks(), rank_of))
        return ColoringOn<Exec>{*colors, count_colors(color_call, exec, colors->data(), size)};
    }
    SortedVertices sorted = sort_vertices(
        color_call, exec, size, falling(degrees, static_cast<unsigned>(found.max_degree)), ties);
    sorted.order.longest_first = true;
    sorted.order.shallow = ties == Ties::Shuffled;
    return color_sorted(exec, found, sorted);
  });
}

template <class Exec, class AnyGraph>
ColoringOn<Exec> color_on_host(Exec const& exec, AnyGraph const& graph,
                               SerialColoring (*method)(HostGraph&)) {
  if (graph.num_vertices() == 0)
    return {};
  return GraphKind<AnyGraph>::with_built(color_call, exec, graph, [&](auto const& lists) {
    HostGraph on_host(color_call, exec, lists);
    SerialColoring result = method(on_host);
    auto const colors = allocate_colors(exec, graph.num_vertices());
    copy_from_host(color_call, exec, colors.data(), result.colors());
    return ColoringOn<Exec>{colors, result.num_colors()};
  });
}

template <class Exec, class AnyGraph, class View>
ColoringOn<Exec> color_in_given_order(Exec const& exec, AnyGraph const& graph,
                                      Permutation<View> const& order) {
  require_access<Exec, View>();
  require_one_each(color_call, "permutation", order.vertices.extent(0), graph.num_vertices());
  return color_in_parallel(
      exec, graph, [&] { return order_as_listed(color_call, exec, const_span(order.vertices)); });
}

template <class Exec, class AnyGraph, class View>
ColoringOn<Exec> color_in_given_order(Exec const& exec, AnyGraph const& graph,
                                      Priorities<View> const& order) {
  auto const keys = keys_of<Exec>(color_call, order, graph.num_vertices(),
                                  GraphKind<AnyGraph>::has_spare_rows(graph));
  return color_in_parallel(exec, graph, [&] { return order_by_priority(color_call, exec, keys); });
}

} // namespace scansion::detail
