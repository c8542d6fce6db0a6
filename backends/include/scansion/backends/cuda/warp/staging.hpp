// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Coalesced moves of a warp's elements between global and shared memory.

#include <scansion/backends/cuda/intrinsics.hpp>
#include <scansion/backends/cuda/warp/shifted_staging.hpp>

#include <cstdint>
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

// Where the stage starts within a line of shared memory: where the input's first pack does within
// its own. Copies between different places of a line are slower.
template <class Problem>
__host__ __device__ int stage_offset(Problem const& problem) {
  auto const address = reinterpret_cast<std::uintptr_t>(
      dense_data<typename Problem::value_type const>(problem.source));
  return static_cast<int>((address + pack_bytes - 1) % line_bytes / pack_bytes * pack_bytes);
}

// Starts to bring `count` elements from `first` on into `stage`.
template <class Problem, class T>
__device__ void start_loading(Problem const& problem, Index first, int count, T* stage) {
  T const* const dense = dense_data<T const>(problem.source);
  if (needs_shift(dense, count))
    return start_shifted(dense + first, count, stage);
  int const packed = packed_elements(dense, count);
  if (packed > 0)
    start_copying(dense + first, packed * static_cast<int>(sizeof(T)) / pack_bytes, stage);
  SCANSION_DETAIL_UNROLL(8)
  for (int i = packed + lane_id(); i < count; i += warp_size)
    stage[i] = problem.load(first + i);
}

// Afterwards the warp sees its elements in `stage`.
template <class Problem, class T>
__device__ void finish_loading(Problem const& problem, Index first, int count, T* stage) {
  if (T const* const dense = dense_data<T const>(problem.source); needs_shift(dense, count))
    finish_shifted(dense + first, count, stage);
  else
    finish_copying();
}

// Has L2 fetch the `count` elements from `first` on, if there are that many.
template <class Problem>
__device__ void prefetch_l2(Problem const& problem, Index first, int count) {
  auto const* const dense = dense_data<typename Problem::value_type const>(problem.source);
  if (dense != nullptr && first + count <= problem.size && lane_id() == 0) {
    Packing const packing(dense + first, count);
    prefetch_packs(packing.first_pack(dense + first), packing.packs);
  }
}

template <class Problem, class T>
__device__ void store_results(Problem const& problem, Index first, int count, T const* stage) {
  T* const dense = dense_data<T>(problem.sink);
  sync_warp();
  if (needs_shift(dense, count))
    return store_shifted(stage, count, dense + first);
  int const packed = packed_elements(dense, count);
  int const packs = packed * static_cast<int>(sizeof(T)) / pack_bytes;
  SCANSION_DETAIL_UNROLL(4)
  for (int p = lane_id(); p < packs; p += warp_size)
    store_streaming(reinterpret_cast<uint4*>(dense + first) + p,
                    reinterpret_cast<uint4 const*>(stage)[p]);
  SCANSION_DETAIL_UNROLL(4)
  for (int i = packed + lane_id(); i < count; i += warp_size)
    problem.store(first + i, stage[i]);
}

} // namespace scansion::detail::cuda
