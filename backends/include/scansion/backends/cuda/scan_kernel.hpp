// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The CUDA scan kernel: one block scans one tile, and memory is read and written once.
//
// The tile waits in shared memory, where each thread owns a run of adjacent elements. Threads fold
// their runs, the block scans those carries, the CarryTree supplies what precedes the tile, and
// threads scan their runs in place.

#include <scansion/backends/common/scan_problem.hpp>
#include <scansion/backends/cuda/block_scan.hpp>
#include <scansion/backends/cuda/carry_tree.hpp>
#include <scansion/backends/cuda/staging.hpp>

// Without this, each thread copies the arguments as soon as a functor indexes an array of its own.
#if defined(__NVCC__) && CUDART_VERSION >= 11070
#define SCANSION_DETAIL_GRID_CONSTANT __grid_constant__
#else
#define SCANSION_DETAIL_GRID_CONSTANT
#endif

namespace scansion::detail::cuda {

inline constexpr int scan_threads = runs_a_tile;
inline constexpr int stage_alignment = 64;

template <class Problem>
struct ScanLaunch {
  Problem problem;
  CarryTree<typename Problem::carry_type> tree;
  Index const* cursors; // heads.locate() at each tile edge; null to locate in the kernel
  int run;              // elements a thread: one, or whole Packs

  __host__ __device__ int tile_size() const { return run * scan_threads; }
  __host__ __device__ int head_words() const {
    return Problem::segmented ? tile_size() / head_word_bits : 0;
  }

  __device__ Range elements(Index tile) const { return piece(tile, tile_size(), problem.size); }

  __device__ Range head_cursors(Index tile) const {
    if (Problem::heads_type::searches && cursors != nullptr)
      return {cursors[tile], cursors[tile + 1]};
    return cursors_of(problem.heads, elements(tile));
  }
};

struct SetSharedBits {
  HeadWord* words;

  __device__ void operator()(unsigned k, HeadWord bits) const {
    if (bits != 0)
      atomicOr(words + k / head_word_bits, bits << (k % head_word_bits));
  }
};

// One thread's elements in shared memory.
template <class Problem>
struct Run {
  using T = typename Problem::value_type;
  using Carry = typename Problem::carry_type;

  T* stage;
  HeadWord const* head_words;
  int begin; // in the tile
  int count;

  // Calls visit(element, is_head, is_first) from left to right. With Write, keeps what it changes.
  template <bool Write, class Visit>
  __device__ void for_each(Visit const& visit) const {
    int k = 0;
    // A power of two: unrolled by 3, nvcc 13.0 runs past the end if the operator can abort.
#pragma unroll 4
    for (; k + Pack<T>::size <= count; k += Pack<T>::size) {
      auto& stored = *reinterpret_cast<Pack<T>*>(stage + begin + k);
      Pack<T> pack = stored;
      HeadWord const bits = heads(k);
#pragma unroll
      for (int j = 0; j < Pack<T>::size; ++j)
        visit(pack.items[j], (bits >> j & 1U) != 0, k + j == 0);
      if constexpr (Write)
        stored = pack;
    }
#pragma unroll 1
    for (; k < count; ++k)
      visit(stage[begin + k], (heads(k) & 1U) != 0, k == 0);
  }

  __device__ HeadWord heads(int k) const {
    return Problem::segmented ? heads_from(head_words, begin + k) : 0;
  }

  // Arbitrary for an empty run.
  __device__ Carry carry(Problem const& problem) const {
    T folded = stage[begin];
    bool restarts = false;
    for_each<false>([&](T const& element, bool head, bool first) {
      folded = head || first ? element : problem(folded, element);
      restarts |= head;
    });
    return Carry::of(folded, restarts);
  }

  // Replaces the elements with their results, and returns the running value.
  __device__ T scan(Problem const& problem, Prefix<Carry> const& before) const {
    T running = problem.resume(before);
    for_each<true>([&](T& element, bool head, bool first) {
      element = problem.advance(running, element, head || (first && before.empty));
    });
    return running;
  }
};

// Whether a thread makes do with 64 registers, so that half a multiprocessor's threads can run.
template <class Problem>
inline constexpr bool is_light =
    !Problem::calls_user_code && sizeof(typename Problem::value_type) <= 8;

template <class Problem>
__global__ void __launch_bounds__(scan_threads, Problem::segmented&& is_light<Problem> ? 8 : 1)
    scan_tiles(SCANSION_DETAIL_GRID_CONSTANT ScanLaunch<Problem> const launch) {
  using T = typename Problem::value_type;
  using Carry = typename Problem::carry_type;

  extern __shared__ __align__(stage_alignment) unsigned char scansion_stage[];
  __shared__ WarpTotals<Carry, scan_threads / warp_size> warp_totals;
  __shared__ typename CarryTree<Carry>::Shared shared;

  Problem const& problem = launch.problem;
  int const thread = static_cast<int>(threadIdx.x);
  T* const stage = reinterpret_cast<T*>(scansion_stage);
  auto* const head_words = reinterpret_cast<HeadWord*>(stage + launch.tile_size());

  for (int w = thread; w < launch.head_words(); w += scan_threads)
    head_words[w] = 0;
  Ticket const ticket = launch.tree.take_ticket(shared);

  // Each warp stages the runs of its own threads.
  Range const elements = launch.elements(ticket.tile);
  int const count = static_cast<int>(elements.size());
  int const warp_begin = warp_id() * warp_size * launch.run;
  int const warp_count = greater(0, lesser(count - warp_begin, warp_size * launch.run));
  start_loading(problem, elements.begin + warp_begin, warp_count, stage + warp_begin);
  if constexpr (Problem::segmented) {
    problem.heads.mark(elements, launch.head_cursors(ticket.tile), Crew{thread, scan_threads},
                       SetSharedBits{head_words});
    __syncthreads();
  }
  finish_loading();

  int const busy_threads = (count + launch.run - 1) / launch.run;
  int const begin = thread * launch.run;
  Run<Problem> const run{stage, head_words, begin, lesser(count - begin, launch.run)};
  Carry const carry = run.carry(problem);
  BlockThread const me(thread, scan_threads);
  Folds<Carry> const in_warp = scan_lanes(me.lanes, carry, me.share_of(busy_threads), problem);
  Prefix<Carry> const in_tile = join_warps(me, in_warp, busy_threads, problem, warp_totals).before;

  if (thread == busy_threads - 1)
    launch.tree.publish(ticket, in_tile.empty ? carry : join(problem, in_tile.carry, carry));
  Prefix<Carry> before = launch.tree.gather(ticket, problem, shared);

  if (thread < busy_threads) {
    before.append(problem, in_tile);
    T const running = run.scan(problem, before);
    if (thread == busy_threads - 1 && elements.end == problem.size)
      problem.total(running);
  }
  if constexpr (Problem::picks) {
    __syncthreads();
    problem.sink.pick(problem.heads, elements, launch.head_cursors(ticket.tile),
                      Crew{thread, scan_threads}, Window<T>{stage, elements.begin});
  } else {
    store_results(problem, elements.begin + warp_begin, warp_count, stage + warp_begin);
  }
}

} // namespace scansion::detail::cuda
