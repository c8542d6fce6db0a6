// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Graph coloring: no two neighbors share a color. A coloring depends on the graph and the
/// arguments alone, and not on the order of an edge list or of a row.

#include <scansion/detail/coloring/color_graph.hpp>
#include <scansion/graph.hpp>

namespace scansion {

/// The order in which vertices take the lowest color that their neighbors leave free. The last
/// three are sequential by nature, and run on one host thread.
///
/// SmallestLast and MaxCardinality take linear time, and memory in proportion to the graph as it is
/// stored, even at distance 2. Dsatur takes a logarithm more time, and also keeps the colors next
/// to each vertex.
enum class Order {
  Automatic,      ///< Chosen for the graph, so that many vertices can go at once. The fastest.
  Natural,        ///< By id.
  LargestFirst,   ///< Largest degree first, with ties by id.
  SmallestLast,   ///< The reverse of removing a vertex of the lowest degree, again and again.
  MaxCardinality, ///< The most colored neighbors first. Optimal on chordal graphs.
  Dsatur          ///< The most distinct colors nearby first. Usually the fewest colors.
};

/// How color() goes about it. Later releases may add members at the end.
struct ColorOptions {
  Order order = Order::Automatic; ///< Of the vertices.
};

/// A color for each vertex. Copies share the View.
template <class MemorySpace>
struct Coloring {
  Kokkos::View<int*, MemorySpace> colors; ///< For each vertex, in [0, num_colors).
  int num_colors = 0;                     ///< One more than the highest color.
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

/// As color(), below, but into an existing Coloring. Once that has a color for each vertex, a call
/// in a parallel order on a symmetric graph allocates nothing. Fences `exec`.
///
/// \param coloring  gets new `colors` only if their extent is wrong; its old colors are not read
///
/// Throws what color() does, and leaves `coloring` as it was. Also throws if the colors overlap the
/// graph.
///
/// \code
/// // edges = {{0, 1}, {1, 2}}
/// auto const path = scansion::graph_from_edges(exec, 3, edges);
/// scansion::Coloring<Memory> coloring;
/// scansion::color_into(exec, path, coloring, {scansion::Order::Natural});
/// // coloring.colors == {0, 1, 0}
/// \endcode
template <class Exec, class AnyGraph>
void color_into(Exec const& exec, AnyGraph const& graph,
                Coloring<typename Exec::memory_space>& coloring, ColorOptions const& options = {}) {
  using namespace detail;
  if (options.order < Order::Automatic || options.order > Order::Dsatur)
    refuse(color_call, "there is no order ", static_cast<int>(options.order));
  if (is_done_if_empty(graph, coloring))
    return;
  switch (options.order) {
  case Order::Automatic:
    return color_in_automatic_order(color_call, exec, graph, coloring);
  case Order::Natural:
    return color_by_id(exec, graph, coloring);
  case Order::LargestFirst:
    return color_largest_first(exec, graph, coloring);
  case Order::SmallestLast:
    return color_on_host(exec, graph, coloring, color_smallest_last);
  case Order::MaxCardinality:
    return color_on_host(exec, graph, coloring, color_by_max_cardinality);
  case Order::Dsatur:
    return color_on_host(exec, graph, coloring, color_by_saturation);
  }
}

/// The same in the order of a permutation().
template <class Exec, class AnyGraph, class View>
void color_into(Exec const& exec, AnyGraph const& graph,
                Coloring<typename Exec::memory_space>& coloring,
                detail::Permutation<View> const& order) {
  detail::color_in_given_order(exec, graph, coloring, order);
}

/// The same in the order of priorities().
template <class Exec, class AnyGraph, class View>
void color_into(Exec const& exec, AnyGraph const& graph,
                Coloring<typename Exec::memory_space>& coloring,
                detail::Priorities<View> const& order) {
  detail::color_in_given_order(exec, graph, coloring, order);
}

/// Gives each vertex in turn the lowest color that none of its neighbors has. The result is exactly
/// that of a serial loop in the chosen order, on every back end and thread count. Fences `exec`.
///
/// \param graph    a Graph, a DistanceTwoGraph or an ElementGraph
/// \param options  the order of the vertices
///
/// Throws std::invalid_argument for a malformed row, or an id that is neither a vertex nor a ghost.
///
/// \code
/// // edges = {{0, 1}, {1, 2}, {2, 0}, {2, 3}}
/// auto const graph = scansion::graph_from_edges(exec, 4, edges);
/// auto const coloring = scansion::color(exec, graph, {scansion::Order::Natural});
/// // coloring.colors == {0, 1, 2, 0}
/// // coloring.num_colors == 3
/// \endcode
template <class Exec, class AnyGraph>
Coloring<typename Exec::memory_space> color(Exec const& exec, AnyGraph const& graph,
                                            ColorOptions const& options = {}) {
  Coloring<typename Exec::memory_space> coloring;
  color_into(exec, graph, coloring, options);
  return coloring;
}

/// The same in an order that the caller lists. Also throws unless that has each vertex once.
///
/// \code
/// // edges = {{0, 1}, {1, 2}}
/// // order = {1, 0, 2}
/// auto const path = scansion::graph_from_edges(exec, 3, edges);
/// // scansion::color(exec, path, scansion::permutation(order)).colors == {1, 0, 1}
/// \endcode
template <class Exec, class AnyGraph, class View>
Coloring<typename Exec::memory_space> color(Exec const& exec, AnyGraph const& graph,
                                            detail::Permutation<View> const& order) {
  Coloring<typename Exec::memory_space> coloring;
  color_into(exec, graph, coloring, order);
  return coloring;
}

/// The same from the highest priority down. Also throws if one is missing, or is not a number.
///
/// \code
/// // edges = {{0, 1}, {1, 2}}
/// // mass = {1.0, 16.0, 1.0}
/// auto const path = scansion::graph_from_edges(exec, 3, edges);
/// // scansion::color(exec, path, scansion::priorities(mass)).colors == {1, 0, 1}
/// \endcode
template <class Exec, class AnyGraph, class View>
Coloring<typename Exec::memory_space> color(Exec const& exec, AnyGraph const& graph,
                                            detail::Priorities<View> const& order) {
  Coloring<typename Exec::memory_space> coloring;
  color_into(exec, graph, coloring, order);
  return coloring;
}

/// Whether every color lies in [0, num_colors) and no edge joins two vertices of one color. Fences
/// `exec`.
///
/// Throws std::invalid_argument for a malformed graph, or a coloring of another size.
///
/// \code
/// // edges = {{0, 1}, {1, 2}}
/// // colors = {0, 1, 1}
/// auto const path = scansion::graph_from_edges(exec, 3, edges);
/// // scansion::is_valid_coloring(exec, path, scansion::Coloring<Memory>{colors, 2}) == false
/// \endcode
template <class Exec, class AnyGraph, class MemorySpace>
bool is_valid_coloring(Exec const& exec, AnyGraph const& graph,
                       Coloring<MemorySpace> const& coloring) {
  using detail::is_proper_coloring; // a graph with fixed colors brings its own
  return is_proper_coloring(exec, graph, coloring);
}

} // namespace scansion
