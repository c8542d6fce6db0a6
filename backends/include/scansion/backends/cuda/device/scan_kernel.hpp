// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The CUDA scan kernel: a block scans one tile at a time, and memory is read and written once.
//
// The tile waits in shared memory, where each thread owns a run of adjacent elements. Threads fold
// their runs, the block scans those carries, the CarryTree supplies what precedes the tile, and
// threads scan their runs in place.

#include <scansion/backends/common/scan/run.hpp>
#include <scansion/backends/common/tuning.hpp>
#include <scansion/backends/cuda/block/scan.hpp>
#include <scansion/backends/cuda/device/carry_tree.hpp>
#include <scansion/backends/cuda/warp/staging.hpp>

namespace scansion::detail::cuda {

inline constexpr int scan_threads = runs_per_tile;

template <class Problem>
struct ScanLaunch {
  Problem problem;
  CarryTree<typename Problem::carry_type> tree;
  Index const* cursors; // heads.locate() at each tile edge; null to locate in the kernel
  int run;              // elements per thread: one, or whole Packs
  Index checks = 0;     // of the heads, for each tile
  bool prefetches = false;

  __host__ __device__ int tile_size() const { return run * scan_threads; }
  __host__ __device__ int head_words() const {
    return Problem::segmented ? tile_size() / head_word_bits : 0;
  }

  __device__ HeadWord* head_words_after(typename Problem::value_type* stage) const {
    return reinterpret_cast<HeadWord*>(stage + tile_size());
  }

  // The runs of a warp have as many words as one run has elements.
  __device__ void clear_heads_of_warp(typename Problem::value_type* stage) const {
    static_assert(head_word_bits == warp_size);
    for (int w = lane_id(); Problem::segmented && w < run; w += warp_size)
      head_words_after(stage)[warp_id() * run + w] = 0;
  }

  __device__ Range elements(Index tile) const { return piece(tile, tile_size(), problem.size); }

  __device__ Range head_cursors(Index tile) const {
    if (Problem::heads_type::searches && cursors != nullptr)
      return {cursors[tile], cursors[tile + 1]};
    return cursors_of(problem.heads, elements(tile));
  }

  // All threads call. Returns what is left of this tile's part of the check, if the heads have one.
  template <class SetBits>
  __device__ Range mark_heads(Index tile, GroupRank group, SetBits set) const {
    auto const& heads = problem.heads;
    if constexpr (has_check<typename Problem::heads_type>) {
      return heads.mark_and_check(elements(tile), head_cursors(tile), group, set,
                                  piece(tile, checks, heads.check.size));
    } else {
      heads.mark(elements(tile), head_cursors(tile), group, set);
      return {0, 0};
    }
  }
};

struct SetSharedBits {
  HeadWord* words;

  __device__ void operator()(unsigned k, HeadWord bits) const {
    if (bits != 0)
      fetch_or(words + k / head_word_bits, bits << (k % head_word_bits));
  }
};

// Whether a thread makes do with 64 registers, so that half a multiprocessor's threads can run.
template <class Problem>
inline constexpr bool needs_few_registers =
    !Problem::calls_user_code && sizeof(typename Problem::value_type) <= 8;

// Whether a scan does little but move memory. A long one then keeps its blocks resident, which
// leaves no multiprocessor's shared memory idle between tiles, and prefetches later tiles into L2.
template <class Problem>
inline constexpr bool is_memory_bound = !Problem::calls_user_code && !Problem::picks;

// What a block keeps in shared memory, besides its tile.
template <class Carry>
struct BlockState {
  WarpTotals<Carry, scan_threads / warp_size> warp_totals;
  typename CarryTree<Carry>::Shared tree;
};

// All threads call. The head words, which follow the stage, are zero.
template <class Problem, class T, class Carry>
__device__ __forceinline__ void scan_tile(ScanLaunch<Problem> const& launch, Ticket ticket,
                                          T* stage, BlockState<Carry>& shared) {
  Problem const& problem = launch.problem;
  int const thread = static_cast<int>(threadIdx.x);
  HeadWord* const head_words = launch.head_words_after(stage);

  // Each warp stages the runs of its own threads.
  Range const elements = launch.elements(ticket.tile);
  int const count = static_cast<int>(elements.size());
  int const warp_begin = warp_id() * warp_size * launch.run;
  int const warp_count = greater(0, lesser(count - warp_begin, warp_size * launch.run));
  start_loading(problem, elements.begin + warp_begin, warp_count, stage + warp_begin);
  if (is_memory_bound<Problem> && launch.prefetches)
    cuda::prefetch_l2(problem,
                      elements.begin + warp_begin + tuning::prefetch_bytes / Index{sizeof(T)},
                      warp_count);
  GroupRank const group{thread, scan_threads};
  Range unchecked{0, 0};
  if constexpr (Problem::segmented) {
    unchecked = launch.mark_heads(ticket.tile, group, SetSharedBits{head_words});
    sync_block();
  }
  finish_loading(problem, elements.begin + warp_begin, warp_count, stage + warp_begin);

  int const busy_threads = (count + launch.run - 1) / launch.run;
  int const begin = thread * launch.run;
  Run<Problem> const run{stage, head_words, begin, lesser(count - begin, launch.run)};
  Carry const carry = run.carry(problem);
  BlockThread const me(thread, scan_threads);
  Folds<Carry> const in_warp = scan_lanes(me.lanes, carry, me.share_of(busy_threads), problem);
  Prefix<Carry> const in_tile =
      join_warps(me, in_warp, busy_threads, problem, shared.warp_totals).before;

  if (thread == busy_threads - 1)
    launch.tree.publish(ticket,
                        in_tile.empty ? carry : detail::join(problem, in_tile.carry, carry));
  // Here no later tile waits for the check, and the earlier ones get time to publish.
  check_items(problem.heads, unchecked, group);
  Prefix<Carry> before = launch.tree.gather(ticket, problem, shared.tree);

  if (thread < busy_threads) {
    before.append(problem, in_tile);
    T const running = run.scan(problem, before, elements.begin);
    if (thread == busy_threads - 1 && elements.end == problem.size)
      problem.total(running);
  }
  if constexpr (Problem::picks) {
    sync_block();
    problem.sink.pick(problem.heads, elements, launch.head_cursors(ticket.tile), group,
                      Window<T>{stage, elements.begin});
  } else {
    store_results(problem, elements.begin + warp_begin, warp_count, stage + warp_begin);
    if (is_memory_bound<Problem> && launch.tree.has_resident_blocks())
      launch.clear_heads_of_warp(stage);
  }
}

template <class Problem>
__global__ void __launch_bounds__(scan_threads,
                                  Problem::segmented&& needs_few_registers<Problem> ? 8 : 1)
    scan_tiles(SCANSION_DETAIL_GRID_CONSTANT ScanLaunch<Problem> const launch) {
  extern __shared__ __align__(line_bytes) unsigned char scansion_stage[];
  __shared__ BlockState<typename Problem::carry_type> shared;

  auto* const stage = reinterpret_cast<typename Problem::value_type*>(scansion_stage +
                                                                      stage_offset(launch.problem));
  launch.clear_heads_of_warp(stage);
  launch.tree.start();
  // The ticket's barrier also parts one tile's use of shared memory from the next one's.
  do {
    Ticket const ticket = launch.tree.take_ticket(shared.tree);
    if (is_memory_bound<Problem> && !launch.tree.has_tile(ticket))
      return;
    scan_tile(launch, ticket, stage, shared);
  } while (is_memory_bound<Problem> && launch.tree.has_resident_blocks());
}

} // namespace scansion::detail::cuda
