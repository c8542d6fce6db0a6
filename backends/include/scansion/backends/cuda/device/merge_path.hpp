// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The merge-path reduction on CUDA: each warp reduces one share. Elements go straight to registers,
// and a block waits for others once, after all its reading.

#include <scansion/backends/common/scan/merge_path.hpp>
#include <scansion/backends/common/tuning.hpp>
#include <scansion/backends/cuda/device/scan.hpp>

namespace scansion::detail::cuda {

inline constexpr int merge_path_warps = tuning::merge_path_block_warps;
inline constexpr int merge_path_threads = merge_path_warps * warp_size;

template <class T>
class WarpReducer {
public:
  // Each lane tests the last index of its part of the range.
  template <class Test>
  __device__ Index first(Range range, Test const& test) const {
    while (range.size() > 0) {
      Index const step = ceil_div(range.size(), warp_size);
      Index const last = range.begin + (lanes_.lane + 1) * step - 1;
      range.begin += step * count_bits(lanes_.ballot(last < range.end && !test(last)));
      range.end = lesser(range.end, range.begin + step - 1);
    }
    return range.begin;
  }

  // Rows are cut by element index, so floating results do not depend on a View's alignment.
  template <class Problem>
  __device__ T fold(Problem const& problem, Range range) const {
    Prefix<Carry<T, false>> folded;
    for (Index base = range.begin - range.begin % width; base < range.end; base += row) {
      int const length = static_cast<int>(lesser<Index>(range.end - base, row));
      int const skipped = lanes_.lane == 0 && base < range.begin ? range.begin % width : 0;
      int const count = length - lanes_.lane * run;
      Run const own = load(problem, base + lanes_.lane * run, skipped, count,
                           base + length + width <= problem.size);
      T value = own[0];
#pragma unroll
      for (int k = 1; k < run; ++k)
        if (k < count)
          value = k < width && k <= skipped ? own[k] : problem(value, own[k]);
      folded.append(problem, Carry<T, false>{reduce_lanes(lanes_, value, (length + run - 1) / run,
                                                          problem.op)});
    }
    return folded.carry.value;
  }

  __device__ bool writes() const {
    return lanes_.lane == 0;
  }

private:
  // A lane reads a run of adjacent elements, and the warp a row of runs, all in flight at once.
  static constexpr int width = Pack<T>::size;
  static constexpr int packs = greater<int>(1, 4 * pack_bytes / sizeof(Pack<T>));
  static constexpr int run = packs * width;
  static constexpr int row = warp_size * run;

  struct Run {
    Pack<T> parts[packs];

    __device__ T const& operator[](int k) const { return parts[k / width].items[k % width]; }
  };

  // Of the run at element `first`, at least the places from `begin` to `end`.
  template <class Problem>
  __device__ static Run load(Problem const& problem, Index first, int begin, int end,
                             bool packs_fit) {
    auto loaded = blank<Run>();
    T const* const dense = dense_data<T const>(problem.source);
    if (packs_fit && is_pack_aligned(dense)) {
#pragma unroll
      for (int p = 0; p < packs; ++p)
        if (p * width < end)
          loaded.parts[p] = load_pack(dense + first + p * width);
    } else {
#pragma unroll
      for (int k = 0; k < run; ++k)
        if (begin <= k && k < end)
          loaded.parts[k / width].items[k % width] = problem.load(first + k);
    }
    return loaded;
  }

  Lanes lanes_{lane_id(), warp_size};
};

template <class Problem>
struct MergePathLaunch {
  Problem problem;
  CarryTree<typename Problem::carry_type> tree;
  Index share;
  Index checks = 0; // of the heads, for each block
};

template <class Problem>
__global__ void __launch_bounds__(merge_path_threads, needs_few_registers<Problem> ? 4 : 1)
    reduce_shares(SCANSION_DETAIL_GRID_CONSTANT MergePathLaunch<Problem> const launch) {
  using Carry = typename Problem::carry_type;

  __shared__ WarpTotals<Carry, merge_path_warps> warp_totals;
  __shared__ typename CarryTree<Carry>::Shared shared;

  Problem const& problem = launch.problem;
  int const thread = static_cast<int>(threadIdx.x);
  // While the first warp waits for the ticket, the others check the offsets, which are few here.
  if (warp_id() > 0)
    check_part(problem.heads, blockIdx.x, launch.checks,
               GroupRank{thread - warp_size, merge_path_threads - warp_size});
  Ticket const ticket = launch.tree.take_ticket(shared);
  Range const share = piece(Index{ticket.tile} * merge_path_warps + warp_id(), launch.share,
                            path_length(problem, tuning::warp_segment_cost));
  WarpReducer<typename Problem::value_type> const reducer{};
  Index unused = 0;
  auto const ends = reduce_share(problem, share, tuning::warp_segment_cost, reducer, unused);

  Folds<Carry> const in_block =
      join_warps(BlockThread(thread, merge_path_threads), Folds<Carry>{{}, ends.carry, ends.carry},
                 merge_path_threads, problem, warp_totals);
  if (thread == 0)
    launch.tree.publish(ticket, in_block.total);
  Prefix<Carry> before = launch.tree.gather(ticket, problem, shared);
  before.append(problem, in_block.before);
  if (reducer.writes())
    ends.finish_segment(problem, before);
}

template <class Problem>
bool prefers_merge_path(Problem const& problem) {
  return problem.sink.size <= tuning::max_merge_path_segments(problem.size);
}

template <class Problem>
void reduce_by_merge_path(Label const& label, Context<Kokkos::Cuda> const& context,
                          Problem const& problem) {
  // As many warps as run at once, which is half of all: a second wave would wait a second time.
  Index const warps = context.exec.concurrency() / warp_size / 2;
  Index const length = path_length(problem, tuning::warp_segment_cost);
  MergePathLaunch<Problem> arguments{
      problem, {}, greater(2 * tuning::warp_segment_cost, ceil_div(length, warps))};
  Index const blocks = ceil_div(length, arguments.share * merge_path_warps);
  arguments.checks = checks_per_tile(problem.heads, blocks);
  Scratch const tree = cuda::init_tree(context, blocks, arguments.tree);
  cuda::launch(label / "merge_path", context.exec, reduce_shares<Problem>,
               Grid{blocks, merge_path_threads}, arguments);
}

} // namespace scansion::detail::cuda
