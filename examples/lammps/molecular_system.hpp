// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A system under the CHARMM force field, as a LAMMPS data file describes it. Needs no Kokkos.

#include <data_file.hpp>

namespace scansion::example {

using Triple = std::array<double, 3>;

// The bonds, angles, dihedrals or impropers.
struct TermList {
  int corners = 0;
  std::vector<int> rows; // the atoms of each element and then its type, all from 0
  std::vector<std::array<double, 4>> coefficients; // of each type, as the file has them

  int count() const { return static_cast<int>(rows.size()) / (corners + 1); }
};

struct MolecularSystem {
  Triple box{}; // the lengths of a periodic, orthogonal box
  std::vector<std::int64_t> ids;
  std::vector<Triple> positions;
  std::array<TermList, tools::element_kinds.size()> terms;

  int num_atoms() const { return static_cast<int>(positions.size()); }
};

// For atom style full and numeric types. Throws std::runtime_error for any other file.
MolecularSystem load_system(std::string const& path);

// Periodic copies of `cell`, enough for `atoms` atoms. As in a running LAMMPS, atoms are
// sorted by where they lie, and elements by the atom that owns them.
MolecularSystem replicate(MolecularSystem const& cell, std::int64_t atoms);

} // namespace scansion::example
