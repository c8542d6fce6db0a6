// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The Groups of a GPU: lanes of one warp, and a whole block.
//
// In a Kokkos team, threadIdx.x is the vector lane and threadIdx.y the rank.

#include <scansion/backends/common/teams/nested_range.hpp>
#include <scansion/backends/cuda/block/rake.hpp>
#include <scansion/backends/cuda/block/scan.hpp>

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

  template <Receivers, class T, class Op>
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

// Static shared memory lies apart from a team's scratch. Which warp owns a slot depends on how the
// block is cut, so each way has its own.
enum class Cut { Warps, Parts };

template <class C, Cut = Cut::Warps>
__device__ Slots<C>& team_slots() {
  static_assert(sizeof(C::value) <= 512, "On CUDA, a team's values may have up to 512 bytes.");
  __shared__ Slots<C> slots;
  return slots;
}

template <class T>
__device__ Rake<T>& team_rake() {
  __shared__ Rake<T> rake;
  return rake;
}

class BlockGroup {
public:
  static constexpr int batch = 1;

  // A member is a Kokkos thread with all its vector lanes, or else one lane.
  __device__ explicit BlockGroup(bool of_lanes)
      : me_(thread(), static_cast<int>(blockDim.x * blockDim.y),
            of_lanes ? 1 : static_cast<int>(blockDim.x)),
        rank_(of_lanes ? thread() : static_cast<int>(threadIdx.y)),
        size_(of_lanes ? me_.threads : static_cast<int>(blockDim.y)) {}

  // The mask tells the compiler that a rank is small.
  __device__ int rank() const { return rank_ & (max_block_threads - 1); }
  __device__ int size() const { return size_; }

  template <class C, class Op>
  __device__ Folds<C> scan(C const& own, int count, Op const& op) const {
    if constexpr (is_sum_of_numbers<C, Op>) {
      // Only a member's last lane adds its value, and the others add zero. So the scan can go lane
      // by lane, and every shuffle's distance is a constant.
      C const given{gives_value(count) ? own.value : zero<decltype(C::value)>()};
      Folds<C> folds = sum_block(thread(), me_.threads, static_cast<int>(blockDim.x), given,
                                 team_slots<C, Cut::Parts>());
      // The total is grouped in another way, and must still equal the last result.
      bool const takes_total = !is_integer<decltype(C::value)> && rank() == count - 1;
      folds.inclusive = takes_total ? folds.total : detail::join(op, folds.before.carry, own);
      return folds;
    } else {
      int const busy = count * me_.lanes.stride;
      return widen(scan_lanes(me_.lanes, own, me_.share_of(busy), op), busy, op);
    }
  }

  template <Receivers Who, class T, class Op>
  __device__ T reduce(T const& value, int count, Op const& op) const {
    if constexpr (can_rake<T, Op>) {
      T const given = gives_value(count) ? value : neutral<T, Op>();
      // Where all members receive the total, a second path costs more than it saves.
      if (Who == Receivers::First && me_.lanes.stride == 1 && Rake<T>::is_regular(me_.threads))
        return rake<Who, true>(given, op);
      return rake<Who, false>(given, op);
    } else {
      return scan(Carry<T, false>{value}, count, op).total.value;
    }
  }

  template <class T>
  __device__ T next_flagged(bool flag, T const& value, T otherwise) const {
    auto& offers = team_slots<Carry<T, true>>(); // of each warp's first flagged lane
    unsigned const flagged = me_.lanes.ballot(flag);
    if (me_.lanes.lane == greater(lowest_bit(flagged), 0))
      offers[me_.warp] = {value, flag};
    sync_block();
    for (int warp = (me_.threads - 1) / warp_size; warp > me_.warp; --warp)
      if (offers[warp].restarts)
        otherwise = offers[warp].value;
    sync_block();
    return lowest_of(me_.lanes, flagged & me_.lanes.above(), value, otherwise);
  }

  __device__ Folds<Carry<int, false>> tally(int flag) const {
    return widen(count_lanes(me_.lanes, flag != 0), me_.threads, Add{});
  }

  template <class Body>
  __device__ void once(Body const& body) const {
    body();
  }

private:
  static constexpr int max_block_threads = 1024;

  __device__ static int thread() {
    return static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
  }

  // Whether this is the last lane of one of the first `count` members. With &&, nvcc would branch.
  __device__ bool gives_value(int count) const {
    return (me_.lanes.ends_member() ? rank() : count) < count;
  }

  template <Receivers Who, bool Regular, class T, class Op>
  __device__ T rake(T value, Op const& op) const {
    Rake<T>& shared = team_rake<T>();
    int const runs = shared.template fill<Regular>(thread(), me_.threads, value, op);
    if (me_.warp == 0) {
      value = shared.template fold<Regular>(me_.lanes.lane, runs, op);
      if (Who == Receivers::All && me_.lanes.lane == 0)
        shared.total = value;
      // For the member's other vector lanes.
      if (Who == Receivers::First && !Regular && me_.lanes.stride > 1)
        value = me_.lanes.show(value).at(0);
    }
    sync_block();
    return Who == Receivers::All ? shared.total : value;
  }

  template <class C, class Op>
  __device__ Folds<C> widen(Folds<C> const& in_warp, int busy, Op const& op) const {
    return scan_warps(me_, in_warp, busy, op, team_slots<C>());
  }

  BlockThread me_;
  int rank_;
  int size_;
};

struct TeamGroup : BlockGroup {
  template <class Member>
  __device__ explicit TeamGroup(Member const& /*member*/) : BlockGroup(false) {}
};

// Afterwards the callers see each other's writes.
template <class Nested, class Work>
__device__ typename Work::result_type nested(Nested const& range, Work const& work) {
  constexpr Level level = NestedTraits<Nested>::level;
  if constexpr (level == Level::ThreadVector) {
    LaneGroup<Lanes> const group{Lanes(hardware_lane(), static_cast<int>(blockDim.x))};
    auto const result = work(group, bounds_of(range));
    sync_warp(group.lanes.mask);
    return result;
  } else {
    auto const result = work(BlockGroup(level == Level::TeamVector), bounds_of(range));
    sync_block();
    return result;
  }
}

} // namespace scansion::detail::cuda
