// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A scan across a block: warp scans, then the warps' totals through shared memory.

#include <scansion/backends/cuda/warp_scan.hpp>

namespace scansion::detail::cuda {

// A thread's place in its block. A member is `stride` adjacent threads, and the last warp may be
// short: a lane that does not exist never holds up a shuffle.
struct BlockThread {
  Lanes lanes;
  int warp;
  int threads;

  __device__ BlockThread(int thread, int block_size, int stride = 1)
      : lanes(thread & (warp_size - 1), warp_size, stride), warp(thread >> 5), threads(block_size) {
  }

  // How many of the block's first `busy` threads lie in this warp.
  __device__ int share_of(int busy) const {
    return lesser(busy - warp * warp_size, int{warp_size});
  }
};

// The carry of each warp of a block, in shared memory.
template <class C, int Warps = warp_size>
class WarpTotals {
public:
  __device__ C& operator[](int warp) { return chunks_[warp / chunk].carries[warp % chunk]; }

  // The first `count` from left to right; arbitrary for none.
  template <class Op>
  __device__ C fold(int count, Op const& op) {
    Chunk loaded = chunks_[0];
    C folded = loaded.carries[0];
    append<1>(folded, loaded, count, op);
#pragma unroll 1
    for (int first = chunk; first < lesser(count, Warps); first += chunk) {
      loaded = chunks_[first / chunk];
      append<0>(folded, loaded, count - first, op);
    }
    return folded;
  }

private:
  // The number of warps is known only at run time, so they are read in wide loads of a fixed size.
  static constexpr int chunk = lesser(Warps, sizeof(C) <= 8 ? 8 : sizeof(C) <= 16 ? 4 : 1);

  struct alignas(greater<int>(pack_bytes, alignof(C))) Chunk {
    C carries[chunk];
  };

  template <int First, class Op>
  __device__ static void append(C& folded, Chunk const& loaded, int count, Op const& op) {
#pragma unroll
    for (int k = First; k < chunk; ++k)
      if (k < count)
        folded = join(op, folded, loaded.carries[k]);
  }

  RawArray<Chunk, Warps / chunk> chunks_;
};

// Widens the folds of each warp to the block, of which the first `busy` threads hold values. All
// threads call. Holds one barrier; `totals` may be reused after the next.
template <class C, class Op, int Warps>
__device__ Folds<C> join_warps(BlockThread const& me, Folds<C> const& in_warp, int busy,
                               Op const& op, WarpTotals<C, Warps>& totals) {
  int const lane = me.lanes.lane;
  int const busy_warps = (busy + warp_size - 1) >> 5;
  if (lane == me.share_of(busy) - 1)
    totals[me.warp] = in_warp.inclusive;
  __syncthreads();

  auto const fold = [&](int warps) {
    if constexpr (!C::segmented && has_redux<decltype(C::value), Op>) {
      if (me.threads % warp_size == 0)
        return C{redux<Op>(totals[lane % Warps].value, lane < warps)};
    }
    return totals.fold(warps, op);
  };
  Prefix<C> const lower_warps{fold(lesser(me.warp, busy_warps)), me.warp == 0};
  C const total = fold(busy_warps);

  Folds<C> folds{lower_warps, in_warp.inclusive, total};
  if (lane < me.share_of(busy)) {
    folds.before.append(op, in_warp.before);
    if (!lower_warps.empty)
      folds.inclusive = join(op, lower_warps.carry, in_warp.inclusive);
  }
  return folds;
}

template <class C, class Op, int Warps>
__device__ Folds<C> scan_block(BlockThread const& me, C const& own, int busy, Op const& op,
                               WarpTotals<C, Warps>& totals) {
  return join_warps(me, scan_lanes(me.lanes, own, me.share_of(busy), op), busy, op, totals);
}

} // namespace scansion::detail::cuda
