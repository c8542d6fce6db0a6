// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The portable coloring kernel: rounds, in which every vertex that is ready takes its color.
//
// Nothing waits. A round looks at a window of ranks from the first uncolored one, which is always
// ready. The window follows the yield of the last round, so the work stays near linear.

#include <scansion/backends/common/coloring/greedy_problem.hpp>
#include <scansion/backends/common/kokkos/loops.hpp>

namespace scansion::detail::portable {

struct Round {
  FirstIndex waiting;
  Index colored = 0;

  KOKKOS_FUNCTION void merge(Round const& other) {
    waiting.merge(other.waiting);
    colored += other.colored;
  }
};

template <class Problem>
KOKKOS_FUNCTION void try_to_color(Problem const& problem, Index rank, Round& round) {
  int const v = problem.order[rank];
  if (is_color(load_relaxed(problem.words + v)))
    return;
  auto const& graph = problem.graph;
  for (ColorWindow window;; window = window.next()) {
    for (Index k = 0; k < graph.num_lists(v); ++k) {
      Range const list = graph.list(v, k);
      for (Index entry = list.begin; entry < list.end; ++entry) {
        auto const u = graph.entries[entry];
        if (!graph.has_vertex(u))
          continue;
        int const word = load_relaxed(problem.words + u);
        if (must_wait(uncolored_word(rank), word))
          return round.waiting.note(rank);
        window.take(word);
      }
    }
    if (!window.full()) {
      store_relaxed(problem.words + v, window.first_free());
      ++round.colored;
      return;
    }
  }
}

template <class Problem>
struct ColorStretch {
  Problem problem;
  Index first;
  Index end;
  Index stretch;

  KOKKOS_FUNCTION void operator()(Index k, Round& mine) const {
    Range const ranks = piece(k, stretch, end - first);
    for (Index rank = first + ranks.begin; rank < first + ranks.end; ++rank)
      try_to_color(problem, rank, mine);
  }
};

template <class Exec, class Problem>
void greedy(Label const& label, Exec const& exec, Problem const& problem) {
  Index const size = problem.graph.num_vertices;
  Index yield = size;
  for (Index first = 0; first < size;) {
    Index const end = lesser(
        size, first + greater(tuning::min_round_window, tuning::round_window_per_yield * yield));
    Index const stretch = yield < tuning::min_round_yield ? tuning::min_round_window : 1;
    Round const round =
        reduce_indices<Round>(label / "color_round", exec, ceil_div(end - first, stretch),
                              ColorStretch<Problem>{problem, first, end, stretch});
    first = lesser(end, round.waiting.index);
    yield = round.colored;
  }
}

} // namespace scansion::detail::portable
