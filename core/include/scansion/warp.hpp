// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Scans and reductions over the lanes of a warp, in Kokkos kernels or plain CUDA ones. Without
/// CUDA, or before Volta, this header defines neither class.
///
/// They exist in device code alone, so inside a KOKKOS_LAMBDA use them under KOKKOS_IF_ON_DEVICE.
/// `Width` is 1, 2, 4, 8, 16 or 32. All those lanes must exist and call: for a warp that is partly
/// filled, give a `count`.

#include <scansion/backends/select.hpp>
#include <scansion/collectives.hpp>

#ifdef SCANSION_DETAIL_HAS_WARPS

namespace scansion {

/// The `Width` adjacent lanes that this thread is among. All of them make each call of Collectives;
/// the other lanes of the hardware's warp may be anywhere.
///
/// \verbatim
/// int const sum = scansion::Warp<4>().reduce(x);
/// \endverbatim
///
/// With x = 0, 1, ..., 7 in the first lanes, `sum` is 6 in four of them and 22 in the next four.
template <int Width = 32>
class Warp final : public Collectives<detail::WarpGroup> {
  static_assert(detail::LogicalWarp<Width>::checked);

public:
  /// Only the first `count` values take part. With none, totals are arbitrary.
  __device__ explicit Warp(std::int64_t count = detail::all_values)
      : Collectives<detail::WarpGroup>({{detail::hardware_lane(), Width}}, count) {}
};

/// The same through shared memory, for values as large as T.
template <class T, int Width = 32>
class SharedWarp final : public Collectives<detail::SharedWarpGroup<T, Width>> {
  static_assert(detail::LogicalWarp<Width>::checked);
  using Group = detail::SharedWarpGroup<T, Width>;
  using Lanes = decltype(Group::lanes);

public:
  /// One for each logical warp, in shared memory.
  using Storage = typename Lanes::Storage;

  /// Only the first `count` values take part.
  __device__ explicit SharedWarp(Storage& storage, std::int64_t count = detail::all_values)
      : Collectives<Group>({{detail::hardware_lane(), storage}}, count) {}
};

} // namespace scansion

#endif
