// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The real system that benchmarks replicate: the data file that the variable SCANSION_DATA_FILE
// names, or else the peptide among LAMMPS' examples.

#include "harness.hpp"

#include <molecular_system.hpp>

#include <cstdlib>
#include <filesystem>

namespace scansion::perf {

inline char const* chosen_data_file() {
  return std::getenv("SCANSION_DATA_FILE"); // NOLINT(concurrency-mt-unsafe)
}

inline example::MolecularSystem const& molecular_cell() {
  static auto const cell =
      example::load_system(chosen_data_file() != nullptr ? chosen_data_file() : SCANSION_PEPTIDE);
  return cell;
}

// Skips the benchmark if there is no file, and fails it if the file is bad.
inline bool has_molecules(benchmark::State& state) {
  if (chosen_data_file() == nullptr && !std::filesystem::exists(SCANSION_PEPTIDE)) {
    state.SkipWithError("skipped: set SCANSION_DATA_FILE to a LAMMPS data file");
    return false;
  }
  try {
    molecular_cell();
    return true;
  } catch (std::runtime_error const& error) {
    fail(state, error.what());
    return false;
  }
}

// How many atoms hold that many dihedrals. A system with hardly any stays small.
inline Index atoms_with_dihedrals(Index count) {
  constexpr Index most_atoms_each = 10;
  auto const& cell = molecular_cell();
  return std::min(count * cell.num_atoms() / std::max(cell.terms[2].count(), 1),
                  count * most_atoms_each);
}

} // namespace scansion::perf
