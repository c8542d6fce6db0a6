// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The CUDA reduction: one launch, in which no block waits for another.
//
// A warp reduces a batch of leaves, and a block a tile of up to 32 batches. Tiles are the lowest
// nodes of a wide tree in global memory. Each block stores its node and counts itself among its
// siblings. The last to arrive joins them all, and does the same one level up.

#include <scansion/backends/cuda/device/launch.hpp>
#include <scansion/backends/cuda/warp/pairwise.hpp>

namespace scansion::detail::cuda {

inline constexpr int reduce_warps = 4;
inline constexpr int reduce_threads = reduce_warps * warp_size;

// Every counter is zero again when its last sibling has arrived.
struct ArrivalScratch {
  static constexpr char const* label = "scansion::scratch::arrivals";
  static constexpr bool fenced_on_return = false;
};

template <class Problem>
struct ReduceLaunch {
  using T = typename Problem::value_type;

  static constexpr int rows = unrolls_leaves<Problem> ? tuning::rows_per_batch(sizeof(T)) : 1;
  static constexpr int nodes_per_lane = tuning::nodes_per_lane(sizeof(T));
  static constexpr int siblings = nodes_per_lane * warp_size;

  Problem problem;
  int batch_size; // one row, or all `rows`
  int tile_size;
  T* nodes;           // level after level
  unsigned* arrivals; // for each parent, level after level
};

// Whether the roots of a tile's batches fit shared memory, and the problem a kernel's arguments.
template <class Problem>
inline constexpr bool can_reduce = sizeof(typename Problem::value_type) <= 512 &&
                                   alignof(Problem) <= 64 &&
                                   sizeof(ReduceLaunch<Problem>) <= max_argument_bytes;

// The root of up to Count nodes from `first` on. Loads do not depend on `end`, so they overlap.
template <int Count, class Op, class T>
__device__ __forceinline__ T join_nodes(Op const& op, T const* nodes, int first, int end) {
  if constexpr (Count == 1) {
    return nodes[lesser(first, end - 1)];
  } else {
    T left = cuda::join_nodes<Count / 2>(op, nodes, first, end);
    T const right = cuda::join_nodes<Count / 2>(op, nodes, first + Count / 2, end);
    if (first + Count / 2 < end)
      left = op(left, right);
    return left;
  }
}

// One warp calls, with the root of its block's tile in lane 0.
template <class Problem, class T>
__device__ void climb_tree(ReduceLaunch<Problem> const& launch, T root) {
  using Launch = ReduceLaunch<Problem>;
  T* level = launch.nodes;
  unsigned* arrivals = launch.arrivals;
  Index node = blockIdx.x;
  for (Index width = gridDim.x; width > 1;) {
    Index const parent = node / Launch::siblings;
    Range const family = piece(parent, Launch::siblings, width);
    auto const count = static_cast<int>(family.size());
    bool is_last = false;
    if (lane_id() == 0) {
      level[node] = root;
      fence_device();
      is_last = fetch_increment(arrivals + parent, count - 1) == count - 1U;
      if (is_last)
        fence_device();
    }
    if (!any_in_warp(is_last))
      return;
    sync_warp();

    constexpr int each = Launch::nodes_per_lane;
    T const own =
        cuda::join_nodes<each>(launch.problem, level + family.begin, lane_id() * each, count);
    root = cuda::join_lanes(launch.problem, own, (count + each - 1) / each);
    level += width;
    width = ceil_div(width, Launch::siblings);
    arrivals += width;
    node = parent;
  }
  if (lane_id() == 0)
    launch.problem.finish(root);
}

template <class Problem>
__global__ void __launch_bounds__(reduce_threads)
    reduce_tiles(SCANSION_DETAIL_GRID_CONSTANT ReduceLaunch<Problem> const launch) {
  using T = typename Problem::value_type;
  __shared__ RawArray<T, warp_size> roots;

  Range const tile = piece(blockIdx.x, launch.tile_size, launch.problem.size);
  auto const length = static_cast<int>(tile.size());
#pragma unroll 1
  for (int batch = warp_id(); batch * launch.batch_size < length; batch += reduce_warps) {
    int const first = batch * launch.batch_size;
    T const root = cuda::reduce_rows<ReduceLaunch<Problem>::rows>(
        launch.problem, tile.begin + first, lesser(launch.batch_size, length - first));
    if (lane_id() == 0)
      roots[batch] = root;
  }
  sync_block();
  if (warp_id() == 0) {
    int const batches = (length + launch.batch_size - 1) / launch.batch_size;
    cuda::climb_tree(
        launch, cuda::join_lanes(launch.problem, roots[lesser(lane_id(), batches - 1)], batches));
  }
}

template <class Problem>
void reduce(Label const& label, Context<Kokkos::Cuda> const& context, Problem const& problem) {
  using Launch = ReduceLaunch<Problem>;
  using T = typename Launch::T;
  bool const fills_gpu = problem.size >= tuning::min_reducing_threads * Launch::rows;
  int const batch_size = warp_size * (fills_gpu ? Launch::rows : 1);
  int tile_size = reduce_warps * batch_size;
  while (tile_size < warp_size * batch_size && problem.size > tile_size * tuning::max_reduce_tiles)
    tile_size *= 2;
  Index const tiles = ceil_div(problem.size, tile_size);

  // Each level has at most half the nodes of the one below.
  Scratch const nodes = take_scratch<CarryScratch>(context, 2 * tiles * sizeof(T));
  Scratch const arrivals = take_zeroed_scratch<ArrivalScratch>(
      context, 2 * ceil_div(tiles, Launch::siblings) * sizeof(unsigned));
  cuda::launch(
      label / "reduce_tiles", context.exec, reduce_tiles<Problem>, {tiles, reduce_threads},
      untracked([&] {
        return Launch{problem, batch_size, tile_size, nodes.as<T>(), arrivals.as<unsigned>()};
      }));
}

} // namespace scansion::detail::cuda
