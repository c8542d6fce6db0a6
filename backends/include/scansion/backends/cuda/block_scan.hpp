// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A scan across a block: warp scans, then the warps' totals through shared memory.

#include <scansion/backends/common/span.hpp>
#include <scansion/backends/cuda/warp.hpp>

namespace scansion::detail::cuda {

// The fold of a list that may be empty. Operators have no identity to stand for that.
template <class T>
struct Prefix {
  T value; // arbitrary while `empty`
  bool empty = true;

  template <class Join>
  __device__ void append(T const& next, Join const& join) {
    value = empty ? next : join(value, next);
    empty = false;
  }
};

// The fold of the values of all lower threads. All threads call, and the first `count` take part.
// Holds one barrier; `warp_totals` may be reused after the next.
template <class T, int Warps, class Join>
__device__ Prefix<T> block_exclusive_scan(T const& value, int count, Join const& join,
                                          RawArray<T, Warps>& warp_totals) {
  T const inclusive = warp_inclusive_scan(value, count - warp_id() * warp_size, join);
  T const lanes_below = shuffle_up(inclusive, 1);
  if (lane_id() == warp_size - 1)
    warp_totals[warp_id()] = inclusive;
  __syncthreads();

  Prefix<T> prefix{value};
  if (static_cast<int>(threadIdx.x) < count) {
    for (int warp = 0; warp < warp_id(); ++warp)
      prefix.append(warp_totals[warp], join);
    if (lane_id() > 0)
      prefix.append(lanes_below, join);
  }
  return prefix;
}

} // namespace scansion::detail::cuda
