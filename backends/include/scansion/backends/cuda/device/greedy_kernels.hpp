// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The CUDA coloring kernels. Each colors a range of ranks in one launch.
//
// Progress. Blocks take their ranks in ascending order from a ticket, and a vertex waits only for
// lower ranks. Those belong to an earlier launch, to a block that has started, or to this block.
// The lowest uncolored rank waits for nothing, and its warp never spins without serving it. See
// GreedyProblem for the memory order. In a PartialProblem, to stall counts as getting a color.

#include <scansion/backends/common/coloring/lane_share.hpp>
#include <scansion/backends/common/coloring/partial_problem.hpp>
#include <scansion/backends/common/tuning.hpp>
#include <scansion/backends/cuda/warp/lanes.hpp>

namespace scansion::detail::cuda {

inline constexpr int greedy_threads = tuning::greedy_block_threads;

template <class Problem>
struct GreedyLaunch {
  Problem problem;
  Range ranks;
  int width;        // lanes per vertex in color_by_groups: a power of two, up to a warp
  unsigned* ticket; // zero between launches

  // All threads call; has one barrier.
  __device__ Index take_ticket() const {
    __shared__ unsigned taken;
    if (threadIdx.x == 0)
      taken = fetch_increment(ticket, gridDim.x - 1);
    sync_block();
    return taken;
  }

  __device__ int word_of([[maybe_unused]] Index rank, [[maybe_unused]] int v) const {
    if constexpr (Problem::is_partial)
      return load_relaxed(problem.words + v);
    else
      return uncolored_word(rank);
  }
};

// A few neighbors of one vertex, until each is known to be colored or later.
struct Watchlist {
  int neighbors[neighbors_per_lane];
  unsigned pending = 0;

  // Looks once at each pending neighbor, and calls take(word) for those that are settled.
  template <class Take>
  __device__ void poll(int* words, int mine, Take const& take) {
    int seen[neighbors_per_lane];
#pragma unroll
    for (int j = 0; j < neighbors_per_lane; ++j)
      seen[j] = (pending >> j & 1U) != 0 ? load_relaxed(words + neighbors[j]) : INT32_MIN;
    pending = 0;
#pragma unroll
    for (int j = 0; j < neighbors_per_lane; ++j) {
      pending |= unsigned{must_wait(mine, seen[j])} << j;
      take(seen[j]);
    }
  }

  __device__ bool waits_in_vain(Stalls const& stalls) const {
    bool found = false;
#pragma unroll
    for (int j = 0; j < neighbors_per_lane; ++j)
      found |= (pending >> j & 1U) != 0 && stalls.has(neighbors[j]);
    return found;
  }

  // Polls until none is pending. Returns false if one has stalled.
  template <class Problem, class Take>
  __device__ bool settle(Problem const& problem, int mine, Take const& take) {
    while (pending != 0) {
      poll(problem.words, mine, take);
      if constexpr (Problem::is_partial) {
        if (waits_in_vain(problem.stalls)) {
          pending = 0;
          return false;
        }
      }
    }
    return true;
  }
};

// In a deep order nearly all warps wait, and their polling would starve the few that can go on.
struct Backoff {
  unsigned ns = 0;

  __device__ void wait() {
    if (ns >= tuning::shortest_sleep_ns)
      sleep_ns(ns);
    ns = lesser(ns + ns / 2 + tuning::shortest_sleep_ns / 4, unsigned{tuning::longest_sleep_ns});
  }
};

// A group of lanes for each vertex. A group may wait for another of the same warp, so none spins on
// its own: the warp goes round one loop, and every group takes a step each time.
template <class Problem>
__global__ void __launch_bounds__(greedy_threads)
    color_by_groups(GreedyLaunch<Problem> const launch) {
  Problem const& problem = launch.problem;
  int const width = launch.width;
  Lanes const group(lane_id(), width);
  Index const rank = launch.ranks.begin +
                     ((launch.take_ticket() * greedy_threads + threadIdx.x) >> lowest_bit(width));

  bool colored = rank >= launch.ranks.end;
  int const v = colored ? 0 : problem.order[rank];
  int mine = launch.word_of(rank, v);
  if (Problem::is_partial && (colored || is_color(mine))) {
    colored = true;
    mine = uncolored_word(0); // it goes on polling with its warp, and must find nothing to wait for
  }
  using Share = LaneShare<decltype(problem.graph)>;
  Share const whole = colored ? Share{} : Share(problem.graph, v, group.lane);

  Share rest = whole;
  Watchlist watchlist;
  ColorWindow window;
  Backoff backoff;
  while (!all_in_warp(colored)) {
    if (watchlist.pending == 0 && rest.more())
      watchlist.pending = rest.next(problem.graph, watchlist.neighbors, width);
    watchlist.poll(problem.words, mine, [&](int word) { window.take(word); });
    if constexpr (Problem::is_partial) {
      if ((warp_ballot(all_lanes, watchlist.waits_in_vain(problem.stalls)) & group.mask) != 0) {
        if (group.lane == 0)
          problem.stalls.add(v);
        watchlist.pending = 0;
        rest = {};
        colored = true;
      }
    }

    unsigned const busy = warp_ballot(all_lanes, watchlist.pending != 0 || rest.more());
    bool const ready = !colored && (busy & group.mask) == 0;
    if (!any_in_warp(ready)) {
      if (!problem.order.shallow && !any_in_warp(watchlist.pending == 0 && rest.more()))
        backoff.wait();
      continue;
    }
    backoff = {};
    for (int distance = 1; distance < width; distance *= 2)
      window.taken |= shuffle_xor(all_lanes, window.taken, distance);
    if (ready && window.full()) {
      window = window.next();
      rest = whole;
    } else if (ready) {
      if (group.lane == 0)
        store_relaxed(problem.words + v, window.first_free());
      colored = true;
    }
  }
}

// Which of many consecutive colors are taken, in shared memory: a word for each thread to search.
template <int Threads>
struct WideWindow {
  static constexpr unsigned width = Threads * bits_per_word;

  unsigned taken[Threads];
  unsigned first_free;

  __device__ void take(int word, int base) {
    if (unsigned const bit = static_cast<unsigned>(word) - base; is_color(word) && bit < width)
      fetch_or(taken + bit / bits_per_word, 1U << (bit % bits_per_word));
  }
};

// A block for each vertex. Hubs are adjacent to each other, so they form a long chain. To keep each
// link short, the block reads its whole row while it would be waiting anyway, and sets aside the
// neighbors that are not ready.
template <class Problem, int Threads>
__global__ void __launch_bounds__(Threads) color_by_blocks(GreedyLaunch<Problem> const launch) {
  constexpr int capacity = Threads * neighbors_per_lane;
  __shared__ WideWindow<Threads> window;
  __shared__ int set_aside[capacity];
  __shared__ int num_set_aside;

  Problem const& problem = launch.problem;
  int const thread = static_cast<int>(threadIdx.x);
  Index const rank = launch.ranks.begin + launch.take_ticket();
  int const v = problem.order[rank];
  int const mine = launch.word_of(rank, v);
  if (Problem::is_partial && is_color(mine))
    return;

  for (int base = 0;; base += WideWindow<Threads>::width) {
    auto const take = [&](int word) { window.take(word, base); };
    window.taken[thread] = 0;
    if (thread == 0) {
      window.first_free = WideWindow<Threads>::width;
      num_set_aside = 0;
    }
    sync_block();

    Watchlist watchlist;
    [[maybe_unused]] bool settled = true;
    for (LaneShare<decltype(problem.graph)> rest(problem.graph, v, thread); rest.more();) {
      watchlist.pending = rest.next(problem.graph, watchlist.neighbors, Threads);
      watchlist.poll(problem.words, mine, take);
      int slot =
          watchlist.pending == 0 ? 0 : fetch_add(&num_set_aside, count_bits(watchlist.pending));
#pragma unroll
      for (int j = 0; j < neighbors_per_lane; ++j) {
        if ((watchlist.pending >> j & 1U) != 0 && slot < capacity) {
          set_aside[slot++] = watchlist.neighbors[j];
          watchlist.pending ^= 1U << j;
        }
      }
      settled &= watchlist.settle(problem, mine, take); // those that found no room
    }
    sync_block();

#pragma unroll
    for (int j = 0; j < neighbors_per_lane; ++j) {
      if (int const slot = j * Threads + thread; slot < num_set_aside) {
        watchlist.neighbors[j] = set_aside[slot];
        watchlist.pending |= 1U << j;
      }
    }
    settled &= watchlist.settle(problem, mine, take);
    if constexpr (Problem::is_partial) {
      if (any_in_block(!settled)) {
        if (thread == 0)
          problem.stalls.add(v);
        return;
      }
    }
    sync_block();

    unsigned const free_bits = ~window.taken[thread];
    if (lane_id() == lowest_bit(warp_ballot(all_lanes, free_bits != 0)))
      fetch_min(&window.first_free, thread * bits_per_word + lowest_bit(free_bits));
    if (any_in_block(free_bits != 0)) {
      if (thread == 0)
        store_relaxed(problem.words + v, base + static_cast<int>(window.first_free));
      return;
    }
  }
}

} // namespace scansion::detail::cuda
