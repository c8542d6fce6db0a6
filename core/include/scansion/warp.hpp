// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Scans and reductions over the lanes of a warp, in Kokkos kernels or plain __global__ ones.
// Without CUDA, or before Volta, this header defines nothing.

#include <scansion/backends/select.hpp>
#include <scansion/detail/collectives/collectives.hpp>

#ifdef SCANSION_DETAIL_HAS_CUDA

namespace scansion {
namespace detail {

template <int Width, class Lanes>
class WarpOf : public Collectives<cuda::LaneGroup<Lanes>> {
  static_assert(Width > 0 && cuda::warp_size % Width == 0,
                "A logical warp has 1, 2, 4, 8, 16 or 32 lanes.");

protected:
  __device__ WarpOf(Lanes const& lanes, Index count)
      : Collectives<cuda::LaneGroup<Lanes>>({lanes}, count) {}
};

} // namespace detail

/// The `Width` adjacent lanes that this thread is among. All of them make each call; the other
/// lanes of the hardware's warp may be anywhere.
template <int Width = 32>
class Warp final : public detail::WarpOf<Width, detail::cuda::Lanes> {
public:
  /// Only the first `count` values take part. With none, totals are arbitrary.
  __device__ explicit Warp(std::int64_t count = detail::all_values)
      : detail::WarpOf<Width, detail::cuda::Lanes>({detail::cuda::hardware_lane(), Width}, count) {}
};

/// The same through shared memory, for values as large as T.
template <class T, int Width = 32>
class SharedWarp final : public detail::WarpOf<Width, detail::cuda::SharedLanes<T, Width>> {
  using Lanes = detail::cuda::SharedLanes<T, Width>;

public:
  /// One for each logical warp, in shared memory.
  using Storage = typename Lanes::Storage;

  __device__ explicit SharedWarp(Storage& storage, std::int64_t count = detail::all_values)
      : detail::WarpOf<Width, Lanes>({detail::cuda::hardware_lane(), storage}, count) {}
};

} // namespace scansion

#endif
