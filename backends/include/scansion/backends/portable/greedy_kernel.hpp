// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The portable coloring kernel. A team takes consecutive ranks, with `width` threads for each
// vertex, and works in rounds between barriers:
//
//   1. Each thread reads a few neighbors. While one of them has no color yet, it reads no more.
//   2. If all threads of a vertex have come to their ends, the first of them colors it.
//
// A team needs no other team to run. After so many rounds in which nothing has moved, it gives up
// and leaves its vertices to the next launch.

#include <scansion/backends/common/coloring/greedy_problem.hpp>
#include <scansion/backends/common/coloring/lane_share.hpp>
#include <scansion/backends/common/teams/tile_group.hpp>

namespace scansion::detail::portable {

template <class Problem>
KOKKOS_FUNCTION bool has_stalled([[maybe_unused]] Problem const& problem, [[maybe_unused]] int v) {
  if constexpr (Problem::is_partial)
    return problem.stalls.has(v);
  else
    return false;
}

// One thread's way through its share of a vertex's neighbors, for one window of colors.
template <class Problem>
class NeighborReader {
public:
  ColorWindow window{-1};

  KOKKOS_FUNCTION void start(Problem const& problem, int v, int lane, int base) {
    share_ = {problem.graph, v, lane};
    window = {base};
  }

  KOKKOS_FUNCTION bool is_done() const { return unread_ == 0 && !share_.more(); }

  // The uncolored neighbor that held up the last step, or -1.
  KOKKOS_FUNCTION int blocker() const { return blocker_; }

  // For the vertex whose word is `mine`. Returns whether it got any further.
  KOKKOS_FUNCTION bool step(Problem const& problem, int mine, int width) {
    if (blocker_ >= 0 && must_wait(mine, load_relaxed(problem.words + blocker_)))
      return false;
    if (unread_ == 0)
      unread_ = share_.next(problem.graph, neighbors_, width);
    int words[neighbors_per_lane];
    for (int j = 0; j < neighbors_per_lane; ++j)
      words[j] = (unread_ >> j & 1U) != 0 ? load_relaxed(problem.words + neighbors_[j]) : mine;

    // The latest of the uncolored neighbors is likely to be the last to get its color.
    int latest = 0;
    blocker_ = -1;
    unread_ = 0;
    for (int j = 0; j < neighbors_per_lane; ++j) {
      window.take(words[j]);
      if (must_wait(mine, words[j])) {
        unread_ |= 1U << j;
        blocker_ = words[j] < latest ? neighbors_[j] : blocker_;
        latest = lesser(latest, words[j]);
      }
    }
    return true;
  }

private:
  LaneShare<decltype(Problem::graph)> share_;
  int neighbors_[neighbors_per_lane] = {};
  unsigned unread_ = 0; // a bit for each of them
  int blocker_ = -1;
};

// What the threads of one vertex share.
struct VertexState {
  static constexpr int settled = -1;

  std::uint64_t taken;
  int base;       // of the window of colors at hand, or `settled`
  int busy_round; // the last in which a thread was not done
  int stalls;
};

template <class Exec>
struct TeamState {
  VertexState vertices[TileGroup<Exec>::size];
  int open_round;  // the last in which a vertex was not settled
  int moved_round; // the last in which a thread got further
  bool is_too_late;
};

template <class Exec, class Problem>
struct ColorRanks {
  static constexpr int patience = runs_on_host<Exec> ? 1 : tuning::max_idle_rounds;

  Problem problem;
  Range ranks;
  int width;
  int* first_given_up; // the lowest rank of a team that has given up

  KOKKOS_FUNCTION void operator()(TileGroup<Exec> const& group, TeamState<Exec>& team) const {
    int const thread = group.rank_and_size().rank;
    int const lane = thread % width;
    Index const first = ranks.begin + group.tile() * (group.size / width);
    Index const rank = first + thread / width;
    int const v = rank < ranks.end ? problem.order[rank] : 0;
    int const mine = rank < ranks.end ? load_relaxed(problem.words + v) : 0;
    VertexState& vertex = team.vertices[thread / width];
    if (lane == 0)
      vertex = {0, is_color(mine) || has_stalled(problem, v) ? VertexState::settled : 0, 0, 0};
    if (thread == 0) {
      team.open_round = team.moved_round = 0;
      team.is_too_late = load_relaxed(first_given_up) < first;
    }
    group.barrier();
    if (team.is_too_late)
      return;

    NeighborReader<Problem> reader;
    for (int round = 1;; ++round) {
      bool const is_open = vertex.base != VertexState::settled;
      if (is_open) {
        store_relaxed(&team.open_round, round);
        if (reader.window.base != vertex.base)
          reader.start(problem, v, lane, vertex.base);
        if (read_on(reader, mine, vertex, round))
          store_relaxed(&team.moved_round, round);
      }
      group.barrier();
      if (team.open_round < round)
        return;
      if (is_open && lane == 0)
        try_to_settle(v, vertex, round);
      if (round - team.moved_round > patience)
        break;
      group.barrier();
    }
    if (thread == 0)
      Kokkos::atomic_fetch_min(first_given_up, static_cast<int>(first));
  }

  // Returns whether the thread got any further.
  KOKKOS_FUNCTION bool read_on(NeighborReader<Problem>& reader, int mine, VertexState& vertex,
                               int round) const {
    if (reader.is_done())
      return false;
    bool const moved = reader.step(problem, mine, width);
    if (!reader.is_done())
      store_relaxed(&vertex.busy_round, round);
    else if (width == 1)
      vertex.taken = reader.window.taken;
    else
      Kokkos::atomic_fetch_or(&vertex.taken, reader.window.taken);
    bool const stalls = reader.blocker() >= 0 && has_stalled(problem, reader.blocker());
    if (stalls)
      store_relaxed(&vertex.stalls, 1);
    return moved || stalls;
  }

  KOKKOS_FUNCTION void try_to_settle(int v, VertexState& vertex, int round) const {
    ColorWindow const window{vertex.base, vertex.taken};
    if (vertex.stalls != 0) {
      if constexpr (Problem::is_partial)
        problem.stalls.add(v);
      vertex.base = VertexState::settled;
    } else if (vertex.busy_round < round) {
      if (!window.full())
        store_relaxed(problem.words + v, window.first_free());
      vertex.base = window.full() ? window.next().base : int{VertexState::settled};
      vertex.taken = 0;
    }
  }
};

} // namespace scansion::detail::portable
