// SPDX-License-Identifier: BSD-3-Clause
// Computes the bonded forces of a running LAMMPS system in three ways, and checks each against
// LAMMPS' own.
//
//   lammps_forces DATA_FILE
//
// Standard output holds only what repeats: a digest of the bits that colors and the plan give.

#include "assembly.hpp"
#include "simulation.hpp"

#include <scansion/segmented_reduce.hpp>

#include <cstdio>
#include <cstring>

namespace scansion::example {
namespace {

using Exec = Kokkos::DefaultExecutionSpace;
using Memory = Exec::memory_space;

struct Result {
  Forces<Memory> forces;
  double energy = 0;
};

double repeatable_sum(Exec const& exec, Energies<Memory> const& energies) {
  Energies<Memory> const sum("sum", 1);
  segmented_reduce(exec, uniform(INT64_MAX), energies, sum, reproducible(Sum{}));
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, sum)(0);
}

template <class Method>
Result compute(BondedTerms<Memory> const& terms, int num_atoms) {
  Exec const exec;
  Forces<Memory> const forces("forces", num_atoms);
  double energy = 0;
  terms.for_each([&](auto const& term) {
    Energies<Memory> const energies("energies", term.count());
    Method const method(exec, term);
    method.add(exec, term, forces, energies);
    energy += repeatable_sum(exec, energies);
  });
  return {forces, energy};
}

void print_digest(char const* name, Result const& result) {
  auto const forces = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, result.forces);
  unsigned long long digest = 0;
  for (std::size_t i = 0; i < forces.size(); ++i) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, forces.data() + i, sizeof bits);
    digest = (digest ^ digest >> 29 ^ bits) * 0x9e3779b97f4a7c15U;
  }
  std::printf("%-7s energy %a, forces %016llx\n", name, result.energy, digest);
}

bool matches(char const* name, Result const& result, Snapshot const& lammps) {
  constexpr double tolerance = 1e-10;
  double const of_forces = relative_error(result.forces, lammps.forces);
  double const of_energy = std::abs(result.energy / lammps.energy - 1);
  std::fprintf(stderr, "%-7s against LAMMPS: forces %.1e, energy %.1e\n", name, of_forces,
               of_energy);
  return of_forces <= tolerance && of_energy <= tolerance;
}

bool run(char const* path) {
  constexpr int steps = 10;
  MolecularSystem system = load_system(path);
  Snapshot const lammps = simulate(path, steps, system.ids);
  system.positions = lammps.positions;
  BondedTerms<Memory> const terms(system);

  bool good = matches("atomics", compute<ByAtomics<Exec>>(terms, system.num_atoms()), lammps);
  for (auto const& [name, method] :
       {std::pair("colors", &compute<ByColors<Exec>>),
        std::pair("blocks", &compute<ByBlocks<Exec>>), std::pair("plan", &compute<ByPlan<Exec>>)}) {
    Result const result = method(terms, system.num_atoms());
    print_digest(name, result);
    good &= matches(name, result, lammps);
  }
  return good;
}

} // namespace
} // namespace scansion::example

int main(int argc, char** argv) {
  Kokkos::ScopeGuard const kokkos(argc, argv);
  if (argc != 2) {
    std::fputs("usage: lammps_forces DATA_FILE\n", stderr);
    return 2;
  }
  try {
    return scansion::example::run(argv[1]) ? 0 : 1;
  } catch (std::exception const& error) {
    std::fprintf(stderr, "lammps_forces: %s\n", error.what());
    return 1;
  }
}
