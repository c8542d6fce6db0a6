// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The CUDA compaction. It is a scan whose elements are single bits, so they stay in registers:
//
//   1. A warp asks about rows of 32 indices, and each lane keeps a bit for each row.
//   2. The block publishes how many it keeps.
//   3. While the counts of lower tiles arrive, each warp lists its kept indices.
//   4. It emits those with all lanes busy, so stores coalesce however few are kept.
//
// Whatever keep() has read, emit() reads again, mostly from L2.

#include <scansion/backends/common/scan/compact_problem.hpp>
#include <scansion/backends/cuda/device/scan.hpp>

namespace scansion::detail::cuda {

inline constexpr int compact_threads = tuning::compaction_warps * warp_size;

static_assert(tuning::max_compaction_rows <= bits_per_word);

using KeptCount = Carry<Index, false>;

template <class Problem>
struct CompactLaunch {
  Problem problem;
  CarryTree<KeptCount> tree;
  int rows; // of each warp
};

template <class Problem>
inline constexpr bool can_compact = sizeof(CompactLaunch<Problem>) <= max_argument_bytes;

// Bit r tells whether index first + r * warp_size is kept, for those below `end`.
template <class Keep>
__device__ __forceinline__ unsigned ask_rows(Keep const& keep, Index first, Index end) {
  unsigned kept = 0;
  auto const ask = [&](int row) { kept |= (keep(first + row * warp_size) ? 1U : 0U) << row; };
  if (auto const rows = static_cast<int>(ceil_div(end - first, warp_size));
      rows == tuning::max_compaction_rows) {
#pragma unroll
    for (int row = 0; row < tuning::max_compaction_rows; ++row)
      ask(row);
  } else {
    SCANSION_DETAIL_UNROLL(4)
    for (int row = 0; row < rows; ++row)
      ask(row);
  }
  return kept;
}

// Afterwards the warp sees in `list` where its kept indices lie among its own.
__device__ __forceinline__ void list_kept(Lanes const& lanes, unsigned kept, std::uint16_t* list) {
#pragma unroll
  for (int row = 0; row < tuning::max_compaction_rows; ++row) {
    bool const is_kept = (kept >> row & 1U) != 0;
    auto const in_row = count_lanes(lanes, is_kept);
    if (is_kept)
      list[in_row.before.carry.value] = static_cast<std::uint16_t>(row * warp_size + lanes.lane);
    list += in_row.total.value;
  }
  sync_warp();
}

template <class Problem>
__global__ void __launch_bounds__(compact_threads)
    compact_tiles(SCANSION_DETAIL_GRID_CONSTANT CompactLaunch<Problem> const launch) {
  constexpr int warps = tuning::compaction_warps;
  __shared__ std::uint16_t lists[warps][tuning::max_compaction_rows * warp_size];
  __shared__ int warp_counts[warps];
  __shared__ CarryTree<KeptCount>::Shared shared;

  Problem const& problem = launch.problem;
  Lanes const lanes(lane_id(), warp_size);
  launch.tree.start();
  Ticket const ticket = launch.tree.take_ticket(shared);
  Range const indices =
      piece(Index{ticket.tile} * warps + warp_id(), launch.rows * warp_size, problem.size);
  unsigned const kept = cuda::ask_rows(problem.keep, indices.begin + lanes.lane, indices.end);

  int const count = reduce_lanes(lanes, count_bits(kept), warp_size, Add{});
  if (lanes.lane == 0)
    warp_counts[warp_id()] = count;
  sync_block();
  int const in_lower_warps =
      reduce_lanes(lanes, lanes.lane < warp_id() ? warp_counts[lanes.lane] : 0, warp_size, Add{});
  bool const ends_tile = threadIdx.x == compact_threads - 1;
  if (ends_tile)
    launch.tree.publish(ticket, {in_lower_warps + count});

  list_kept(lanes, kept, lists[warp_id()]);
  Prefix<KeptCount> const before = launch.tree.gather(ticket, Add{}, shared);

  Index const first_position = (before.empty ? 0 : before.carry.value) + in_lower_warps;
  SCANSION_DETAIL_UNROLL(4)
  for (int k = lanes.lane; k < count; k += warp_size)
    problem.emit(indices.begin + lists[warp_id()][k], first_position + k);
  if (ends_tile && ticket.tile == gridDim.x - 1)
    problem.count(first_position + count);
}

template <class Problem>
void compact(Label const& label, Context<Kokkos::Cuda> const& context, Problem const& problem) {
  auto const rows = static_cast<int>(
      lesser<Index>(tuning::max_compaction_rows,
                    ceil_div(problem.size, tuning::min_compaction_tiles * compact_threads)));
  Index const tiles = ceil_div(problem.size, rows * compact_threads);
  CompactLaunch<Problem> arguments{problem, {}, rows};
  Scratch const tree = cuda::init_tree(context, tiles, arguments.tree);
  cuda::launch(label / "compact_tiles", context.exec, compact_tiles<Problem>,
               Grid{tiles, compact_threads}, arguments, Start::Early);
}

} // namespace scansion::detail::cuda
