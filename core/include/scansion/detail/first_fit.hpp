// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// From a graph and an order to its colors.

#include <scansion/backends/select.hpp>

namespace scansion::detail {

inline constexpr char const* color_call = "scansion::color";

struct ColorCount {
  int count = 0;

  KOKKOS_FUNCTION void note(int color) { count = greater(count, color + 1); }
  KOKKOS_FUNCTION void merge(ColorCount const& other) { count = greater(count, other.count); }
};

struct WriteRank {
  Sequence sequence;
  int* colors;

  KOKKOS_FUNCTION void operator()(Index rank) const {
    colors[sequence[rank]] = uncolored_word(rank);
  }
};

struct CountColors {
  int const* colors;

  KOKKOS_FUNCTION void operator()(Index v, ColorCount& mine) const { mine.note(colors[v]); }
};

// Colors a symmetric graph into `colors`, and returns how many it used.
template <class Exec, class Graph>
int first_fit(Exec const& exec, Graph const& graph, RowLengths const& lengths,
              Sequence const& sequence, int* colors) {
  for_each_index(color_call, exec, graph.num_vertices, WriteRank{sequence, colors});
  run_greedy(color_call, exec, GreedyProblem<Graph>{graph, lengths, sequence, colors});
  return reduce_indices<ColorCount>(color_call, exec, graph.num_vertices, CountColors{colors})
      .count;
}

} // namespace scansion::detail
