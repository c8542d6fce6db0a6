// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// All that the edits of a LAMMPS tree call. Its kokkos_type.h includes this file at its end.
//
// A few edits only rename a call. Without the option, those names stand for what was there before.

#ifdef LMP_KOKKOS_SCANSION

#include "lists.hpp"
#include "sums.hpp"

#include <scansion/parallel_reduce.hpp>
#include <scansion/parallel_scan.hpp>

namespace LAMMPS_NS::Repeatable {

using scansion::parallel_reduce;
using scansion::parallel_scan;

// One thread runs the kernels of several, so that no compiler can make it round differently.
inline constexpr int half_on_one_thread = HALFTHREAD;

} // namespace LAMMPS_NS::Repeatable

#else

namespace LAMMPS_NS::Repeatable {

using Kokkos::parallel_reduce;
using Kokkos::parallel_scan;

inline constexpr int half_on_one_thread = HALF;

template <class Unpack>
void unpack_arrivals(LAMMPS* /*lmp*/, int count, Unpack const& unpack) {
  Kokkos::parallel_for(count, unpack);
}

} // namespace LAMMPS_NS::Repeatable

#endif
