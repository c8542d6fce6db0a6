// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Three ways to add the forces of a term's elements to their atoms.
//
// Each is set up once for a list, and add() is then called at every step. It also stores the energy
// of each element, unless `energies` is empty.

#include "bonded_terms.hpp"

#include <scansion/color_classes.hpp>
#include <scansion/element_graph.hpp>
#include <scansion/scatter_plan.hpp>

namespace scansion::example {

template <class Memory>
using Energies = Kokkos::View<double*, Memory>;

template <class Term, class Put, class Memory>
struct EvaluateElement {
  Term term;
  Put put;
  Energies<Memory> energies;

  KOKKOS_FUNCTION void operator()(int e) const {
    double const energy =
        term.evaluate(e, [&](int c, int atom, int k, double force) { put(e, c, atom, k, force); });
    if (energies.size() > 0)
      energies(e) = energy;
  }
};

template <class Exec, class Term, class Put, class Memory>
void evaluate_all(Exec const& exec, Term const& term, Put const& put,
                  Energies<Memory> const& energies) {
  Kokkos::parallel_for("bonded", Kokkos::RangePolicy<Exec, int>(exec, 0, term.count()),
                       EvaluateElement<Term, Put, Memory>{term, put, energies});
}

template <class Forces>
struct AddToAtom {
  Forces forces;

  KOKKOS_FUNCTION void operator()(int /*e*/, int /*c*/, int atom, int k, double force) const {
    forces(atom, k) += force;
  }
};

// Needs no set-up, but the sums round differently from run to run.
template <class Exec, class Memory = typename Exec::memory_space>
struct ByAtomics {
  template <class Term>
  ByAtomics(Exec const& /*exec*/, Term const& /*term*/) {}

  template <class Term>
  void add(Exec const& exec, Term const& term, Forces<Memory> const& forces,
           Energies<Memory> const& energies) const {
    using Atomic = Kokkos::View<double* [3], Memory, Kokkos::MemoryTraits<Kokkos::Atomic>>;
    evaluate_all(exec, term, AddToAtom<Atomic>{forces}, energies);
  }
};

template <int BlockSize, class Body>
struct EvaluateBlock {
  Body body;
  int count;

  KOKKOS_FUNCTION void operator()(int block) const {
    for (int e = block * BlockSize; e < (block + 1) * BlockSize && e < count; ++e)
      body(e);
  }
};

// No two elements of a color share an atom, so a plain += is safe. A CPU does better to color
// blocks of consecutive elements, whose atoms then stay in its cache.
template <class Exec, int BlockSize = 1, class Memory = typename Exec::memory_space>
struct ByColors {
  scansion::ColorClasses<Memory> classes;

  template <class Term>
  ByColors(Exec const& exec, Term const& term) {
    auto const graph = scansion::element_graph(exec, term.list(), BlockSize);
    classes = scansion::color_classes(exec, scansion::color(exec, graph));
  }

  template <class Term>
  void add(Exec const& exec, Term const& term, Forces<Memory> const& forces,
           Energies<Memory> const& energies) const {
    EvaluateElement<Term, AddToAtom<Forces<Memory>>, Memory> const body{term, {forces}, energies};
    scansion::for_each_color("bonded", exec, classes,
                             EvaluateBlock<BlockSize, decltype(body)>{body, term.count()});
  }
};

template <class Exec>
using ByBlocks = ByColors<Exec, 256>;

template <class Contributions>
struct StoreAtCorner {
  Contributions contributions;

  KOKKOS_FUNCTION void operator()(int e, int c, int /*atom*/, int k, double force) const {
    contributions(e, c, k) = force;
  }
};

// Elements store their forces apart, and then each atom gathers its own.
template <class Exec, class Memory = typename Exec::memory_space>
struct ByPlan {
  scansion::ScatterPlan<Memory> plan;
  Kokkos::View<double** [3], Memory> contributions;

  template <class Term>
  ByPlan(Exec const& exec, Term const& term)
      : plan(scansion::scatter_plan(exec, term.list())),
        contributions("contributions", term.count(), int{Term::corners}) {}

  template <class Term>
  void add(Exec const& exec, Term const& term, Forces<Memory> const& forces,
           Energies<Memory> const& energies) const {
    evaluate_all(exec, term, StoreAtCorner<decltype(contributions)>{contributions}, energies);
    scansion::scatter_add(exec, plan, contributions, forces);
  }
};

} // namespace scansion::example
