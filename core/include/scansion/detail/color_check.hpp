// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Whether colors are in range, and differ across every edge.

#include <scansion/detail/graph_inspection.hpp>

namespace scansion::detail {

struct FindColorOutOfRange {
  Span<int const> colors;
  int num_colors;

  KOKKOS_FUNCTION void operator()(Index v, FirstIndex& first) const {
    if (colors[v] < 0 || colors[v] >= num_colors)
      first.note(v);
  }
};

struct FindClash {
  Span<int const> colors;

  KOKKOS_FUNCTION void operator()(Index entry, int v, int u, FirstIndex& first) const {
    if (u >= 0 && colors[u] == colors[v])
      first.note(entry);
  }
};

template <class Exec, class Graph>
bool colors_fit(char const* call, Exec const& exec, Graph const& graph, Span<int const> colors,
                int num_colors) {
  auto const out_of_range =
      reduce_indices<FirstIndex>(call, exec, colors.size, FindColorOutOfRange{colors, num_colors});
  auto const clash = reduce_entries<FirstIndex>(call, exec, graph, FindClash{colors});
  return !out_of_range.found() && !clash.found();
}

} // namespace scansion::detail
