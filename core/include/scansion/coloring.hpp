// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Graph coloring: no two neighbors share a color.

#include <scansion/detail/color_check.hpp>
#include <scansion/detail/first_fit.hpp>
#include <scansion/detail/graph_inspection.hpp>
#include <scansion/detail/vertex_order.hpp>
#include <scansion/graph.hpp>

namespace scansion {

/// The order in which vertices take the lowest color that their neighbors leave free.
enum class Order {
  Automatic,   ///< Largest degree first, with ties shuffled. The fastest.
  Natural,     ///< By id.
  LargestFirst ///< Largest degree first, with ties by id.
};

struct ColorOptions {
  Order order = Order::Automatic;
};

template <class MemorySpace>
struct Coloring {
  Kokkos::View<int*, MemorySpace> colors; ///< For each vertex, in [0, num_colors).
  int num_colors = 0;
};

namespace detail {

struct DegreeScratch {
  static constexpr char const* label = "scansion::scratch::degrees";
  static constexpr bool drained = true;
};

template <class Exec, class RowMap, class Entries>
Coloring<typename Exec::memory_space>
color_in_order(Exec const& exec, Graph<RowMap, Entries> const& graph, Order order) {
  auto const rows = rows_of(graph);
  bool const by_degree = order != Order::Natural;
  Scratch degree_memory;
  if (by_degree)
    degree_memory = take_scratch<DegreeScratch>(exec, rows.num_vertices * sizeof(unsigned));
  auto* const degrees = degree_memory.as<unsigned>();

  RowLengths const lengths = survey_rows(color_call, exec, rows, degrees);
  if (!GraphInternals::is_simple(graph)) {
    ArcBalance const arcs = survey_entries(color_call, exec, rows, degrees);
    if (!arcs.symmetric())
      return color_in_order(exec, GraphInternals::make(symmetrized(color_call, exec, rows)), order);
  }

  SortedVertices sorted;
  if (by_degree)
    sorted = sort_by_degree(color_call, exec, rows.num_vertices, degrees, lengths.longest,
                            order == Order::Automatic);
  // Allocating device memory is slow, so it is done while the device sorts.
  auto const colors = allocate<int>(exec, "scansion::colors", rows.num_vertices);
  return {colors, first_fit(exec, rows, lengths, sorted.sequence, colors.data())};
}

} // namespace detail

/// Colors `graph` exactly as a serial first-fit loop in the chosen order would, so the result is
/// the same on every back end and thread count. Throws std::invalid_argument for a malformed row or
/// a negative entry. Fences `exec`.
template <class Exec, class RowMap, class Entries>
Coloring<typename Exec::memory_space> color(Exec const& exec, Graph<RowMap, Entries> const& graph,
                                            ColorOptions const& options = {}) {
  detail::require_access<Exec, RowMap, Entries>();
  if (options.order < Order::Automatic || options.order > Order::LargestFirst)
    detail::refuse(detail::color_call, "there is no order ", static_cast<int>(options.order));
  if (graph.num_vertices() == 0)
    return {};
  return detail::color_in_order(exec, graph, options.order);
}

/// Whether every color lies in [0, num_colors) and no edge joins two vertices of one color. Throws
/// std::invalid_argument for a malformed graph, or a coloring of another size. Fences `exec`.
template <class Exec, class RowMap, class Entries, class MemorySpace>
bool is_valid_coloring(Exec const& exec, Graph<RowMap, Entries> const& graph,
                       Coloring<MemorySpace> const& coloring) {
  detail::require_access<Exec, RowMap, Entries, decltype(coloring.colors)>();
  char const* const call = "scansion::is_valid_coloring";
  auto const rows = detail::rows_of(graph);
  auto const colors = detail::const_span(coloring.colors);
  if (colors.size != rows.num_vertices)
    detail::refuse(call, "colors has extent ", colors.size, ", but the graph has ",
                   rows.num_vertices, " vertices");
  detail::survey_rows(call, exec, rows, nullptr);
  return detail::colors_fit(call, exec, rows, colors, coloring.num_colors);
}

} // namespace scansion
