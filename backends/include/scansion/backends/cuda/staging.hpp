// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Coalesced moves of a warp's elements between global and shared memory.

#include <scansion/backends/common/span.hpp>
#include <scansion/backends/cuda/warp.hpp>

#include <cuda_pipeline_primitives.h>

namespace scansion::detail::cuda {

// How many of `count` elements at `address` can move as whole aligned packs.
template <class T>
__device__ int packed_elements(T const* address, int count) {
  constexpr int even_bytes = lesser<int>(pack_bytes, sizeof(T) & (~sizeof(T) + 1));
  constexpr int group = pack_bytes / even_bytes; // the fewest elements that are whole packs
  return is_pack_aligned(address) ? count / group * group : 0;
}

// Starts to bring `count` elements from `first` on into `stage`. Packs go straight to shared memory
// where the GPU can do that, so a whole tile is in flight at no cost in registers.
template <class Problem, class T>
__device__ void start_loading(Problem const& problem, Index first, int count, T* stage) {
  T const* const dense = dense_data<T const>(problem.source);
  int const packed = packed_elements(dense, count);
  int const packs = packed * static_cast<int>(sizeof(T)) / pack_bytes;
#pragma unroll 4
  for (int p = lane_id(); p < packs; p += warp_size)
    __pipeline_memcpy_async(reinterpret_cast<uint4*>(stage) + p,
                            reinterpret_cast<uint4 const*>(dense + first) + p, pack_bytes);
  __pipeline_commit();
#pragma unroll 8
  for (int i = packed + lane_id(); i < count; i += warp_size)
    stage[i] = problem.load(first + i);
}

__device__ inline void finish_loading() {
  __pipeline_wait_prior(0);
  __syncwarp();
}

template <class Problem, class T>
__device__ void store_results(Problem const& problem, Index first, int count, T const* stage) {
  T* const dense = dense_data<T>(problem.sink);
  int const packed = packed_elements(dense, count);
  int const packs = packed * static_cast<int>(sizeof(T)) / pack_bytes;
  __syncwarp();
#pragma unroll 4
  for (int p = lane_id(); p < packs; p += warp_size)
    __stcs(reinterpret_cast<uint4*>(dense + first) + p, reinterpret_cast<uint4 const*>(stage)[p]);
#pragma unroll 4
  for (int i = packed + lane_id(); i < count; i += warp_size)
    problem.store(first + i, stage[i]);
}

} // namespace scansion::detail::cuda
