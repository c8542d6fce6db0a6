// SPDX-License-Identifier: BSD-3-Clause
#include "kokkos.h"

#include "error.h"
#include "force.h"
#include "update.h"

#include <cstring>

namespace LAMMPS_NS::Repeatable {

// LAMMPS makes its KokkosLMP before it initializes Kokkos, which is too early for a View.
Run& run_of(LAMMPS* lmp) {
  std::shared_ptr<Run>& run = lmp->kokkos->repeatable;
  if (!run)
    run = std::make_shared<Run>();
  return *run;
}

// In physical units, 4,096 times the force between two elementary charges that lie 1 Å apart. That
// is 1.4 million kcal/mol/Å, or thousands of times the force that breaks a bond.
double force_bound(LAMMPS* lmp) {
  if (double const given = run_of(lmp).given_force_bound; given > 0)
    return given;
  if (std::strcmp(lmp->update->unit_style, "lj") == 0)
    return 1e6;
  Force const& units = *lmp->force;
  double const charge_per_length = units.qelectron / units.angstrom;
  return 4096 * units.qqr2e * charge_per_length * charge_per_length;
}

void set_force_bound(LAMMPS* lmp, char const* value) {
  double const bound = value == nullptr ? 0 : utils::numeric(FLERR, value, false, lmp);
  if (bound < 1e-200 || bound > 1e200)
    lmp->error->all(FLERR, "Package kokkos force/bound needs a positive force");
  run_of(lmp).given_force_bound = bound;
}

void check_sums(LAMMPS* lmp) {
  auto const& flags = run_of(lmp).is_out_of_range;
  // A flag is lowered again, since a program that embeds LAMMPS may go on after an error.
  auto const is_raised = [&](int rank) {
    int volatile& flag = flags(rank);
    bool const was_raised = flag != 0;
    if (was_raised)
      flag = 0;
    return was_raised;
  };
  bigint const step = lmp->update->ntimestep;
  if (is_raised(1))
    lmp->error->one(FLERR, "By step {}, an electron density lies far beyond the potential's table",
                    step);
  if (is_raised(2))
    lmp->error->one(
        FLERR,
        "By step {}, a force is not a number or exceeds {:.3g}. Atoms may overlap. If such "
        "forces are intended, raise the limit with 'package kokkos force/bound VALUE'",
        step, force_bound(lmp));
  if (is_raised(3))
    lmp->error->one(FLERR, "By step {}, a charge on the PPPM grid is not a number", step);
}

void check_sums_before_output(LAMMPS* lmp) {
  LMPDeviceType().fence("repeatable:check_sums");
  check_sums(lmp);
}

} // namespace LAMMPS_NS::Repeatable
