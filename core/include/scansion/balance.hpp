// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Color classes of nearly equal size.

#include <scansion/coloring.hpp>
#include <scansion/detail/balancer.hpp>

#include <limits>

namespace scansion {

/// Moves vertices between the classes of a valid `coloring` until the largest is at most `target`
/// times the smallest, no move helps, or 100 rounds have passed. Hubs do not move. Returns that
/// ratio, which is never above the one it began with, and is infinite while a class is empty.
/// Throws std::invalid_argument for an invalid coloring, or a target below 1. Fences `exec`.
template <class Exec, class AnyGraph, class MemorySpace>
double balance(Exec const& exec, AnyGraph const& graph, Coloring<MemorySpace>& coloring,
               double target) {
  using namespace detail;
  char const* const call = "scansion::balance";
  if (!(target >= 1))
    refuse(call, "the target is ", target, ", but no ratio is below 1");

  return GraphKind<AnyGraph>::with_survey(call, exec, graph, nullptr, [&](auto const& found) {
    require_valid_coloring(call, exec, found.lists, coloring);
    if (coloring.num_colors == 0)
      return 1.0;
    if (coloring.num_colors > graph.num_vertices())
      return std::numeric_limits<double>::infinity();
    return Balancer(call, exec, found.lists, found.lengths, coloring.colors.data(),
                    coloring.num_colors)
        .run(target);
  });
}

} // namespace scansion
