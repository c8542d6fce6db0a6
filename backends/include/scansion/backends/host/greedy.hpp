// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The host coloring kernel.
//
// In a shallow order, threads ignore the ranks and sweep the vertices as they lie in memory. One
// that meets an uncolored earlier neighbor colors that neighbor first, depth first. Two threads may
// work on one vertex. The slower may then see colors of later neighbors, but those differ from the
// one sought and change nothing. Nobody waits, and the cache sees nearly natural order.
//
// In a deep order that would have every thread walk one long chain, so threads take the ranks in
// order and wait for earlier neighbors, which running threads hold (see Tickets).

#include <scansion/backends/common/greedy_problem.hpp>
#include <scansion/backends/host/workers.hpp>

#include <algorithm>
#include <vector>

namespace scansion::detail::host {

template <class Problem>
class GreedyWorker {
public:
  explicit GreedyWorker(Problem const& problem) : problem_(problem) {}

  void color_depth_first(int v) {
    int const word = load_relaxed(problem_.words + v);
    if (is_color(word))
      return;
    for (Visit visit = start(v, word);;) {
      if (int const blocker = read_row(visit); !is_color(blocker)) {
        suspended_.push_back(visit);
        visit = start(static_cast<int>(problem_.graph.entries[visit.rest.begin]), blocker);
        continue;
      }
      finish(visit);
      if (suspended_.empty())
        return;
      visit = suspended_.back();
      suspended_.pop_back();
    }
  }

  void color_in_turn(Index rank) {
    Visit visit = start(problem_.sequence[rank], uncolored_word(rank));
    while (!is_color(read_row(visit)))
      wait_until([&] { return is_color(problem_.neighbor_word(visit.rest.begin)); });
    finish(visit);
  }

private:
  struct Visit {
    int vertex;
    int word;
    Range rest; // of its row
    std::uint64_t taken;
  };

  Visit start(int v, int word) const { return {v, word, problem_.graph.row(v), 0}; }

  // Reads on to the first neighbor that must be colored first and returns its word, or 0 at the
  // end.
  int read_row(Visit& visit) const {
    Problem const problem = problem_; // in registers, despite the atomic loads
    ColorWindow window{0, visit.taken};
    Range rest = visit.rest;
    int const mine = visit.word;
    int blocker = 0;
    for (; rest.begin < rest.end; ++rest.begin) {
      int const word = problem.neighbor_word(rest.begin);
      if (must_wait(mine, word)) {
        blocker = word;
        break;
      }
      window.take(word);
    }
    visit.rest.begin = rest.begin;
    visit.taken = window.taken;
    return blocker;
  }

  // If another thread finished this vertex meanwhile, the row may have shown that very color,
  // through a self-loop. The vertex's own word, read afterwards, then shows it too.
  void finish(Visit const& visit) {
    ColorWindow const window{0, visit.taken};
    int const color = window.full() ? first_free_of_many(visit.vertex) : window.first_free();
    if (!is_color(load_relaxed(problem_.words + visit.vertex)))
      store_relaxed(problem_.words + visit.vertex, color);
  }

  int first_free_of_many(int v) {
    Range const row = problem_.graph.row(v);
    taken_.assign(row.size() + 1, 0);
    for (Index entry = row.begin; entry < row.end; ++entry)
      if (int const word = problem_.neighbor_word(entry); is_color(word) && word < row.size())
        taken_[word] = 1;
    return static_cast<int>(std::find(taken_.begin(), taken_.end(), 0) - taken_.begin());
  }

  Problem problem_;
  std::vector<Visit> suspended_;
  std::vector<char> taken_;
};

template <class Exec, class Problem>
void greedy(char const* label, Exec const& exec, Problem const& problem) {
  constexpr Index min_chunk = 1024;
  constexpr Index chunks_a_thread = 8;

  Index const size = problem.graph.num_vertices;
  Index const threads = lesser<Index>(exec.concurrency(), ceil_div(size, min_chunk));
  bool const sweep = problem.sequence.shallow;
  // Sweeping threads stay far apart, so that they seldom share cache lines.
  Index const chunk = sweep ? greater(min_chunk, size / (threads * chunks_a_thread)) : min_chunk;

  Tickets tickets;
  run_workers(label, exec, threads, [&] {
    GreedyWorker<Problem> worker(problem);
    for (Index k = tickets.take(); k * chunk < size; k = tickets.take()) {
      Range const range = piece(k, chunk, size);
      for (Index i = range.begin; i < range.end; ++i)
        if (sweep)
          worker.color_depth_first(static_cast<int>(i));
        else
          worker.color_in_turn(i);
    }
  });
}

} // namespace scansion::detail::host
