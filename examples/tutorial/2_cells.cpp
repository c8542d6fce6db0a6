// SPDX-License-Identifier: BSD-3-Clause
// Atoms in cells: binning, and then a scan and a sum within each cell.

#include "../upload.hpp"
#include "print.hpp"

#include <scansion/scansion.hpp>

void sum_by_cell(Kokkos::DefaultExecutionSpace const& exec) {
  int const num_atoms = 6;
  int const num_cells = 4;
  auto const cell = upload<int>({2, 0, 2, 3, 0, 2});
  auto const mass = upload<double>({12, 1, 16, 14, 1, 12});

  // Cell c holds atoms(first(c)) up to, but not including, atoms(first(c + 1)).
  Kokkos::View<int*> const first("first", num_cells + 1);
  Kokkos::View<int*> const atoms("atoms", num_atoms);
  scansion::bin_by_key(exec, cell, num_cells, first, atoms);
  print("first", first);
  print("atoms", atoms);

  // The masses in that order. They are computed as they are read, and never stored.
  auto const sorted_mass = scansion::generated(
      num_atoms, KOKKOS_LAMBDA(int k) { return mass(atoms(k)); });

  Kokkos::View<double*> const running("running", num_atoms);
  scansion::segmented_inclusive_scan(exec, scansion::offsets(first), sorted_mass, running);
  print("running", running);

  Kokkos::View<double*> const cell_mass("cell_mass", num_cells);
  scansion::segmented_reduce(exec, scansion::offsets(first), sorted_mass, cell_mass);
  print("cell_mass", cell_mass);
}

int main(int argc, char** argv) {
  Kokkos::ScopeGuard const kokkos(argc, argv);
  sum_by_cell({});
  return 0;
}
