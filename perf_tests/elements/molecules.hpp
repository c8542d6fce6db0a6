// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The real system that benchmarks replicate: the user's data file, or else the peptide among
// LAMMPS' examples.

#include "support/harness.hpp"

#include <molecular_system.hpp>

#include <filesystem>

namespace scansion::perf {

inline std::filesystem::path data_file() {
  return options().data_file.empty() ? SCANSION_PEPTIDE : options().data_file;
}

inline example::MolecularSystem const& molecular_cell() {
  if (options().data_file.empty() && !std::filesystem::exists(data_file()))
    throw Skipped("name a LAMMPS data file with --data");
  static auto const cell = example::load_system(data_file());
  return cell;
}

// Reads the user's file at once, so that a bad one stops the run before it starts.
inline std::string system_name() {
  if (!options().data_file.empty())
    molecular_cell();
  return data_file().filename();
}

// How many atoms hold that many dihedrals. A system with hardly any stays small.
inline Index atoms_with_dihedrals(Index count) {
  constexpr Index most_atoms_each = 10;
  auto const& cell = molecular_cell();
  return std::min(count * cell.num_atoms() / std::max(cell.terms[2].count(), 1),
                  count * most_atoms_each);
}

} // namespace scansion::perf
