// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The library's PTX and CUDA intrinsics, under plain names. The only others are three in
// kokkos/versions.hpp, which stand in for the bit functions of Kokkos 4.1.

#include <scansion/backends/common/memory/span.hpp>
#include <scansion/backends/common/support/identities.hpp>

#include <cuda_pipeline_primitives.h>

// Without this, each thread copies the arguments as soon as a functor indexes an array of its own.
#if defined(__NVCC__) && CUDART_VERSION >= 11070
#define SCANSION_DETAIL_GRID_CONSTANT __grid_constant__
#else
#define SCANSION_DETAIL_GRID_CONSTANT
#endif

namespace scansion::detail::cuda {

// Where a thread is.

inline constexpr int log2_warp_size = 5;
inline constexpr int warp_size = 1 << log2_warp_size; // lanes
inline constexpr unsigned all_lanes = ~0U;

// For blocks of one dimension.
__device__ inline int lane_id() {
  return static_cast<int>(threadIdx.x % warp_size);
}

__device__ inline int warp_id() {
  return static_cast<int>(threadIdx.x / warp_size);
}

// For blocks of any shape.
__device__ inline int hardware_lane() {
  int lane;
  asm("mov.s32 %0, %%laneid;" : "=r"(lane));
  return lane & (warp_size - 1);
}

// Bits.

inline constexpr int bits_per_word = 32;

__device__ __forceinline__ int count_bits(unsigned word) {
  return __popc(word);
}

// The position of the lowest set bit, or -1.
__device__ __forceinline__ int lowest_bit(unsigned word) {
  return __ffs(static_cast<int>(word)) - 1;
}

// One more than the position of the highest set bit, or 0.
__device__ __forceinline__ int bit_length(unsigned word) {
  return bits_per_word - __clz(static_cast<int>(word));
}

// The low word of (high, low) >> shift % bits_per_word.
__device__ __forceinline__ unsigned funnel_shift_right(unsigned low, unsigned high,
                                                       unsigned shift) {
  return __funnelshift_r(low, high, shift);
}

// if (wanted) sum += term. Left to itself, the compiler selects between `term` and zero and then
// adds, which is twice the work.
template <class Int32>
__device__ __forceinline__ void add_if(bool wanted, Int32 term, Int32& sum) {
  asm("{ .reg .pred p; setp.ne.s32 p, %2, 0; @p add.s32 %0, %0, %1; }"
      : "+r"(sum)
      : "r"(term), "r"(int{wanted}));
}

// Barriers and votes. All lanes of `mask`, or all threads of the block, call.

__device__ __forceinline__ void sync_warp(unsigned mask = all_lanes) {
  __syncwarp(mask);
}

__device__ __forceinline__ void sync_block() {
  __syncthreads();
}

// The whole GPU sees this thread's accesses before the fence ahead of those after it.
__device__ __forceinline__ void fence_device() {
  __threadfence();
}

// Also a barrier.
__device__ __forceinline__ bool any_in_block(bool flag) {
  return __syncthreads_or(flag) != 0;
}

__device__ __forceinline__ bool any_in_warp(bool flag) {
  return __any_sync(all_lanes, flag) != 0;
}

__device__ __forceinline__ bool all_in_warp(bool flag) {
  return __all_sync(all_lanes, flag) != 0;
}

// Bit k is the flag of the warp's lane k.
__device__ __forceinline__ unsigned warp_ballot(unsigned mask, bool flag) {
  return __ballot_sync(mask, flag);
}

__device__ __forceinline__ void sleep_ns(unsigned nanoseconds) {
  __nanosleep(nanoseconds);
}

// Programmatic dependent launch, from Hopper on: see Start::Early in launch.hpp.

// Afterwards all earlier work of the stream has ended, and its writes can be seen.
__device__ __forceinline__ void wait_for_earlier_kernels() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

// Once all blocks have called this, a next kernel that was launched early takes the room that this
// one leaves, and waits there.
__device__ __forceinline__ void let_next_kernel_start() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

// Shuffles within groups of `width` lanes: the word of the lane `distance` below this one, of the
// lane whose number differs in `bits`, and of the lane `source`.

__device__ __forceinline__ unsigned shuffle_up(unsigned mask, unsigned word, int distance,
                                               int width) {
  return __shfl_up_sync(mask, word, distance, width);
}

template <class Word>
__device__ __forceinline__ Word shuffle_xor(unsigned mask, Word word, int bits,
                                            int width = warp_size) {
  return __shfl_xor_sync(mask, word, bits, width);
}

__device__ __forceinline__ unsigned shuffle_from(unsigned mask, unsigned word, int source,
                                                 int width) {
  return __shfl_sync(mask, word, source, width);
}

// Whether one instruction reduces a whole warp of these.
template <class T, class Op>
inline constexpr bool has_redux =
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
    is_integer<T> && sizeof(T) <= 4 &&
    computes<Op, Operation::Sum, Operation::Min, Operation::Max, Operation::BitAnd,
             Operation::BitOr, Operation::BitXor>;
#else
    false;
#endif

template <class Op, class T>
__device__ T redux([[maybe_unused]] T value, [[maybe_unused]] bool has_value) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  using Word =
      std::conditional_t<std::is_signed_v<T> && computes<Op, Operation::Min, Operation::Max>, int,
                         unsigned>;
  auto const word = static_cast<Word>(has_value ? value : identity_of<Op, T>());
  if constexpr (is_sum<Op>)
    value = static_cast<T>(__reduce_add_sync(all_lanes, word));
  else if constexpr (computes<Op, Operation::Min>)
    value = static_cast<T>(__reduce_min_sync(all_lanes, word));
  else if constexpr (computes<Op, Operation::Max>)
    value = static_cast<T>(__reduce_max_sync(all_lanes, word));
  else if constexpr (computes<Op, Operation::BitAnd>)
    value = static_cast<T>(__reduce_and_sync(all_lanes, word));
  else if constexpr (computes<Op, Operation::BitOr>)
    value = static_cast<T>(__reduce_or_sync(all_lanes, word));
  else
    value = static_cast<T>(__reduce_xor_sync(all_lanes, word));
#endif
  return value;
}

// Atomics. Each returns the old value.

template <class Word>
__device__ __forceinline__ Word fetch_add(Word* word, Word term) {
  return atomicAdd(word, term);
}

__device__ __forceinline__ unsigned fetch_or(unsigned* word, unsigned bits) {
  return atomicOr(word, bits);
}

__device__ __forceinline__ unsigned fetch_min(unsigned* word, unsigned value) {
  return atomicMin(word, value);
}

__device__ __forceinline__ int fetch_max(int* word, int value) {
  return atomicMax(word, value);
}

// Counts up to `last`, and then starts again from 0.
__device__ __forceinline__ unsigned fetch_increment(unsigned* word, unsigned last) {
  return atomicInc(word, last);
}

// Relaxed accesses to memory that other blocks of this GPU use at the same time.

__device__ __forceinline__ int load_relaxed(int* word) {
  int value;
  asm volatile("ld.relaxed.gpu.s32 %0, [%1];" : "=r"(value) : "l"(word));
  return value;
}

__device__ __forceinline__ void store_relaxed(int* word, int value) {
  asm volatile("st.relaxed.gpu.s32 [%0], %1;" ::"l"(word), "r"(value) : "memory");
}

__device__ __forceinline__ unsigned long long load_relaxed(unsigned long long const* word) {
  unsigned long long value;
  asm volatile("ld.relaxed.gpu.u64 %0, [%1];" : "=l"(value) : "l"(word) : "memory");
  return value;
}

__device__ __forceinline__ void store_relaxed(unsigned long long* word, unsigned long long value) {
  asm volatile("st.relaxed.gpu.u64 [%0], %1;" ::"l"(word), "l"(value) : "memory");
}

// Two words at a multiple of 16 bytes. Each is atomic, but the pair is not.
__device__ __forceinline__ void load_pair_relaxed(unsigned long long const* words,
                                                  unsigned long long& first,
                                                  unsigned long long& second) {
  asm volatile("ld.relaxed.gpu.v2.u64 {%0, %1}, [%2];"
               : "=l"(first), "=l"(second)
               : "l"(words)
               : "memory");
}

__device__ __forceinline__ void
store_pair_relaxed(unsigned long long* words, unsigned long long first, unsigned long long second) {
  asm volatile("st.relaxed.gpu.v2.u64 [%0], {%1, %2};" ::"l"(words), "l"(first), "l"(second)
               : "memory");
}

// Moves of aligned packs.

inline constexpr int line_bytes = 128; // of the caches, and across the banks of shared memory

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
