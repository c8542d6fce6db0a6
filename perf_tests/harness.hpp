// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// How every benchmark is registered, timed and failed. Scansion and its peers share all of it.

#include <scansion/backends/common/parallel.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <type_traits>
#include <vector>

namespace scansion::perf {

using detail::Index;

// Marks the benchmark as failed, and makes the program exit with 1.
void fail(benchmark::State& state, char const* why);

using Device = Kokkos::DefaultExecutionSpace;
using Host = Kokkos::DefaultHostExecutionSpace;

// Runs the registration for the default execution space, and for the host's if that is another.
inline bool add_for_spaces(void (*add_for_device)(), void (*add_for_host)()) {
  add_for_device();
  if (!std::is_same_v<Device, Host>)
    add_for_host();
  return true;
}

template <class Exec, class Body>
benchmark::internal::Benchmark* add(std::string const& family, std::string const& name,
                                    Body const& body) {
  std::string const full_name = family + "/" + Exec::name() + "/" + name;
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): Google Benchmark owns it
  return benchmark::RegisterBenchmark(full_name.c_str(), body)
      ->UseManualTime()
      ->Iterations(1)
      ->Unit(benchmark::kMicrosecond);
}

// Times call() and a fence by the wall clock, after one call to warm up. An iteration is the median
// of many such samples, so that set-up and verification run once. What call() returns is given to
// inspect() and destroyed off the clock.
template <class Exec, class Call, class Inspect>
void measure(benchmark::State& state, Exec const& exec, Call const& call, Inspect const& inspect) {
  using Clock = std::chrono::steady_clock;
  auto const time_once = [&] {
    exec.fence();
    auto const start = Clock::now();
    auto const result = call();
    exec.fence();
    std::chrono::duration<double> const elapsed = Clock::now() - start;
    inspect(result);
    return elapsed.count();
  };

  constexpr std::size_t min_samples = 5;
  constexpr std::size_t max_samples = 2001;
  constexpr double enough_seconds = 0.25;
  time_once();
  while (state.KeepRunning()) {
    std::vector<double> seconds;
    for (double sum = 0;
         seconds.size() < min_samples || (sum < enough_seconds && seconds.size() < max_samples);)
      sum += seconds.emplace_back(time_once());
    std::sort(seconds.begin(), seconds.end());
    state.SetIterationTime(seconds[seconds.size() / 2]);
    state.counters["samples"] = static_cast<double>(seconds.size());
  }
}

template <class Exec, class Call>
void measure(benchmark::State& state, Exec const& exec, Call const& call) {
  auto const with_result = [&] {
    call();
    return true;
  };
  measure(state, exec, with_result, [](bool /*result*/) {});
}

// The `Slot`th of some large uninitialized arrays that outlive a benchmark, so that page faults are
// paid once.
template <class Exec, int Slot>
void* arena(std::size_t bytes) {
  static Kokkos::View<char*, typename Exec::memory_space> memory;
  if (memory.extent(0) < bytes) {
    if (memory.data() == nullptr)
      Kokkos::push_finalize_hook([] { memory = {}; });
    memory = {};
    memory = detail::allocate<char>(Exec{}, "arena", bytes);
  }
  return memory.data();
}

template <class T, class Exec>
using Array = Kokkos::View<T*, typename Exec::memory_space, Kokkos::MemoryUnmanaged>;

template <class T, class Exec, int Slot>
Array<T, Exec> arena_array(Index size) {
  return Array<T, Exec>(static_cast<T*>(arena<Exec, Slot>(size * sizeof(T))), size);
}

} // namespace scansion::perf
