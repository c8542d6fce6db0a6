// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The instructions that move aligned packs.

#include <scansion/backends/common/memory/span.hpp>
#include <scansion/backends/cuda/warp/lanes.hpp>

#include <cuda_pipeline_primitives.h>

namespace scansion::detail::cuda {

// A warp calls. From Ampere on, packs go straight to shared memory, so a whole tile is in flight at
// no cost in registers.
__device__ inline void start_copying(void const* global, int packs, void* shared) {
  SCANSION_DETAIL_UNROLL(4)
  for (int p = lane_id(); p < packs; p += warp_size)
    __pipeline_memcpy_async(static_cast<uint4*>(shared) + p, static_cast<uint4 const*>(global) + p,
                            pack_bytes);
}

// Afterwards the warp sees all that its lanes have copied or stored.
__device__ inline void finish_copying() {
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncwarp();
}

// Into L2, from Hopper on. The smaller caches before it would drop the packs before their use.
__device__ inline void prefetch_packs([[maybe_unused]] void const* global,
                                      [[maybe_unused]] int packs) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900 && CUDART_VERSION >= 12000
  if (packs > 0)
    asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(global),
                 "r"(packs * pack_bytes));
#endif
}

// The scan never reads a result again, so these lines may be the first to leave L2.
__device__ inline void store_streaming(uint4* address, uint4 pack) {
  asm volatile("st.cs.v4.u32 [%0], {%1, %2, %3, %4};" ::"l"(address), "r"(pack.x), "r"(pack.y),
               "r"(pack.z), "r"(pack.w));
}

} // namespace scansion::detail::cuda
