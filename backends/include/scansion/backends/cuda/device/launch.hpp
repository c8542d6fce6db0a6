// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Raw kernel launches on the stream of a Kokkos instance.

#include <scansion/backends/common/memory/context.hpp>
#include <scansion/backends/common/support/refuse.hpp>

#include <cuda_runtime.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace scansion::detail::cuda {

inline void check(Label const& label, cudaError_t status) {
  if (status != cudaSuccess)
    throw std::runtime_error(label.text() + ": " + cudaGetErrorString(status));
}

// The most that a kernel's arguments may take. Kokkos, too, passes more than 4 kB only under nvcc.
inline constexpr std::size_t max_argument_bytes =
#if defined(__NVCC__) && CUDART_VERSION >= 12010
    32764;
#else
    4096;
#endif

// For kernels that Kokkos launches. It may pass their arguments through memory that it reuses, so a
// replay would read those of some later launch.
inline void refuse_capture(Label const& label, Kokkos::Cuda const& exec) {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  check(label, cudaStreamIsCapturing(exec.cuda_stream(), &status));
  if (status != cudaStreamCaptureStatusNone)
    refuse(label, "its values or functors are too large to be captured in a CUDA graph");
}

struct Grid {
  Index blocks;
  int threads;
  std::size_t shared_bytes = 0;
};

// How many blocks of this shape the whole GPU runs at once.
template <class Arguments>
Index blocks_that_fit(Label const& label, Kokkos::Cuda const& exec, void (*kernel)(Arguments),
                      Grid grid) {
  int each = 0;
  check(label, cudaSetDevice(exec.cuda_device()));
  check(label, cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, grid.threads,
                                                             grid.shared_bytes));
  return Index{greater(each, 1)} * exec.cuda_device_prop().multiProcessorCount;
}

// Whether the kernel was compiled for Hopper or later. Code for an older GPU runs there too, but
// its wait_for_earlier_kernels() is empty.
inline bool is_compiled_for_hopper(Label const& label, void const* kernel) {
  constexpr int hopper = 90;
  cudaFuncAttributes attributes{};
  check(label, cudaFuncGetAttributes(&attributes, kernel));
  return attributes.ptxVersion >= hopper;
}

enum class Start { InOrder, Early };

// With Start::Early, the GPU sets the kernel up while the one before it ends, which saves a
// microsecond or two. Its first step must then be wait_for_earlier_kernels().
template <class Arguments>
void launch(Label const& label, Kokkos::Cuda const& exec, void (*kernel)(Arguments), Grid grid,
            Arguments const& arguments, [[maybe_unused]] Start start = Start::InOrder) {
  KernelEvent const event(label, exec);
  check(label, cudaSetDevice(exec.cuda_device()));
  prepare_lock_based_atomics();
  auto const* const function = reinterpret_cast<void const*>(kernel);
  dim3 const blocks(static_cast<unsigned>(grid.blocks));
  void* addresses[] = {const_cast<Arguments*>(&arguments)};
#if CUDART_VERSION >= 12030 // the first whose graphs can capture such a launch
  // For each host thread and device, since a program may hold code for several GPUs.
  thread_local std::pair<int, bool> known{-1, false};
  if (start == Start::Early && known.first != exec.cuda_device())
    known = {exec.cuda_device(), is_compiled_for_hopper(label, function)};
  if (start == Start::Early && known.second) {
    cudaLaunchAttribute early{};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    cudaLaunchConfig_t const config{
        blocks, dim3(grid.threads), grid.shared_bytes, exec.cuda_stream(), &early, 1};
    return check(label, cudaLaunchKernelExC(&config, function, addresses));
  }
#endif
  check(label, cudaLaunchKernel(function, blocks, dim3(grid.threads), addresses, grid.shared_bytes,
                                exec.cuda_stream()));
}

// Scratch that starts as zeros, and from then on holds what the kernels of this purpose leave.
template <class Purpose>
Scratch take_zeroed_scratch(Context<Kokkos::Cuda> const& context, std::size_t bytes) {
  Scratch scratch = take_scratch<Purpose>(context, bytes);
  if (scratch.fresh)
    check(Purpose::label,
          cudaMemsetAsync(scratch.data, 0, scratch.bytes, context.exec.cuda_stream()));
  return scratch;
}

} // namespace scansion::detail::cuda
