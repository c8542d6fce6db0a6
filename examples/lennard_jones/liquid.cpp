// SPDX-License-Identifier: BSD-3-Clause
#include "liquid.hpp"

#include <algorithm>
#include <cmath>
#include <random>

Liquid<Kokkos::HostSpace> make_liquid(int side) {
  constexpr double density = 0.8442;
  constexpr double shake = 0.07; // of the lattice constant
  double const lattice = std::cbrt(4 / density);

  Liquid<Kokkos::HostSpace> liquid;
  liquid.box = side * lattice;
  liquid.cells = static_cast<int>(liquid.box / Liquid<Kokkos::HostSpace>::cutoff);
  liquid.atoms = decltype(liquid.atoms)("atoms", 4 * side * side * side);

  std::mt19937 random(1);
  std::uniform_real_distribution<double> offset(0.25 - shake, 0.25 + shake);
  for (int i = 0; i < liquid.size(); ++i) {
    int const basis = i % 4;
    int corner = i / 4;
    for (int axis = 0; axis < 3; ++axis, corner /= side) {
      double const face = basis != 3 && basis != axis ? 0.5 : 0;
      liquid.atoms(i).x[axis] = (corner % side + face + offset(random)) * lattice;
    }
  }

  Point* const atoms = liquid.atoms.data();
  std::stable_sort(atoms, atoms + liquid.size(), [&](Point const& a, Point const& b) {
    return liquid.cell_of(a) < liquid.cell_of(b);
  });
  int const num_cells = liquid.cells * liquid.cells * liquid.cells;
  liquid.first_in_cell = decltype(liquid.first_in_cell)("first_in_cell", num_cells + 1);
  for (int cell = 0, i = 0; cell <= num_cells; ++cell) {
    while (i < liquid.size() && liquid.cell_of(atoms[i]) < cell)
      ++i;
    liquid.first_in_cell(cell) = i;
  }
  return liquid;
}
