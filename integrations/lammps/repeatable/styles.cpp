// SPDX-License-Identifier: BSD-3-Clause
// The warning about styles that may not repeat.

#include "kokkos.h"

#include "comm.h"
#include "compute.h"
#include "error.h"
#include "fix.h"
#include "force.h"
#include "modify.h"
#include "update.h"

#include <vector>

namespace LAMMPS_NS::Repeatable {
namespace {

// The KOKKOS styles that have been adapted, or that need no change, and have been seen to repeat.
bool is_known_to_repeat(std::string const& command_and_style) {
  static std::set<std::string> const known{"pair_style lj/cut",
                                           "pair_style eam",
                                           "pair_style lj/charmm/coul/long",
                                           "bond_style fene",
                                           "bond_style harmonic",
                                           "angle_style charmm",
                                           "dihedral_style charmm",
                                           "improper_style harmonic",
                                           "kspace_style pppm",
                                           "fix nve",
                                           "fix nvt",
                                           "fix npt",
                                           "fix langevin",
                                           "fix shake",
                                           "compute temp"};
  return known.count(command_and_style) > 0;
}

// Any other style outside the KOKKOS package runs on one thread, and so repeats as it is.
bool may_use_threads(std::string const& style) {
  for (char const* const pattern : {"^hybrid", "/omp$", "/gpu$", "/intel$", "^pppm.*/dielectric$"})
    if (utils::strmatch(style, pattern))
      return true;
  return false;
}

class Doubts {
public:
  void consider(std::string const& command, char const* given) {
    std::string const style = given == nullptr ? "" : given;
    std::size_t const kokkos = style.rfind("/kk");
    if (kokkos != std::string::npos) {
      if (!is_known_to_repeat(command + " " + style.substr(0, kokkos)))
        add(command + " " + style);
    } else if (may_use_threads(style)) {
      add(command + " " + style);
    }
  }

  void add(std::string const& what) { all_.push_back(what); }

  // Those that are not yet in `named`, which gains them.
  std::string take_new(std::set<std::string>& named) const {
    std::string list;
    for (std::string const& what : all_)
      if (named.insert(what).second)
        list += (list.empty() ? "" : ", ") + what;
    return list;
  }

private:
  std::vector<std::string> all_;
};

} // namespace

void check_styles(LAMMPS* lmp) {
  constexpr int minimizing = 2;
  Force const& force = *lmp->force;
  Doubts doubts;
  doubts.consider("pair_style", force.pair_style);
  doubts.consider("bond_style", force.bond_style);
  doubts.consider("angle_style", force.angle_style);
  doubts.consider("dihedral_style", force.dihedral_style);
  doubts.consider("improper_style", force.improper_style);
  doubts.consider("kspace_style", force.kspace_style);
  if (lmp->update->whichflag == minimizing)
    doubts.consider("min_style", lmp->update->minimize_style);
  for (Fix const* const fix : lmp->modify->get_fix_list())
    doubts.consider("fix", fix->style);
  for (Compute const* const compute : lmp->modify->get_compute_list()) {
    if (compute->peatomflag != 0 || compute->pressatomflag != 0) // still added up by atomics
      doubts.add(std::string("compute ") + compute->style);
    else
      doubts.consider("compute", compute->style);
  }
  if (lmp->kokkos->autotuning != 0)
    doubts.add("package kokkos auto/tuning");

  std::string const list = doubts.take_new(run_of(lmp).named_styles);
  if (!list.empty() && lmp->comm->me == 0)
    lmp->error->warning(FLERR, "This run may not repeat bit for bit, since it uses {}", list);
}

} // namespace LAMMPS_NS::Repeatable
