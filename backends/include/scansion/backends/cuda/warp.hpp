// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Shuffles and a scan across one warp, for any trivially copyable type.

#include <scansion/backends/common/index.hpp>

#include <cstring>

namespace scansion::detail::cuda {

inline constexpr int warp_size = 32;
inline constexpr unsigned all_lanes = ~0U;

__device__ inline int lane_id() {
  return static_cast<int>(threadIdx.x % warp_size);
}

__device__ inline int warp_id() {
  return static_cast<int>(threadIdx.x / warp_size);
}

// A value as the 32-bit words that shuffles and atomic accesses move.
template <class T>
struct Words {
  static constexpr int size = (sizeof(T) + 3) / 4;
  unsigned words[size] = {};

  Words() = default;
  __device__ explicit Words(T const& value) { memcpy(words, &value, sizeof(T)); }
  __device__ void copy_to(T& value) const { memcpy(static_cast<void*>(&value), words, sizeof(T)); }
};

// The value of the lane `distance` below; the lowest lanes keep their own.
template <class T>
__device__ T shuffle_up(T value, int distance) {
  Words<T> parts(value);
#pragma unroll
  for (unsigned& word : parts.words)
    word = __shfl_up_sync(all_lanes, word, distance);
  parts.copy_to(value);
  return value;
}

// An inclusive scan over the first `count` lanes. All lanes call; `join` never sees the others.
template <class T, class Join>
__device__ T warp_inclusive_scan(T value, int count, Join const& join) {
  int const lane = lane_id();
#pragma unroll
  for (int distance = 1; distance < warp_size; distance *= 2) {
    T const left = shuffle_up(value, distance);
    if (distance <= lane && lane < count)
      value = join(left, value);
  }
  return value;
}

} // namespace scansion::detail::cuda
