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
#include <scansion/backends/host/streaming.hpp>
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
    for (Visit visit = read_row_and_prefetch(v, word);;) {
      if (num_blockers_ > visit.blockers_below) {
        int const u = blockers_[num_blockers_ - 1];
        if (int const theirs = load_relaxed(problem_.words + u); is_color(theirs)) {
          visit.window.take(theirs);
          --num_blockers_;
        } else {
          suspended_.push_back(visit);
          visit = read_row_and_prefetch(u, theirs);
        }
      } else {
        finish(visit);
        if (suspended_.empty())
          return;
        visit = suspended_.back();
        suspended_.pop_back();
      }
    }
  }

  void color_in_turn(Index rank) {
    Visit visit = read_row(problem_.sequence[rank], uncolored_word(rank));
    for (; num_blockers_ > 0; --num_blockers_) {
      int* const word = problem_.words + blockers_[num_blockers_ - 1];
      wait_until([word] { return is_color(load_relaxed(word)); });
      visit.window.take(load_relaxed(word));
    }
    finish(visit);
  }

private:
  struct Visit {
    int vertex;
    Index blockers_below; // on the stack, of suspended visits
    ColorWindow window;
  };

  // Notes the colors around `v`, and stacks the neighbors that must be colored first.
  Visit read_row(int v, int mine) {
    constexpr Index stretch = 1024; // a hub needs no room for more than its blockers
    Visit visit{v, num_blockers_, {}};
    for (Index k = 0, lists = problem_.graph.num_lists(v); k < lists; ++k) {
      Range const list = problem_.graph.list(v, k);
      for (Index first = list.begin; first < list.end; first += stretch) {
        if (num_blockers_ + stretch > static_cast<Index>(blockers_.size()))
          blockers_.resize(2 * (num_blockers_ + stretch));
        visit.window = read_entries({first, lesser(first + stretch, list.end)}, mine, visit.window);
      }
    }
    return visit;
  }

  // Which neighbors block is unpredictable, so the loop does not branch on it.
  ColorWindow read_entries(Range entries, int mine, ColorWindow window) {
    auto const graph = problem_.graph; // in registers, despite the atomic loads
    int* const words = problem_.words;
    int* top = blockers_.data() + num_blockers_;
    for (Index entry = entries.begin; entry < entries.end; ++entry) {
      if (auto const u = graph.entries[entry]; graph.has_vertex(u)) {
        int const theirs = load_relaxed(words + u);
        window.take(theirs);
        *top = static_cast<int>(u);
        top += must_wait(mine, theirs) ? 1 : 0;
      }
    }
    num_blockers_ = top - blockers_.data();
    return window;
  }

  // The blockers' rows lie anywhere. Asking for all at once overlaps the cache misses.
  Visit read_row_and_prefetch(int v, int mine) {
    constexpr Index lines = 4;
    constexpr Index line = cache_line / sizeof(problem_.graph.entries[0]);
    Visit const visit = read_row(v, mine);
    // With two hops the blockers repeat, and most of their lists have just been read.
    Index const first = problem_.graph.hops == 1 ? visit.blockers_below : num_blockers_;
    for (Index k = first; k < num_blockers_; ++k) {
      Range const row = problem_.graph.row(blockers_[k]);
      for (Index offset = 0; offset < lines * line; offset += line)
        prefetch(&problem_.graph.entries[lesser(row.begin + offset, row.end - 1)]);
    }
    return visit;
  }

  // If another thread finished this vertex meanwhile, the row may have shown that very color,
  // through a self-loop. The vertex's own word, read afterwards, then shows it too.
  void finish(Visit const& visit) {
    ColorWindow const& window = visit.window;
    int const color = window.full() ? first_free_of_many(visit.vertex) : window.first_free();
    if (!is_color(load_relaxed(problem_.words + visit.vertex)))
      store_relaxed(problem_.words + visit.vertex, color);
  }

  int first_free_of_many(int v) {
    Index const most = lesser<Index>(count_entries(problem_.graph, v), problem_.graph.num_vertices);
    taken_.assign(most + 1, 0);
    for_each_neighbor(problem_.graph, v, [&](int u) {
      if (int const word = load_relaxed(problem_.words + u); is_color(word) && word < most)
        taken_[word] = 1;
    });
    return static_cast<int>(std::find(taken_.begin(), taken_.end(), 0) - taken_.begin());
  }

  Problem problem_;
  std::vector<Visit> suspended_;
  std::vector<int> blockers_;
  Index num_blockers_ = 0;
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
