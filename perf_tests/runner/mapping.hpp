// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Where each rank runs, and which ranks are in each other's way.

#include <iosfwd>
#include <set>
#include <string>
#include <vector>

namespace scansion::perf {

struct Place {
  std::string host;
  std::string cpu;
  std::string device;    // the GPU's model, or else the CPU's
  std::string device_id; // of a GPU; the same in every process, whichever devices each may see
  int threads = 1;
  std::set<int> cpus; // that those threads may run on; empty if unknown
};

using Mapping = std::vector<Place>; // by rank

Place own_place(); // needs Kokkos to be running

Mapping gather_mapping(Place const& own);

// A sentence for each GPU with several ranks, and for each node whose ranks lack CPUs.
std::vector<std::string> warnings_of(Mapping const& mapping);

void print(Mapping const& mapping, std::ostream& out);

} // namespace scansion::perf
