// SPDX-License-Identifier: BSD-3-Clause
#include "mapping.hpp"

#include "ranks.hpp"

#include <nlohmann/json.hpp>

namespace scansion::perf {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Place, host, cpu, device, device_id, threads, cpus)

namespace {

// Whether this rank and those that share a CPU with it have more threads than CPUs.
bool lacks_cpus(Place const& place, Mapping const& mapping) {
  auto const is_shared = [&place](int cpu) { return place.cpus.count(cpu) > 0; };
  std::set<int> cpus;
  std::size_t threads = 0;
  for (Place const& other : mapping)
    if (other.host == place.host && std::any_of(other.cpus.begin(), other.cpus.end(), is_shared)) {
      cpus.insert(other.cpus.begin(), other.cpus.end());
      threads += other.threads;
    }
  return threads > cpus.size();
}

} // namespace

Mapping gather_mapping(Place const& own) {
  auto const packed = nlohmann::json::to_cbor(own);
  Mapping mapping(ranks::count());
  for (int rank = 0; rank < ranks::count(); ++rank)
    nlohmann::json::from_cbor(ranks::broadcast(rank, packed)).get_to(mapping[rank]);
  return mapping;
}

std::vector<std::string> warnings_of(Mapping const& mapping) {
  std::map<std::string, nlohmann::json> ranks_of_gpu;
  std::map<std::string, nlohmann::json> crowded_ranks_of_host;
  for (std::size_t rank = 0; rank < mapping.size(); ++rank) {
    Place const& place = mapping[rank];
    if (!place.device_id.empty())
      ranks_of_gpu[place.device_id + " on " + place.host].push_back(rank);
    if (lacks_cpus(place, mapping))
      crowded_ranks_of_host[place.host].push_back(rank);
  }

  std::vector<std::string> warnings;
  for (auto const& [gpu, group] : ranks_of_gpu)
    if (group.size() > 1)
      warnings.push_back("ranks " + group.dump() + " share the device " + gpu);
  for (auto const& [host, group] : crowded_ranks_of_host)
    warnings.push_back("the threads of ranks " + group.dump() + " share too few CPUs on " + host);
  return warnings;
}

void print(Mapping const& mapping, std::ostream& out) {
  int rank = 0;
  for (Place const& place : mapping)
    out << "Rank " << rank++ << ": " << place.host << ", " << place.device
        << (place.device_id.empty() ? "" : " (" + place.device_id + ")") << ", threads "
        << place.threads << ", CPUs "
        << (place.cpus.empty() ? "unknown" : std::to_string(place.cpus.size())) << '\n';
  for (std::string const& warning : warnings_of(mapping))
    out << "Warning: " << warning << ", so they slow each other down.\n";
}

} // namespace scansion::perf
