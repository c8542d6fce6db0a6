// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A Lennard-Jones liquid in reduced units, with its atoms sorted into cells.

#include <Kokkos_Core.hpp>

struct Point {
  double x[3];
};

struct Tally {
  int neighbors = 0;
  double energy = 0;
};

template <class MemorySpace>
struct Liquid {
  static constexpr double cutoff = 2.5;

  Kokkos::View<Point*, MemorySpace> atoms;
  Kokkos::View<int*, MemorySpace> first_in_cell;
  int cells = 0;  // along each axis; each is at least `cutoff` wide
  double box = 0; // periodic

  int size() const { return static_cast<int>(atoms.extent(0)); }

  KOKKOS_FUNCTION int cell_along(double x) const {
    return static_cast<int>(x / box * cells) % cells;
  }

  KOKKOS_FUNCTION int cell_of(Point const& p, int dx = 0, int dy = 0, int dz = 0) const {
    int const step[3] = {dx, dy, dz};
    int cell = 0;
    for (int axis = 2; axis >= 0; --axis)
      cell = cell * cells + (cell_along(p.x[axis]) + step[axis] + cells) % cells;
    return cell;
  }

  KOKKOS_FUNCTION double distance_squared(int i, int j) const {
    double sum = 0;
    for (int axis = 0; axis < 3; ++axis) {
      double d = atoms(i).x[axis] - atoms(j).x[axis];
      d += d > box / 2 ? -box : d < -box / 2 ? box : 0;
      sum += d * d;
    }
    return sum;
  }

  // Calls visit(j, pair energy) for each atom j within the cutoff of atom i.
  template <class Visit>
  KOKKOS_FUNCTION void for_each_neighbor(int i, Visit const& visit) const {
    for (int k = 0; k < 27; ++k) {
      int const cell = cell_of(atoms(i), k % 3 - 1, k / 3 % 3 - 1, k / 9 - 1);
      for (int j = first_in_cell(cell); j < first_in_cell(cell + 1); ++j) {
        double const r2 = distance_squared(i, j);
        if (j != i && r2 < cutoff * cutoff) {
          double const r6 = 1 / (r2 * r2 * r2);
          visit(j, 4 * r6 * (r6 - 1));
        }
      }
    }
  }

  KOKKOS_FUNCTION Tally tally(int i) const {
    Tally sum;
    for_each_neighbor(i, [&](int /*j*/, double energy) {
      ++sum.neighbors;
      sum.energy += energy;
    });
    return sum;
  }

  template <class OtherSpace>
  Liquid<OtherSpace> copy_to() const {
    return {Kokkos::create_mirror_view_and_copy(OtherSpace{}, atoms),
            Kokkos::create_mirror_view_and_copy(OtherSpace{}, first_in_cell), cells, box};
  }
};

// 4 side^3 atoms at the density of the triple point, shaken off a face-centered cubic lattice.
Liquid<Kokkos::HostSpace> make_liquid(int side);
