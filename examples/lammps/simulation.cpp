// SPDX-License-Identifier: BSD-3-Clause
#include "simulation.hpp"

#include <library.h>

#include <memory>
#include <stdexcept>
#include <unordered_map>

namespace scansion::example {
namespace {

void close(void* lammps) {
  lammps_close(lammps);
  lammps_mpi_finalize();
}

// With no charges and no wells, the pairs add nothing, nor do the dihedrals' 1-4 pairs.
std::string script(std::string const& path, int steps) {
  return R"(units real
    atom_style full
    pair_style lj/charmm/coul/charmm 8 10
    bond_style harmonic
    angle_style charmm
    dihedral_style charmm
    improper_style harmonic
    read_data ")" +
         path + R"("
    pair_coeff * * 0 1
    set group all charge 0
    timestep 0.25
    fix move all nve
    run )" +
         std::to_string(steps) + "\n";
}

} // namespace

Snapshot simulate(std::string const& path, int steps, std::vector<std::int64_t> const& ids) {
  std::array<std::string, 6> words{"lammps", "-nocite", "-log", "none", "-screen", "none"};
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words)
    arguments.push_back(word.data());
  arguments.push_back(nullptr);
  std::unique_ptr<void, decltype(&close)> const owner(
      lammps_open_no_mpi(words.size(), arguments.data(), nullptr), close);
  void* const lammps = owner.get();
  if (lammps == nullptr)
    throw std::runtime_error("LAMMPS did not start");
  lammps_commands_string(lammps, script(path, steps).c_str());
  if (std::array<char, 512> message{};
      lammps_get_last_error_message(lammps, message.data(), message.size()) != 0)
    throw std::runtime_error(message.data());

  // LAMMPS has sorted its atoms by now.
  void const* const tags = lammps_extract_atom(lammps, "id");
  bool const wide = lammps_extract_setting(lammps, "tagint") == sizeof(std::int64_t);
  std::unordered_map<std::int64_t, int> place;
  for (int i = 0; i < lammps_extract_setting(lammps, "nlocal"); ++i)
    place[wide ? static_cast<std::int64_t const*>(tags)[i] : static_cast<int const*>(tags)[i]] = i;
  auto const by_id = [&](char const* name) {
    auto const* const rows = static_cast<double**>(lammps_extract_atom(lammps, name));
    std::vector<Triple> vectors;
    for (std::int64_t const id : ids) {
      double const* const row = rows[place.at(id)];
      vectors.push_back({row[0], row[1], row[2]});
    }
    return vectors;
  };
  return {by_id("x"), by_id("f"), lammps_get_thermo(lammps, "pe")};
}

} // namespace scansion::example
