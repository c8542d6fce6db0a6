// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Color classes of nearly equal size.

#include <scansion/coloring.hpp>
#include <scansion/detail/coloring/balancer.hpp>

namespace scansion {
namespace detail {

inline constexpr char const* balance_call = "scansion::balance";

// sort() gives the order by which ties go.
template <class Exec, class AnyGraph, class MemorySpace, class Sort>
double balance_in_order(Exec const& exec, AnyGraph const& graph, Coloring<MemorySpace>& coloring,
                        double target, Sort const& sort) {
  char const* const call = balance_call;
  if (!(target >= 1))
    refuse(call, "the target is ", target, ", but no ratio is below 1");

  return GraphKind<AnyGraph>::with_survey(call, exec, graph, nullptr, [&](auto const& found) {
    require_valid_coloring(call, exec, found.lists, coloring);
    if (coloring.num_colors == 0)
      return 1.0;
    if (coloring.num_colors > graph.num_vertices())
      return infinity<double>();
    SortedVertices const sorted = sort();
    return Balancer(call, exec, found.lists, found.lengths, coloring.colors.data(),
                    coloring.num_colors, sorted.order)
        .run(target);
  });
}

} // namespace detail

/// Moves vertices between the classes of a valid `coloring` until the largest is at most `target`
/// times the smallest, no move helps, or 100 rounds have passed. Hubs do not move. Returns that
/// ratio, which is never above the one it began with, and is infinite while a class is empty.
/// Throws std::invalid_argument for an invalid coloring, or a target below 1. Fences `exec`.
template <class Exec, class AnyGraph, class MemorySpace>
double balance(Exec const& exec, AnyGraph const& graph, Coloring<MemorySpace>& coloring,
               double target) {
  return detail::balance_in_order(exec, graph, coloring, target,
                                  [] { return detail::SortedVertices{}; });
}

/// The same, but distinct keys decide who moves, and the ids of the vertices do not.
template <class Exec, class AnyGraph, class MemorySpace, class View>
double balance(Exec const& exec, AnyGraph const& graph, Coloring<MemorySpace>& coloring,
               double target, detail::Priorities<View> const& order) {
  using namespace detail;
  auto const keys = keys_of<Exec>(balance_call, order, graph.num_vertices(),
                                  GraphKind<AnyGraph>::has_spare_rows(graph));
  return balance_in_order(exec, graph, coloring, target,
                          [&] { return order_by_priority(balance_call, exec, keys); });
}

} // namespace scansion
