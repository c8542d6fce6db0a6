// SPDX-License-Identifier: BSD-3-Clause
// A Lennard-Jones crystal that melts, with the same bits on every run, thread count and back end.

#include <scansion/scansion.hpp>

#include <cstdio>

namespace md {

using Exec = Kokkos::DefaultExecutionSpace;
using Vectors = Kokkos::View<double* [3]>;

constexpr int atoms_per_side = 10;
constexpr int num_atoms = atoms_per_side * atoms_per_side * atoms_per_side;
constexpr double spacing = 1.1;
constexpr double box = atoms_per_side * spacing; // periodic
constexpr double cutoff = 2.5;
constexpr int cells_per_side = static_cast<int>(box / cutoff);
constexpr int num_cells = cells_per_side * cells_per_side * cells_per_side;
constexpr double time_step = 0.004;

struct System {
  Vectors x{"x", num_atoms};
  Vectors v{"v", num_atoms};
  Vectors f{"f", num_atoms};
  Kokkos::View<int*> first{"first", num_cells + 1};
  Kokkos::View<int*> atoms{"atoms", num_atoms};
  scansion::Accumulator<2> forces{Exec{}, f, 1e6}; // no force exceeds 10^6

  // One of the 27 cells around atom i. Number 13 is its own.
  KOKKOS_FUNCTION int cell_near(int i, int which) const {
    int cell = 0;
    for (int k = 0; k < 3; ++k, which /= 3) {
      int const place = static_cast<int>(x(i, k) / box * cells_per_side) + which % 3 - 1;
      cell = cell * cells_per_side + (place + cells_per_side) % cells_per_side;
    }
    return cell;
  }

  // Sets `apart` to the vector from the nearest image of j to i, and returns its squared length.
  KOKKOS_FUNCTION double separation(int i, int j, double* apart) const {
    double squared = 0;
    for (int k = 0; k < 3; ++k) {
      double const d = x(i, k) - x(j, k);
      apart[k] = d > box / 2 ? d - box : d < -box / 2 ? d + box : d;
      squared += apart[k] * apart[k];
    }
    return squared;
  }
};

// A cubic lattice, with velocities that look random.
void place_atoms(System const& s) {
  Kokkos::parallel_for(
      "place", num_atoms, KOKKOS_LAMBDA(int i) {
        for (int k = 0, rest = i; k < 3; ++k, rest /= atoms_per_side) {
          s.x(i, k) = (rest % atoms_per_side + 0.5) * spacing;
          s.v(i, k) = ((3 * i + k) * (3 * i + k) % 1009 - 504) / 200.0;
        }
      });
}

void bin_atoms(System const& s) {
  auto const own_cell = KOKKOS_LAMBDA(int i) {
    return s.cell_near(i, 13);
  };
  scansion::bin_by_key(Exec{}, scansion::generated(num_atoms, own_cell), num_cells, s.first,
                       s.atoms);
}

// Takes each pair once, and returns the potential energy.
double compute_forces(System const& s) {
  double energy = 0;
  scansion::parallel_reduce(
      "pairs", num_atoms,
      KOKKOS_LAMBDA(int i, double& sum) {
        auto const force_on = s.forces.access();
        for (int which = 0; which < 27; ++which) {
          int const cell = s.cell_near(i, which);
          for (int slot = s.first(cell); slot < s.first(cell + 1); ++slot) {
            int const j = s.atoms(slot);
            double apart[3];
            double const r2 = s.separation(i, j, apart);
            if (j <= i || r2 >= cutoff * cutoff)
              continue;
            double const inverse6 = 1 / (r2 * r2 * r2);
            double const repulsion = 24 * inverse6 * (2 * inverse6 - 1) / r2;
            sum += 4 * inverse6 * (inverse6 - 1);
            for (int k = 0; k < 3; ++k) {
              force_on(i, k) += repulsion * apart[k];
              force_on(j, k) -= repulsion * apart[k];
            }
          }
        }
      },
      energy);
  scansion::assign(Exec{}, s.f, s.forces);
  return energy;
}

// A leapfrog step.
void move_atoms(System const& s) {
  Kokkos::parallel_for(
      "move", num_atoms, KOKKOS_LAMBDA(int i) {
        for (int k = 0; k < 3; ++k) {
          s.v(i, k) += time_step * s.f(i, k);
          double const x = s.x(i, k) + time_step * s.v(i, k);
          s.x(i, k) = x < 0 ? x + box : x >= box ? x - box : x;
        }
      });
}

void simulate() {
  System const system;
  place_atoms(system);
  for (int step = 0; step <= 300; ++step) {
    bin_atoms(system);
    double const energy = compute_forces(system);
    move_atoms(system);
    if (step % 100 == 0)
      std::printf("step %3d   potential energy %.17g\n", step, energy);
  }
}

} // namespace md

int main(int argc, char** argv) {
  Kokkos::ScopeGuard const kokkos(argc, argv);
  md::simulate();
  return 0;
}
