// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The Groups of a GPU: lanes of one warp, and a whole block.
//
// In a Kokkos team, threadIdx.x is the vector lane and threadIdx.y the rank.

#include <scansion/backends/common/nested_range.hpp>
#include <scansion/backends/cuda/block_scan.hpp>

namespace scansion::detail::cuda {

// Members are single lanes, and nothing here waits for a lane outside the group.
template <class AnyLanes>
struct LaneGroup {
  static constexpr int batch = 1;

  AnyLanes lanes;

  __device__ int rank() const { return lanes.lane; }
  __device__ int size() const { return lanes.width; }

  template <class C, class Op>
  __device__ Folds<C> scan(C const& own, int count, Op const& op) const {
    return scan_lanes(lanes, own, count, op);
  }

  template <class T, class Op>
  __device__ T reduce(T const& value, int count, Op const& op) const {
    return reduce_lanes(lanes, value, count, op);
  }

  template <class T>
  __device__ T next_flagged(bool flag, T const& value, T const& otherwise) const {
    return lowest_of(lanes, lanes.ballot(flag) & lanes.above(), value, otherwise);
  }

  __device__ Folds<Carry<int, false>> tally(int flag) const {
    return count_lanes(lanes, flag != 0);
  }

  template <class Body>
  __device__ void once(Body const& body) const {
    body();
  }
};

// One value for each warp, in static shared memory, which lies apart from a team's scratch.
template <class C>
__device__ WarpTotals<C>& warp_slots() {
  static_assert(sizeof(C::value) <= 512, "On CUDA, a team's values may have up to 512 bytes.");
  __shared__ WarpTotals<C> slots;
  return slots;
}

// Each call ends in a barrier, so that the next may reuse the slots.
class BlockGroup {
public:
  static constexpr int batch = 1;

  // A member is a Kokkos thread with all its vector lanes, or else one lane.
  __device__ explicit BlockGroup(bool of_lanes)
      : me_(thread(), static_cast<int>(blockDim.x * blockDim.y),
            of_lanes ? 1 : static_cast<int>(blockDim.x)),
        rank_(of_lanes ? thread() : static_cast<int>(threadIdx.y)),
        size_(of_lanes ? me_.threads : static_cast<int>(blockDim.y)) {}

  __device__ int rank() const { return rank_; }
  __device__ int size() const { return size_; }

  template <class C, class Op>
  __device__ Folds<C> scan(C const& own, int count, Op const& op) const {
    int const busy = count * me_.lanes.stride;
    return widen(scan_lanes(me_.lanes, own, me_.share_of(busy), op), busy, op);
  }

  template <class T, class Op>
  __device__ T reduce(T const& value, int count, Op const& op) const {
    using C = Carry<T, false>;
    if constexpr (has_redux<T, Op>) {
      C const in_warp{redux<Op>(value, rank_ < count && me_.lanes.leads_member())};
      return widen(Folds<C>{{}, in_warp, in_warp}, count * me_.lanes.stride, op).total.value;
    } else {
      return scan(C{value}, count, op).total.value;
    }
  }

  template <class T>
  __device__ T next_flagged(bool flag, T const& value, T otherwise) const {
    auto& offers = warp_slots<Carry<T, true>>(); // of each warp's first flagged lane
    unsigned const flagged = me_.lanes.ballot(flag);
    if (me_.lanes.lane == greater(__ffs(static_cast<int>(flagged)) - 1, 0))
      offers[me_.warp] = {value, flag};
    __syncthreads();
    for (int warp = (me_.threads - 1) / warp_size; warp > me_.warp; --warp)
      if (offers[warp].restarts)
        otherwise = offers[warp].value;
    __syncthreads();
    return lowest_of(me_.lanes, flagged & me_.lanes.above(), value, otherwise);
  }

  __device__ Folds<Carry<int, false>> tally(int flag) const {
    return widen(count_lanes(me_.lanes, flag != 0), me_.threads, Sum{});
  }

  template <class Body>
  __device__ void once(Body const& body) const {
    body();
  }

private:
  __device__ static int thread() {
    return static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
  }

  template <class C, class Op>
  __device__ Folds<C> widen(Folds<C> const& in_warp, int busy, Op const& op) const {
    Folds<C> const folds = join_warps(me_, in_warp, busy, op, warp_slots<C>());
    __syncthreads();
    return folds;
  }

  BlockThread me_;
  int rank_;
  int size_;
};

struct Team : BlockGroup {
  template <class Member>
  __device__ explicit Team(Member const& /*member*/) : BlockGroup(false) {}
};

// Afterwards the callers see each other's writes.
template <class Nested, class Work>
__device__ typename Work::result_type nested(Nested const& range, Work const& work) {
  constexpr Level level = NestedTraits<Nested>::level;
  if constexpr (level == Level::ThreadVector) {
    LaneGroup<Lanes> const group{Lanes(hardware_lane(), static_cast<int>(blockDim.x))};
    auto const result = work(group, bounds_of(range));
    __syncwarp(group.lanes.mask);
    return result;
  } else {
    auto const result = work(BlockGroup(level == Level::TeamVector), bounds_of(range));
    __syncthreads();
    return result;
  }
}

} // namespace scansion::detail::cuda
