// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// LAMMPS itself, through its C library.

#include "molecular_system.hpp"

namespace scansion::example {

struct Snapshot {
  std::vector<Triple> positions; // in the order of the ids asked for
  std::vector<Triple> forces;
  double energy = 0;
};

// Opens a data file in LAMMPS with only its bonded terms switched on, and lets it run some steps.
// Call it once in a program.
Snapshot simulate(std::string const& path, int steps, std::vector<std::int64_t> const& ids);

} // namespace scansion::example
