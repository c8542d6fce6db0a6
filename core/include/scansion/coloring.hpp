// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Graph coloring: no two neighbors share a color.

#include <scansion/detail/coloring/color_check.hpp>
#include <scansion/detail/coloring/first_fit.hpp>
#include <scansion/detail/coloring/given_orders.hpp>
#include <scansion/detail/coloring/sequential/orders.hpp>
#include <scansion/detail/graph/graph_kind.hpp>
#include <scansion/graph.hpp>

namespace scansion {

/// The order in which vertices take the lowest color that their neighbors leave free. The last
/// three are sequential by nature, and run on one host thread.
enum class Order {
  Automatic,      ///< Largest degree first, with ties shuffled. The fastest on a GPU.
  Natural,        ///< By id.
  LargestFirst,   ///< Largest degree first, with ties by id.
  SmallestLast,   ///< The reverse of removing a vertex of the lowest degree, again and again.
  MaxCardinality, ///< The most colored neighbors first. Optimal on chordal graphs.
  Dsatur          ///< The most distinct colors nearby first. Usually the fewest colors.
};

struct ColorOptions {
  Order order = Order::Automatic;
};

template <class MemorySpace>
struct Coloring {
  Kokkos::View<int*, MemorySpace> colors; ///< For each vertex, in [0, num_colors).
  int num_colors = 0;
};

/// The order that begins with vertices(0). Every vertex must be listed once.
template <class View>
detail::Permutation<View> permutation(View const& vertices) {
  static_assert(detail::is_integer_view<View>(1),
                "A permutation must be a rank-1 Kokkos::View of integers.");
  return {vertices};
}

/// The order that begins with the vertex of the highest key. Ties go by id.
template <class View>
detail::Priorities<View> priorities(View const& keys) {
  static_assert(detail::is_view_of_rank<View>(1), "Priorities must be a rank-1 Kokkos::View.");
  using Key = typename View::non_const_value_type;
  static_assert(std::is_arithmetic_v<Key> && sizeof(Key) <= sizeof(double),
                "Priorities must be integers or floating-point numbers of at most 64 bits.");
  return {keys};
}

namespace detail {

inline constexpr char const* color_call = "scansion::color";

template <class Exec>
using ColoringOn = Coloring<typename Exec::memory_space>;

template <class Exec>
auto allocate_colors(Exec const& exec, int size) {
  return allocate<int>(exec, "scansion::colors", size);
}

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

template <class Exec, class AnyGraph>
ColoringOn<Exec> color_by_degree(Exec const& exec, AnyGraph const& graph, Ties ties) {
  int const size = graph.num_vertices();
  if (size == 0)
    return {};
  Scratch const memory = take_scratch<KeyScratch>(exec, size * sizeof(unsigned));
  auto* const degrees = memory.as<unsigned>();
  return GraphKind<AnyGraph>::with_survey(color_call, exec, graph, degrees, [&](auto const& found) {
    if constexpr (sweeps<Exec>) {
      if (ties == Ties::Shuffled &&
          may_sweep_unsorted(found.lists, found.lengths, found.max_degree)) {
        auto const colors = allocate_colors(exec, size);
        return ColoringOn<Exec>{colors, sweep_unsorted(color_call, exec, found.lists, found.lengths,
                                                       degrees, found.max_degree, colors.data())};
      }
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

} // namespace detail

/// Colors `graph` exactly as a serial first-fit loop in the chosen order would, so the result is
/// the same on every back end and thread count. Throws std::invalid_argument for a malformed row,
/// or an id that is neither a vertex nor a ghost. Fences `exec`.
template <class Exec, class AnyGraph>
Coloring<typename Exec::memory_space> color(Exec const& exec, AnyGraph const& graph,
                                            ColorOptions const& options = {}) {
  using namespace detail;
  switch (options.order) {
  case Order::Automatic:
    return color_by_degree(exec, graph, Ties::Shuffled);
  case Order::Natural:
    return color_in_parallel(exec, graph, [] { return SortedVertices{}; });
  case Order::LargestFirst:
    return color_by_degree(exec, graph, Ties::ById);
  case Order::SmallestLast:
    return color_on_host(exec, graph, color_smallest_last);
  case Order::MaxCardinality:
    return color_on_host(exec, graph, color_by_max_cardinality);
  case Order::Dsatur:
    return color_on_host(exec, graph, color_by_saturation);
  }
  refuse(color_call, "there is no order ", static_cast<int>(options.order));
}

/// Also throws if `order` does not list each vertex once.
template <class Exec, class AnyGraph, class View>
Coloring<typename Exec::memory_space> color(Exec const& exec, AnyGraph const& graph,
                                            detail::Permutation<View> const& order) {
  using namespace detail;
  require_access<Exec, View>();
  require_one_each(color_call, "permutation", order.vertices.extent(0), graph.num_vertices());
  return color_in_parallel(
      exec, graph, [&] { return order_as_listed(color_call, exec, const_span(order.vertices)); });
}

/// Also throws if a priority is missing, or is not a number.
template <class Exec, class AnyGraph, class View>
Coloring<typename Exec::memory_space> color(Exec const& exec, AnyGraph const& graph,
                                            detail::Priorities<View> const& order) {
  using namespace detail;
  auto const keys = keys_of<Exec>(color_call, order, graph.num_vertices(),
                                  GraphKind<AnyGraph>::has_spare_rows(graph));
  return color_in_parallel(exec, graph, [&] { return order_by_priority(color_call, exec, keys); });
}

/// Whether every color lies in [0, num_colors) and no edge joins two vertices of one color. Throws
/// std::invalid_argument for a malformed graph, or a coloring of another size. Fences `exec`.
template <class Exec, class AnyGraph, class MemorySpace>
bool is_valid_coloring(Exec const& exec, AnyGraph const& graph,
                       Coloring<MemorySpace> const& coloring) {
  using namespace detail;
  char const* const call = "scansion::is_valid_coloring";
  require_one_each(call, "colors", coloring.colors.extent(0), graph.num_vertices());
  auto const lists = GraphKind<AnyGraph>::lists(call, exec, graph);
  return !first_clash(call, exec, lists, coloring.colors.data()).found() &&
         !first_out_of_range(call, exec, coloring).found();
}

} // namespace scansion
