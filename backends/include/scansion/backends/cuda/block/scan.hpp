// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A scan across a block: warp scans, then the warps' totals through shared memory.
//
// All threads of the block call. The first `busy` of them hold values.

#include <scansion/backends/cuda/warp/scan.hpp>

namespace scansion::detail::cuda {

__device__ inline int warps_for(int threads) {
  return (threads + warp_size - 1) >> log2_warp_size;
}

// A thread's place in its block. A member is `stride` adjacent threads, and the last warp may be
// short: a lane that does not exist never holds up a shuffle.
struct BlockThread {
  Lanes lanes;
  int warp;
  int threads;

  __device__ BlockThread(int thread, int block_size, int stride = 1)
      : lanes(thread & (warp_size - 1), warp_size, stride), warp(thread >> log2_warp_size),
        threads(block_size) {}

  // How many of the block's first `busy` threads lie in this warp.
  __device__ int share_of(int busy) const {
    return lesser(busy - warp * warp_size, int{warp_size});
  }

  // The folds of the block, from those of this warp and the carry of the lower warps.
  template <class C, class Op>
  __device__ Folds<C> widen(Folds<C> const& in_warp, int busy, Op const& op, C const& lower_warps,
                            C const& total) const {
    Folds<C> folds{{lower_warps, warp == 0}, in_warp.inclusive, total};
    if (lanes.lane < share_of(busy)) {
      folds.before.append(op, in_warp.before);
      if (warp > 0)
        folds.inclusive = detail::join(op, lower_warps, in_warp.inclusive);
    }
    return folds;
  }
};

// In shared memory.
template <class C, int Size>
struct alignas(greater<int>(pack_bytes, alignof(C))) WarpTotals : RawArray<C, Size> {
  // Stores each warp's total. Has one barrier.
  __device__ void exchange(BlockThread const& me, C const& inclusive, int busy) {
    if (me.lanes.lane == me.share_of(busy) - 1)
      (*this)[me.warp] = inclusive;
    sync_block();
  }
};

// For a few warps: every thread joins their totals from left to right. Has one barrier; `totals`
// may be reused after the next.
template <class C, class Op, int Warps>
__device__ Folds<C> join_warps(BlockThread const& me, Folds<C> const& in_warp, int busy,
                               Op const& op, WarpTotals<C, Warps>& totals) {
  totals.exchange(me, in_warp.inclusive, busy);
  auto const fold = [&](int warps) {
    C folded = totals[0];
#pragma unroll
    for (int w = 1; w < Warps; ++w)
      if (C const next = totals[w]; w < warps)
        folded = detail::join(op, folded, next);
    return folded;
  };
  return me.widen(in_warp, busy, op, fold(lesser(me.warp, warps_for(busy))), fold(warps_for(busy)));
}

// A slot for each part of a block, and one for the total. Outside the barriers of a call a warp
// writes its own slots alone, so the next call may follow at once.
template <class C>
struct Slots : WarpTotals<C, warp_size + 1> {
  // Between two barriers, the first warp turns the carries of the parts into what precedes each.
  template <class Op>
  __device__ void scan(BlockThread const& me, int parts, Op const& op, int span) {
    if (me.warp != 0)
      return;
    int const lane = me.lanes.lane;
    C const up_to = scan_lanes(Lanes(lane, warp_size), (*this)[lane], parts, op, span).inclusive;
    sync_warp();
    if (lane < parts)
      (*this)[lane + 1 < parts ? lane + 1 : warp_size] = up_to;
  }

  __device__ C& total() { return (*this)[warp_size]; }
};

// For any number of warps. Has two barriers.
template <class C, class Op>
__device__ Folds<C> scan_warps(BlockThread const& me, Folds<C> const& in_warp, int busy,
                               Op const& op, Slots<C>& slots) {
  slots.exchange(me, in_warp.inclusive, busy);
  slots.scan(me, warps_for(busy), op, 1 << scan_steps(warps_for(busy)));
  sync_block();
  Folds<C> const folds = me.widen(in_warp, busy, op, slots[me.warp], slots.total());
  sync_warp();
  return folds;
}

// A sum of numbers, one in every thread. Shuffles limit its speed, so the block is cut into
// the shortest parts that one warp can still scan: up to 256 threads, a warp makes three shuffles.
// A part holds whole Kokkos threads, so that their vector lanes round alike. Has two barriers.
template <class C>
__device__ Folds<C> sum_block(int thread, int threads, int vector_length, C const& own,
                              Slots<C>& slots) {
  BlockThread const me(thread, threads);
  int const part_bits = scan_steps(greater(warps_for(threads), vector_length));
  int const part = thread >> part_bits;
  C const in_part{sum_below(me.lanes, own.value, 1 << part_bits)};
  if (thread == lesser((part + 1) << part_bits, threads) - 1)
    slots[part] = detail::join(Add{}, in_part, own);
  sync_block();
  slots.scan(me, ((threads - 1) >> part_bits) + 1, Add{}, warp_size);
  sync_block();
  C const before = part == 0 ? in_part : detail::join(Add{}, slots[part], in_part);
  Folds<C> const folds{{before, false}, detail::join(Add{}, before, own), slots.total()};
  sync_warp();
  return folds;
}

} // namespace scansion::detail::cuda
