// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A system in the memory of a device, held as an MD code holds it.

#include "molecular_system.hpp"
#include "potentials.hpp"

#include <scansion/element_list.hpp>

#include <algorithm>
#include <tuple>

namespace scansion::example {

template <class Memory>
using Vectors = Kokkos::View<double* [3], Kokkos::LayoutRight, Memory>;

// As in LAMMPS, a GPU keeps each component in an array of its own.
template <class Memory>
using Forces = Kokkos::View<double* [3], Memory>;

template <class Memory, class Data, class Item>
Kokkos::View<Data, Kokkos::LayoutRight, Memory> upload_rows(Item const* items, std::size_t rows) {
  Kokkos::View<Data, Kokkos::LayoutRight, Memory> const view("rows", rows);
  using Host = Kokkos::View<Data, Kokkos::LayoutRight, Kokkos::HostSpace>;
  Kokkos::deep_copy(view, typename Host::const_type(
                              reinterpret_cast<typename Host::const_value_type*>(items), rows));
  return view;
}

// The elements of one kind.
template <class Potential, class Memory>
struct Term {
  static constexpr int corners = Potential::corners;

  Kokkos::View<int * [corners + 1], Kokkos::LayoutRight, Memory> rows; // atoms, then the type
  Kokkos::View<Coefficients*, Kokkos::LayoutRight, Memory> coefficients;
  Vectors<Memory> positions;
  Vector box;

  Term(TermList const& list, Vectors<Memory> const& all_positions, Triple const& lengths)
      : rows(upload_rows<Memory, int * [corners + 1]>(list.rows.data(), list.count())),
        positions(all_positions), box{lengths[0], lengths[1], lengths[2]} {
    std::vector<Coefficients> prepared;
    prepared.reserve(list.coefficients.size());
    for (auto const& c : list.coefficients)
      prepared.push_back(Potential::prepare({{c[0], c[1], c[2], c[3]}}));
    coefficients = upload_rows<Memory, Coefficients*>(prepared.data(), prepared.size());
  }

  int count() const { return static_cast<int>(rows.extent(0)); }

  auto list() const {
    return scansion::element_list(Kokkos::subview(rows, Kokkos::ALL, std::pair(0, int{corners})),
                                  count(), positions.extent(0));
  }

  // Calls put(corner, atom, component, force) for all of element e, and returns its energy.
  template <class Put>
  KOKKOS_FORCEINLINE_FUNCTION double evaluate(int e, Put const& put) const {
    int atoms[corners];
    Vector steps[corners - 1];
    Vector forces[corners];
    for (int c = 0; c < corners; ++c)
      atoms[c] = rows(e, c);
    for (int c = 1; c < corners; ++c)
      steps[c - 1] = step(atoms[c - 1], atoms[c]);
    double const energy = Potential::evaluate(steps, coefficients(rows(e, int{corners})), forces);
    for (int c = 0; c < corners; ++c) {
      put(c, atoms[c], 0, forces[c].x);
      put(c, atoms[c], 1, forces[c].y);
      put(c, atoms[c], 2, forces[c].z);
    }
    return energy;
  }

  // To the nearest periodic image.
  KOKKOS_FORCEINLINE_FUNCTION Vector step(int from, int to) const {
    auto const along = [&](int k, double length) {
      double const d = positions(to, k) - positions(from, k);
      return d > length / 2 ? d - length : d < -length / 2 ? d + length : d;
    };
    return {along(0, box.x), along(1, box.y), along(2, box.z)};
  }
};

template <class Memory>
class BondedTerms {
public:
  explicit BondedTerms(MolecularSystem const& system)
      : BondedTerms(system,
                    upload_rows<Memory, double* [3]>(system.positions.data(), system.num_atoms())) {
  }

  template <class Visit>
  void for_each(Visit const& visit) const {
    std::apply([&](auto const&... term) { (visit(term), ...); }, terms_);
  }

  template <class Potential>
  Term<Potential, Memory> const& get() const {
    return std::get<Term<Potential, Memory>>(terms_);
  }

private:
  BondedTerms(MolecularSystem const& system, Vectors<Memory> const& positions)
      : terms_({system.terms[0], positions, system.box}, {system.terms[1], positions, system.box},
               {system.terms[2], positions, system.box}, {system.terms[3], positions, system.box}) {
  }

  std::tuple<Term<Bond, Memory>, Term<Angle, Memory>, Term<Dihedral, Memory>,
             Term<Improper, Memory>>
      terms_;
};

// The largest difference of two components, as a share of the largest component of `expected`.
template <class Memory>
double relative_error(Forces<Memory> const& forces, std::vector<Triple> const& expected) {
  auto const found = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, forces);
  double error = 0;
  double largest = 0;
  for (std::size_t atom = 0; atom < expected.size(); ++atom) {
    for (int k = 0; k < 3; ++k) {
      double const difference = std::abs(found(atom, k) - expected[atom][k]);
      error = std::isnan(difference) ? HUGE_VAL : std::max(error, difference);
      largest = std::max(largest, std::abs(expected[atom][k]));
    }
  }
  return error == 0 ? 0 : error / largest;
}

} // namespace scansion::example
