// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The scattered sums of an MD step. Each workload has:
//
//   Totals, make_totals()
//   for_each_kernel(launch)    calls launch(count, body), where body(i, add) calls
//                              add(term, indices...) for each term of item i

#include "elements/molecules.hpp"
#include "scan/data.hpp"

#include <bonded_terms.hpp>

#include <cmath>

namespace scansion::perf {

// Atoms near the points of a periodic cubic lattice, at the density of a Lennard-Jones liquid.
template <class Memory>
struct ShakenLattice {
  static constexpr double spacing = 1.058;

  int side;
  Kokkos::View<double* [3], Kokkos::LayoutRight, Memory> positions;

  explicit ShakenLattice(Index atoms)
      : side(static_cast<int>(std::lround(std::cbrt(atoms)))), positions("positions", size()) {
    auto const mirror = Kokkos::create_mirror_view(positions);
    for (int i = 0; i < size(); ++i)
      for (int axis = 0, rest = i; axis < 3; ++axis, rest /= side)
        mirror(i, axis) =
            spacing * (rest % side + 0.2 * std::ldexp(hash(3 * Index{i} + axis), -32));
    Kokkos::deep_copy(positions, mirror);
  }

  int size() const { return side * side * side; }

  int neighbor(int i, int dx, int dy, int dz) const {
    auto const wrapped = [&](int coordinate) { return (coordinate + side) % side; };
    return wrapped(i % side + dx) +
           side * (wrapped(i / side % side + dy) + side * wrapped(i / side / side + dz));
  }
};

// Lennard-Jones forces from a half list, which has 28 neighbors for each atom.
template <class Memory>
struct PairForces {
  using Totals = Kokkos::View<double* [3], Kokkos::LayoutRight, Memory>;

  static constexpr int neighbors_per_atom = 28;

  ShakenLattice<Memory> atoms;
  Kokkos::View<int* [neighbors_per_atom], Memory> neighbors;

  explicit PairForces(Index size) : atoms(size), neighbors("neighbors", atoms.size()) {
    auto const mirror = Kokkos::create_mirror_view(neighbors);
    int found = 0;
    for (int step = 63; step < 125;
         ++step) { // the half of a 5 x 5 x 5 cube that follows its center
      int const dx = step % 5 - 2;
      int const dy = step / 5 % 5 - 2;
      int const dz = step / 25 - 2;
      if (dx * dx + dy * dy + dz * dz <= 5) {
        for (int i = 0; i < atoms.size(); ++i)
          mirror(i, found) = atoms.neighbor(i, dx, dy, dz);
        ++found;
      }
    }
    Kokkos::deep_copy(neighbors, mirror);
  }

  Totals make_totals() const { return Totals("forces", atoms.size()); }

  template <class Launch>
  void for_each_kernel(Launch const& launch) const {
    launch(atoms.size(), *this);
  }

  template <class Add>
  KOKKOS_FUNCTION void operator()(int i, Add const& add) const {
    double const box = atoms.side * atoms.spacing;
    double own[3] = {};
    for (int n = 0; n < neighbors_per_atom; ++n) {
      int const j = neighbors(i, n);
      double apart[3];
      double squared = 0;
      for (int k = 0; k < 3; ++k) {
        apart[k] = atoms.positions(i, k) - atoms.positions(j, k);
        apart[k] += apart[k] > box / 2 ? -box : apart[k] < -box / 2 ? box : 0;
        squared += apart[k] * apart[k];
      }
      double const r2 = 1 / squared;
      double const r6 = r2 * r2 * r2;
      double const strength = r2 * r6 * (48 * r6 - 24);
      for (int k = 0; k < 3; ++k) {
        own[k] += strength * apart[k];
        add(-strength * apart[k], j, k);
      }
    }
    for (int k = 0; k < 3; ++k)
      add(own[k], i, k);
  }
};

// As in PPPM, each charge goes to 5 x 5 x 5 points of a grid that has about one point for each
// atom.
template <class Memory>
struct GridCharges {
  using Totals = Kokkos::View<double***, Kokkos::LayoutRight, Memory>;

  static constexpr int order = 5;

  ShakenLattice<Memory> atoms;

  explicit GridCharges(Index size) : atoms(size) {}

  Totals make_totals() const {
    int const points = atoms.side + order;
    return Totals("density", points, points, points);
  }

  template <class Launch>
  void for_each_kernel(Launch const& launch) const {
    launch(atoms.size(), *this);
  }

  template <class Add>
  KOKKOS_FUNCTION void operator()(int i, Add const& add) const {
    int first[3];
    double weights[3][order];
    for (int axis = 0; axis < 3; ++axis) {
      double const place = atoms.positions(i, axis) / atoms.spacing;
      first[axis] = static_cast<int>(place);
      for (int k = 0; k < order; ++k) {
        double const distance = (k - 1.5 - (place - first[axis])) / 2.5;
        weights[axis][k] = (1 - distance * distance) * (1 - distance * distance);
      }
    }
    double const charge = i % 3 == 0 ? -0.8 : 0.4;
    for (int z = 0; z < order; ++z)
      for (int y = 0; y < order; ++y)
        for (int x = 0; x < order; ++x)
          add(charge * weights[2][z] * weights[1][y] * weights[0][x], first[2] + z, first[1] + y,
              first[0] + x);
  }
};

// The bonds, angles, dihedrals and impropers of a real system, replicated.
template <class Memory>
struct BondedForces {
  using Totals = Kokkos::View<double* [3], Kokkos::LayoutRight, Memory>;

  template <class Term>
  struct Body {
    Term term;

    template <class Add>
    KOKKOS_FUNCTION void operator()(int e, Add const& add) const {
      term.evaluate(e, [&](int /*corner*/, int atom, int k, double force) { add(force, atom, k); });
    }
  };

  Index atoms;
  example::BondedTerms<Memory> terms;

  explicit BondedForces(Index size) : BondedForces(replicate(molecular_cell(), size)) {}

  explicit BondedForces(example::MolecularSystem const& system)
      : atoms(system.num_atoms()), terms(system) {}

  Totals make_totals() const { return Totals("forces", atoms); }

  template <class Launch>
  void for_each_kernel(Launch const& launch) const {
    terms.for_each(
        [&](auto const& term) { launch(term.count(), Body<std::decay_t<decltype(term)>>{term}); });
  }
};

} // namespace scansion::perf
