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

// Widens the folds of each warp to the block, of which the first `busy` threads hold values. All
// threads call. Holds one barrier; `totals` may be reused after the next.
template <class C, class Op>
__device__ Folds<C> join_warps(BlockThread const& me, Folds<C> const& in_warp, int busy,
                               Op const& op, C* totals) {
  int const lane = me.lanes.lane;
  int const busy_warps = (busy + warp_size - 1) >> 5;
  if (lane == me.share_of(busy) - 1)
    totals[me.warp] = in_warp.inclusive;
  __syncthreads();

  using T = decltype(C::value);
  Prefix<C> lower_warps{in_warp.inclusive, me.warp == 0};
  C total = totals[0];
  bool by_redux = false;
  if constexpr (!C::segmented && has_redux<T, Op>) {
    by_redux = me.threads % warp_size == 0;
    if (by_redux) {
      T const value = totals[lane < busy_warps ? lane : 0].value;
      lower_warps.carry.value = redux<Op>(value, lane < me.warp);
      total.value = redux<Op>(value, lane < busy_warps);
    }
  }
  if (!by_redux) {
    int warp = 1;
    for (; warp < lesser(me.warp, busy_warps); ++warp)
      total = join(op, total, totals[warp]);
    lower_warps.carry = total;
    for (; warp < busy_warps; ++warp)
      total = join(op, total, totals[warp]);
  }

  Folds<C> folds{lower_warps, in_warp.inclusive, total};
  if (lane < me.share_of(busy)) {
    folds.before.append(op, in_warp.before);
    if (!lower_warps.empty)
      folds.inclusive = join(op, lower_warps.carry, in_warp.inclusive);
  }
  return folds;
}

template <class C, class Op>
__device__ Folds<C> scan_block(BlockThread const& me, C const& own, int busy, Op const& op,
                               C* totals) {
  return join_warps(me, scan_lanes(me.lanes, own, me.share_of(busy), op), busy, op, totals);
}

} // namespace scansion::detail::cuda
