// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// From a graph and an order to its colors.

#include <scansion/backends/select.hpp>

namespace scansion::detail {

struct WriteRank {
  Sequence sequence;
  int* colors;

  KOKKOS_FUNCTION void operator()(Index rank) const {
    colors[sequence[rank]] = uncolored_word(rank);
  }
};

struct CountColors {
  int const* colors;

  KOKKOS_FUNCTION void operator()(Index v, Largest& count) const { count.note(colors[v] + 1); }
};

// Colors a symmetric graph into `colors`, and returns how many it used. With two hops, `lengths`
// are those of the nets. Fences `exec`.
template <class Exec, class Graph>
int first_fit(char const* call, Exec const& exec, Graph const& graph, RowLengths const& lengths,
              Sequence sequence, int* colors) {
  if (Graph::hops == 2) {
    sequence.longest_first = false;
    // The members of a net are a clique, and so a chain in any order.
    sequence.shallow = sequence.shallow && lengths.longest <= Sequence::shallow_depth;
  }
  for_each_index(call, exec, graph.num_vertices, WriteRank{sequence, colors});
  run_greedy(call, exec, GreedyProblem<Graph>{graph, lengths, sequence, colors});
  auto const count = reduce_indices<Largest>(call, exec, graph.num_vertices, CountColors{colors});
  return static_cast<int>(count.value);
}

} // namespace scansion::detail
