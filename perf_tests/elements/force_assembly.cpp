// SPDX-License-Identifier: BSD-3-Clause
// The bonded forces of a real system, replicated: by atomics, ScatterView, colors and a scatter
// plan. A step zeroes the forces and adds all four terms.

#include "elements/molecules.hpp"
#include "support/harness.hpp"

#include <assembly.hpp>

#include <Kokkos_ScatterView.hpp>

namespace scansion::perf {
namespace {

using namespace example;

// A system on the device, and its forces by a serial loop.
template <class Exec>
struct Workload {
  using Memory = typename Exec::memory_space;

  BondedTerms<Memory> terms;
  Forces<Memory> forces;
  std::vector<Triple> expected;

  explicit Workload(Index atoms) : Workload(replicate(molecular_cell(), atoms)) {}

  explicit Workload(MolecularSystem const& system)
      : terms(system), forces("forces", system.num_atoms()), expected(system.num_atoms()) {
    BondedTerms<Kokkos::HostSpace>(system).for_each([&](auto const& term) {
      for (int e = 0; e < term.count(); ++e)
        term.evaluate(e, AddOnHost{reinterpret_cast<double*>(expected.data())});
    });
  }

  struct AddOnHost {
    double* forces;

    KOKKOS_FUNCTION void operator()(int /*c*/, int atom, int k, double force) const {
      forces[Index{3} * atom + k] += force;
    }
  };

  void zero() const {
    detail::fill("zero", Exec{},
                 detail::Span<double>{forces.data(), static_cast<Index>(forces.size())}, 0.0);
  }

  void verify(Trial& trial) const {
    trial.counters["atoms"] = static_cast<double>(forces.extent(0));
    require(relative_error(forces, expected) < 1e-10, "wrong forces");
  }
};

template <class Exec, class Method>
class EachTerm {
public:
  explicit EachTerm(Workload<Exec> const& work) : work_(work) {
    work.terms.for_each([&](auto const& term) { methods_.emplace_back(Exec{}, term); });
  }

  void operator()() const {
    work_.zero();
    auto method = methods_.begin();
    work_.terms.for_each([&](auto const& term) { method++->add(Exec{}, term, work_.forces, {}); });
  }

private:
  Workload<Exec> const& work_;
  std::vector<Method> methods_;
};

template <class Term, class Scatter>
struct ScatterElement {
  Term term;
  Scatter scatter;

  KOKKOS_FUNCTION void operator()(int e) const {
    auto const forces = scatter.access();
    term.evaluate(e, [&](int /*c*/, int atom, int k, double force) { forces(atom, k) += force; });
  }
};

// Its defaults: atomics on a GPU, and on a CPU a copy for each thread. All terms share the copies,
// and they are kept from step to step.
template <class Exec>
class ByScatterView {
  using Place = typename Exec::device_type;
  using Scatter =
      Kokkos::Experimental::ScatterView<double* [3], typename Exec::array_layout, Place>;

public:
  explicit ByScatterView(Workload<Exec> const& work)
      : work_(work), forces_(work.forces), scatter_(forces_) {}

  void operator()() {
    work_.zero();
    scatter_.reset_except(forces_);
    work_.terms.for_each([&](auto const& term) {
      using Term = std::decay_t<decltype(term)>;
      Kokkos::parallel_for("bonded", Kokkos::RangePolicy<Exec, int>(0, term.count()),
                           ScatterElement<Term, Scatter>{term, scatter_});
    });
    Kokkos::Experimental::contribute(forces_, scatter_);
  }

private:
  Workload<Exec> const& work_;
  Kokkos::View<double* [3], typename Exec::array_layout, Place> forces_;
  Scatter scatter_;
};

template <class Exec>
using Atomics = EachTerm<Exec, ByAtomics<Exec>>;

// Also reports the time to set up, and after how many steps the lead over atomics has repaid it.
template <class Exec, class Step>
void time_steps(Trial& trial, Index atoms) {
  Exec const exec;
  auto const& work = last_made<Workload<Exec>>(atoms);
  Step step(work);
  trial.seconds = sample(exec, [&] { step(); });
  work.verify(trial);
  if constexpr (!std::is_same_v<Step, Atomics<Exec>>) {
    double const set_up = median(sample(exec, [&] { return Step(work); }));
    double const gain = median(sample(exec, Atomics<Exec>(work))) - median(trial.seconds);
    trial.counters["set_up_ms"] = 1e3 * set_up;
    if (gain > 0)
      trial.counters["steps_to_repay"] = std::ceil(set_up / gain);
  }
}

// Setting up for about that many dihedrals, with all that it allocates. A step then checks the
// result.
template <class Exec, class Method>
void time_set_up(Trial& trial, Index count) {
  Exec const exec;
  auto const& work = last_made<Workload<Exec>>(atoms_with_dihedrals(count));
  auto const& dihedrals = work.terms.template get<Dihedral>();
  trial.seconds = sample(exec, [&] { return Method(exec, dihedrals); });
  trial.counters["dihedrals"] = dihedrals.count();
  EachTerm<Exec, Method>{work}();
  work.verify(trial);
}

template <class Exec>
void add_assemblies() {
  auto const add_method = [system = system_name()](char const* family, Index size, char const* who,
                                                   void (*time)(Trial&, Index)) {
    add<Exec>({family, system, size, who}, [=](Trial& trial) { time(trial, size); });
  };
  for (Index const atoms : quick_or_full<Sizes>({100'000}, {100'000, 1'000'000, 10'000'000})) {
    add_method("assembly", atoms, "atomics", time_steps<Exec, Atomics<Exec>>);
    add_method("assembly", atoms, "scatter_view", time_steps<Exec, ByScatterView<Exec>>);
    add_method("assembly", atoms, "scansion_colors",
               time_steps<Exec, EachTerm<Exec, ByColors<Exec>>>);
    if constexpr (detail::runs_on_host<Exec>)
      add_method("assembly", atoms, "scansion_blocks",
                 time_steps<Exec, EachTerm<Exec, ByBlocks<Exec>>>);
    add_method("assembly", atoms, "scansion_plan", time_steps<Exec, EachTerm<Exec, ByPlan<Exec>>>);
  }
  Index const dihedrals = quick_or_full(100'000, 1'000'000);
  add_method("element_set_up", dihedrals, "scansion_colors", time_set_up<Exec, ByColors<Exec>>);
  add_method("element_set_up", dihedrals, "scansion_plan", time_set_up<Exec, ByPlan<Exec>>);
}

[[maybe_unused]] bool const assemblies_added =
    add_for_spaces(add_assemblies<Device>, add_assemblies<Host>);

} // namespace
} // namespace scansion::perf
