// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// What one LAMMPS instance keeps from step to step, so that a step allocates nothing.

#include "kokkos_type.h"

#include <scansion/accumulator.hpp>

#include <memory>
#include <set>
#include <string>
#include <tuple>

namespace LAMMPS_NS::Repeatable {

// Each kind of scattered sum is known by its rank: densities 1, forces 2, and a charge grid 3.
template <int Rank, class Space>
struct KeptSums {
  scansion::Accumulator<Rank, Space> sums;
  double bound = 0;
};

template <class Space>
struct Kept {
  std::tuple<KeptSums<1, Space>, KeptSums<2, Space>, KeptSums<3, Space>> sums;
  Kokkos::View<int*, Space> offsets;
  Kokkos::View<int*, Space> order;
  Kokkos::View<int*, Space> rows;
};

struct Run {
  Kept<LMPDeviceType> on_device;
  Kept<LMPHostType> on_host;
  // For each rank of sums. Kernels raise them, and the host reads them with no fence.
  Kokkos::View<int[4], LMPPinnedHostType> is_out_of_range{"repeatable:is_out_of_range"};
  double given_force_bound = 0;
  std::set<std::string> named_styles; // that a warning has said may not repeat
};

Run& run_of(LAMMPS* lmp);

template <class Space>
Kept<Space>& kept_in(LAMMPS* lmp) {
  if constexpr (std::is_same_v<Space, LMPDeviceType>)
    return run_of(lmp).on_device;
  else
    return run_of(lmp).on_host;
}

// The largest component of a force, in the units of the run.
double force_bound(LAMMPS* lmp);

// For "package kokkos force/bound VALUE". `value` is null if the command ends before it.
void set_force_bound(LAMMPS* lmp, char const* value);

// Stops the run if a finished kernel has met a sum beyond its bound.
void check_sums(LAMMPS* lmp);

// The same after a fence, so that no such step reaches the output.
void check_sums_before_output(LAMMPS* lmp);

// Warns of styles that may not repeat, once for each.
void check_styles(LAMMPS* lmp);

} // namespace LAMMPS_NS::Repeatable
