// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// CUB as a peer, with no allocation on the clock.

#include <scansion/backends/common/support/index.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include <scansion/backends/cuda/device/launch.hpp>

#include <cub/device/device_scan.cuh>

namespace scansion::perf {

// call(temporary, bytes, stream), with its temporary storage allocated ahead.
template <class Call>
class Cub {
public:
  explicit Cub(Call const& call) : call_(call) {
    std::size_t bytes = 0;
    detail::cuda::check("CUB", call_(nullptr, bytes, exec_.cuda_stream()));
    temporary_ = detail::allocate<char>(exec_, "cub", bytes);
  }

  void operator()() const {
    std::size_t bytes = temporary_.size();
    detail::cuda::check("CUB", call_(temporary_.data(), bytes, exec_.cuda_stream()));
  }

private:
  Call call_;
  Kokkos::Cuda exec_;
  Kokkos::View<char*, Kokkos::CudaSpace> temporary_;
};

#if CUB_VERSION >= 300500
// Hands CUB one buffer again and again, which is safe on one stream.
class ReusedMemory {
public:
  void* allocate_sync(std::size_t bytes, std::size_t /*alignment*/) {
    if (buffer_->size() < bytes)
      *buffer_ = detail::allocate<char>(Kokkos::Cuda{}, "cub", bytes);
    return buffer_->data();
  }
  void* allocate(cuda::stream_ref /*stream*/, std::size_t bytes, std::size_t alignment) {
    return allocate_sync(bytes, alignment);
  }
  void deallocate_sync(void* /*memory*/, std::size_t /*bytes*/,
                       std::size_t /*alignment*/) noexcept {}
  void deallocate(cuda::stream_ref /*stream*/, void* /*memory*/, std::size_t /*bytes*/,
                  std::size_t /*alignment*/) noexcept {}

  bool operator==(ReusedMemory const& other) const { return buffer_ == other.buffer_; }
  bool operator!=(ReusedMemory const& other) const { return buffer_ != other.buffer_; }

private:
  using Buffer = Kokkos::View<char*, Kokkos::CudaSpace>;

  std::shared_ptr<Buffer> buffer_ = std::make_shared<Buffer>();
};

// The last argument of a CUB call whose result must repeat: `run_to_run` or `gpu_to_gpu`.
template <class Determinism>
auto cub_environment(Determinism determinism) {
  return cuda::std::execution::env{
      cuda::stream_ref{Kokkos::Cuda{}.cuda_stream()}, cuda::execution::require(determinism),
      cuda::std::execution::prop{cuda::mr::get_memory_resource, ReusedMemory{}}};
}
#endif

} // namespace scansion::perf
#endif
