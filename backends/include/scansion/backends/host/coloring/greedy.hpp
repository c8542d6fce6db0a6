// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The host coloring engine: which thread colors which vertices, and how.
//
// In a shallow order, threads ignore the ranks and visit the vertices as they lie in memory, depth
// first. Nobody waits, and the cache sees nearly natural order. Along a chain every thread would do
// the same work. So in a deep order, and among the hubs at the start of a shallow one, threads take
// the ranks in turn and wait for earlier neighbors, which running threads hold (see Tickets).

#include <scansion/backends/common/tuning.hpp>
#include <scansion/backends/host/coloring/greedy_workers.hpp>

#include <optional>

namespace scansion::detail::host {

// Each thread makes a Worker, and has it work on chunks of [0, size).
template <class Worker, class Exec, class Problem>
void work_in_chunks(Label const& label, Exec const& exec, Problem const& problem, Index threads,
                    Index size, Index chunk) {
  if (size == 0)
    return;
  Tickets tickets;
  run_workers(label, exec, threads, [&] {
    Worker worker(problem);
    for (Index k = tickets.take(); k * chunk < size; k = tickets.take()) {
      Range const range = piece(k, chunk, size);
      for (Index i = range.begin; i < range.end; ++i)
        worker(i);
    }
  });
}

// Whether many vertices are neighbors of the one before them, by a sample. Threads would then only
// wait for each other.
template <class Problem>
bool is_one_chain(Problem const& problem) {
  constexpr int samples = 32;
  constexpr Index stride = 2'654'435'761; // a prime, so as not to follow a mesh's period
  int links = 0;
  for (int k = 1; k <= samples; ++k) {
    Index const rank = 1 + k * stride % (problem.graph.num_vertices - 1);
    bool linked = false;
    for_each_neighbor(problem.graph, problem.order[rank],
                      [&](int u) { linked |= u == problem.order[rank - 1]; });
    links += linked ? 1 : 0;
  }
  return 4 * links > samples;
}

template <class Exec, class Problem>
void greedy(Label const& label, Exec const& exec, Problem const& problem) {
  constexpr Index min_chunk = tuning::min_vertices_per_chunk;
  Index const size = problem.graph.num_vertices;
  Index const threads = lesser<Index>(available_threads(exec), ceil_div(size, min_chunk));
  auto const color_in_order = [&](Index takers, Index ranks, Index chunk) {
    work_in_chunks<InOrderColorer<Problem>>(label / "color_in_order", exec, problem, takers, ranks,
                                            chunk);
  };
  if (!problem.order.shallow)
    return color_in_order(threads == 1 || is_one_chain(problem) ? 1 : threads, size, min_chunk);
  if (problem.order.longest_first)
    color_in_order(threads, problem.lengths.hubs(), 1);
  work_in_chunks<DepthFirstColorer<Problem>>(
      label / "color_depth_first", exec, problem, threads, size,
      greater(min_chunk, size / (threads * tuning::chunks_per_thread)));
}

template <class RankOf>
struct WriteRankWord {
  RankOf rank_of;
  int* words;

  KOKKOS_FUNCTION void operator()(Index v) const { words[v] = uncolored_word(rank_of(v)); }
};

// The depth-first search only compares ranks, so they may have gaps, and need not be listed. Hubs
// and large nets are colored in order, which does need the list.
template <class Exec, class Graph, class RankOf>
std::optional<ColorsOn<Exec>> try_greedy_unsorted(Label const& label, Exec const& exec,
                                                  Graph const& graph, RowLengths const& lengths,
                                                  Index num_ranks, RankOf const& rank_of) {
  bool const has_hubs = Graph::hops == 1 && lengths.hubs() > 0;
  if (has_hubs || has_large_net<Graph>(lengths) || num_ranks > INT32_MAX)
    return std::nullopt;
  auto colors = allocate_colors(exec, graph.num_vertices);
  for_each_index(label / "write_ranks", exec, graph.num_vertices,
                 WriteRankWord<RankOf>{rank_of, colors.data()});
  VertexOrder unlisted;
  unlisted.shallow = true;
  greedy(label, exec, GreedyProblem<Graph>{graph, lengths, unlisted, colors.data()});
  return colors;
}

} // namespace scansion::detail::host
