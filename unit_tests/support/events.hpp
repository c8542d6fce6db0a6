// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// What Kokkos Tools see of a call.

#include <Kokkos_Core.hpp>

#include <set>
#include <string>
#include <vector>

namespace scansion::test {

struct Events {
  std::vector<std::string> kernels;
  std::vector<std::string> allocations;
  std::vector<std::string> fences;
};

// The first `parts` parts of each label, such as "scansion::color" for 2. A label that has no more
// than that names no phase, and is marked.
inline std::set<std::string> beginnings(std::vector<std::string> const& labels, int parts = 2) {
  std::set<std::string> all;
  for (std::string const& label : labels) {
    std::size_t end = 0;
    for (int part = 0; part < parts && end != std::string::npos; ++part)
      end = label.find("::", end + 1);
    all.insert(end == std::string::npos ? label + " (and no more)" : label.substr(0, end));
  }
  return all;
}

template <class Call>
Events watch(Call const& call) {
  namespace tools = Kokkos::Tools::Experimental;
  static Events events;
  events = {};
  auto const on_kernel = [](char const* label, std::uint32_t /*device*/, std::uint64_t* /*id*/) {
    events.kernels.emplace_back(label);
  };
  auto const before = tools::get_callbacks();
  tools::set_begin_parallel_for_callback(on_kernel);
  tools::set_begin_parallel_reduce_callback(on_kernel);
  tools::set_allocate_data_callback([](Kokkos::Tools::SpaceHandle /*space*/, char const* label,
                                       void const* /*address*/, std::uint64_t bytes) {
    if (bytes > 0) // Kokkos reports one of no bytes for each CUDA team launch
      events.allocations.emplace_back(label);
  });
#if KOKKOS_VERSION >= 30500
  tools::set_begin_fence_callback(
      [](char const* label, std::uint32_t /*device*/, std::uint64_t* /*id*/) {
        // Kokkos fences around the events of any tool that watches, and Threads ends each launch
        // so.
        std::string const name = label;
        if (name.find("Kokkos::Tools::") != 0 && name.find("Kokkos::ThreadsInternal::fence") != 0)
          events.fences.emplace_back(label);
      });
#endif
  call();
  tools::set_callbacks(before);
  return events;
}

} // namespace scansion::test
