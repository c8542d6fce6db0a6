// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// From a graph and an order to its colors.

#include <scansion/backends/select.hpp>
#include <scansion/detail/sort/vertex_order.hpp>

namespace scansion::detail {

struct WriteRank {
  VertexOrder order;
  int* colors;

  KOKKOS_FUNCTION void operator()(Index rank) const { colors[order[rank]] = uncolored_word(rank); }
};

struct CountColors {
  int const* colors;

  KOKKOS_FUNCTION void operator()(Index v, Largest& count) const { count.note(colors[v] + 1); }
};

// Ranks in the automatic order, with gaps between the degrees.
struct WriteSparseRank {
  unsigned const* degrees;
  Index max_degree;
  int size;
  RandomPermutation random_order;
  int* colors;

  KOKKOS_FUNCTION void operator()(Index v) const {
    colors[v] = uncolored_word((max_degree - degrees[v]) * size + random_order.position_of(v));
  }
};

// Returns how many colors it used. Fences `exec`.
template <class Exec, class Graph>
int solve(char const* call, Exec const& exec, GreedyProblem<Graph> const& problem) {
  run_greedy(call, exec, problem);
  Index const size = problem.graph.num_vertices;
  return static_cast<int>(
      reduce_indices<Largest>(call, exec, size, CountColors{problem.words}).value);
}

// The members of a net are a clique, and so a chain in any order.
template <class Graph>
bool has_large_net(RowLengths const& lengths) {
  return Graph::hops == 2 && lengths.longest > VertexOrder::shallow_depth;
}

// Colors a symmetric graph into `colors`, and returns how many it used. With two hops, `lengths`
// are those of the nets. Fences `exec`.
template <class Exec, class Graph>
int first_fit(char const* call, Exec const& exec, Graph const& graph, RowLengths const& lengths,
              VertexOrder order, int* colors) {
  order.longest_first = order.longest_first && Graph::hops == 1;
  order.shallow = order.shallow && !has_large_net<Graph>(lengths);
  for_each_index(call, exec, graph.num_vertices, WriteRank{order, colors});
  return solve(call, exec, GreedyProblem<Graph>{graph, lengths, order, colors});
}

// A sweep only compares ranks. If those fit a word with their gaps, the automatic order needs no
// sort.
template <class Graph>
bool may_sweep_unsorted(Graph const& graph, RowLengths const& lengths, Index max_degree) {
  bool const has_hubs = Graph::hops == 1 && lengths.hubs() > 0;
  return !has_hubs && !has_large_net<Graph>(lengths) && max_degree < INT32_MAX / graph.num_vertices;
}

template <class Exec, class Graph>
int sweep_unsorted(char const* call, Exec const& exec, Graph const& graph,
                   RowLengths const& lengths, unsigned const* degrees, Index max_degree,
                   int* colors) {
  int const size = graph.num_vertices;
  for_each_index(call, exec, size,
                 WriteSparseRank{degrees, max_degree, size, RandomPermutation(size), colors});
  VertexOrder unlisted;
  unlisted.shallow = true;
  return solve(call, exec, GreedyProblem<Graph>{graph, lengths, unlisted, colors});
}

} // namespace scansion::detail
