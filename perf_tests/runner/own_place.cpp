// SPDX-License-Identifier: BSD-3-Clause
// Asks Kokkos and the system where this process runs.

#include "mapping.hpp"

#include <Kokkos_Core.hpp>

#include <sched.h>
#include <unistd.h>

#include <array>
#include <fstream>
#include <iomanip>
#include <mutex>
#include <sstream>

namespace scansion::perf {
namespace {

using HostThreads = Kokkos::DefaultHostExecutionSpace;

std::string cpu_model() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);)
    if (auto const colon = line.find(": "); line.rfind("model name", 0) == 0 && colon < line.size())
      return line.substr(colon + 2);
  return "unknown CPU";
}

// Each thread is asked, since OpenMP may bind each to a CPU of its own.
std::set<int> usable_cpus([[maybe_unused]] int threads) {
  std::set<int> cpus;
#ifdef __linux__
  std::mutex mutex;
  auto const add_own_cpus = [&](int /*thread*/) {
    std::lock_guard const lock(mutex);
    cpu_set_t mask;
    if (sched_getaffinity(0, sizeof mask, &mask) == 0)
      for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu)
        if (CPU_ISSET(cpu, &mask))
          cpus.insert(cpu);
  };
  Kokkos::parallel_for(Kokkos::RangePolicy<HostThreads>(0, threads).set_chunk_size(1),
                       add_own_cpus);
  Kokkos::fence();
#endif
  return cpus;
}

} // namespace

Place own_place() {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  int const threads = HostThreads{}.concurrency();
  Place place{host.data(), cpu_model(), cpu_model(), "", threads, usable_cpus(threads)};
  if (!std::is_same_v<Kokkos::DefaultExecutionSpace, HostThreads>)
    place.device = std::string("a device of ") + Kokkos::DefaultExecutionSpace::name();
#ifdef KOKKOS_ENABLE_CUDA
  auto const& properties = Kokkos::Cuda{}.cuda_device_prop();
  std::ostringstream id;
  id << "GPU-" << std::hex << std::setfill('0'); // as nvidia-smi -L writes it
  for (int k = 0; k < 16; ++k)
    id << (k == 4 || k == 6 || k == 8 || k == 10 ? "-" : "") << std::setw(2)
       << (properties.uuid.bytes[k] & 0xff);
  place.device = properties.name;
  place.device_id = id.str();
#endif
  return place;
}

} // namespace scansion::perf
