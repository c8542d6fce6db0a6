// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Accumulators in place of atomics and ScatterViews. A style does three things:
//
//   f_sums = Repeatable::force_sums<DeviceType>(lmp, f);    before its kernel
//   auto const a_f = f_sums.access();                       in it
//   Repeatable::contribute(lmp, f, f_sums);                 after it

#include "run.hpp"

#include <cmath>

namespace LAMMPS_NS::Repeatable {

template <int Rank, class Space>
using Sums = scansion::Accumulator<Rank, Space>;

// The run's sums of this rank, in the shape of `totals`. All styles share them, one after another.
template <class Space, class Totals, int Rank = static_cast<int>(Totals::rank)>
Sums<Rank, Space> sums_for(LAMMPS* lmp, Totals const& totals, double bound) {
  auto& kept = std::get<Rank - 1>(kept_in<Space>(lmp).sums);
  if (bound == kept.bound)
    kept.sums.resize(Space(), totals);
  else
    kept = {scansion::accumulator(Space(), totals, bound), bound};
  return kept.sums;
}

template <class Space, class Forces>
Sums<2, Space> force_sums(LAMMPS* lmp, Forces const& f) {
  return sums_for<Space>(lmp, f, force_bound(lmp));
}

// A potential's table ends at the highest density that its authors expect.
template <class Space, class Densities>
Sums<1, Space> density_sums(LAMMPS* lmp, Densities const& rho, double end_of_table) {
  return sums_for<Space>(lmp, rho, 4096 * end_of_table);
}

// No cell gets more than all charges, which Cauchy's inequality bounds. A power of two stays the
// same while the box breathes.
template <class Space, class Grid>
Sums<3, Space> charge_sums(LAMMPS* lmp, Grid const& grid, double cells_per_volume, double charges,
                           double sum_of_squares) {
  double const all = cells_per_volume * std::sqrt(charges * sum_of_squares);
  return sums_for<Space>(lmp, grid, all > 0 ? std::ldexp(2.0, std::ilogb(all)) : 1);
}

template <class Totals, int Rank, class Space>
void contribute(LAMMPS* lmp, Totals const& totals, Sums<Rank, Space> const& sums) {
  scansion::contribute(Space(), totals, sums, Kokkos::subview(run_of(lmp).is_out_of_range, Rank));
  check_sums(lmp);
}

// With a full list a thread adds to its own atom alone, so it needs no accumulator.
template <int List, class Space, class Forces>
KOKKOS_FORCEINLINE_FUNCTION auto access([[maybe_unused]] Sums<2, Space> const& sums,
                                        [[maybe_unused]] Forces const& f) {
  if constexpr (List == FULL)
    return Kokkos::View<typename Forces::data_type, typename Forces::array_layout,
                        typename Forces::device_type, Kokkos::MemoryUnmanaged>(f);
  else
    return sums.access();
}

// Stands in for the ScatterView of forces that all simple pair styles share.
template <int List, class Space, class Forces>
class PairForces {
public:
  PairForces() = default;

  PairForces(LAMMPS* lmp, Forces const& f) : lmp_(lmp), f_(f) {
    if (List != FULL)
      sums_ = force_sums<Space>(lmp, f);
  }

  template <class UnusedContribution>
  KOKKOS_FORCEINLINE_FUNCTION auto access() const {
    return Repeatable::access<List>(sums_, f_);
  }

  void contribute() const {
    if (List != FULL)
      Repeatable::contribute(lmp_, f_, sums_);
  }

private:
  LAMMPS* lmp_ = nullptr;
  Forces f_;
  Sums<2, Space> sums_;
};

} // namespace LAMMPS_NS::Repeatable
