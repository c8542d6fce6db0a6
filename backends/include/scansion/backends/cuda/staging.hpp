// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Coalesced moves of a warp's elements between global and shared memory.

#include <scansion/backends/common/span.hpp>
#include <scansion/backends/cuda/lanes.hpp>

#include <cuda_pipeline_primitives.h>

#include <numeric>

namespace scansion::detail::cuda {

// The fewest elements that are whole packs.
template <class T>
inline constexpr int whole_packs = pack_bytes / std::gcd(sizeof(T), std::size_t{pack_bytes});

// How many of `count` elements at `address` can move as whole aligned packs.
template <class T>
__device__ int packed_elements(T const* address, int count) {
  return is_pack_aligned(address) ? count - count % whole_packs<T> : 0;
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

// The scan never reads a result again, so these lines may be the first to leave L2.
__device__ inline void store_streaming(uint4* address, uint4 pack) {
  asm volatile("st.cs.v4.u32 [%0], {%1, %2, %3, %4};" ::"l"(address), "r"(pack.x), "r"(pack.y),
               "r"(pack.z), "r"(pack.w));
}

template <class Problem, class T>
__device__ void store_results(Problem const& problem, Index first, int count, T const* stage) {
  T* const dense = dense_data<T>(problem.sink);
  int const packed = packed_elements(dense, count);
  int const packs = packed * static_cast<int>(sizeof(T)) / pack_bytes;
  __syncwarp();
#pragma unroll 4
  for (int p = lane_id(); p < packs; p += warp_size)
    store_streaming(reinterpret_cast<uint4*>(dense + first) + p,
                    reinterpret_cast<uint4 const*>(stage)[p]);
#pragma unroll 4
  for (int i = packed + lane_id(); i < count; i += warp_size)
    problem.store(first + i, stage[i]);
}

} // namespace scansion::detail::cuda
