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

struct Timing {
  double median;
  std::size_t samples;
};

struct Ignore {
  template <class Result>
  void operator()(Result const& /*result*/) const {}
};

// Times call() and a fence by the wall clock, many times, after one call to warm up. What call()
// returns is given to inspect() and destroyed off the clock.
template <class Exec, class Call, class Inspect = Ignore>
Timing sample(Exec const& exec, Call const& call, Inspect const& inspect = {}) {
  using Clock = std::chrono::steady_clock;
  auto const time_once = [&] {
    exec.fence();
    auto const start = Clock::now();
    auto const stop = [&] {
      exec.fence();
      return std::chrono::duration<double>(Clock::now() - start).count();
    };
    if constexpr (std::is_void_v<decltype(call())>) {
      call();
      return stop();
    } else {
      auto const result = call();
      double const elapsed = stop();
      inspect(result);
      return elapsed;
    }
  };

  constexpr std::size_t min_samples = 5;
  constexpr std::size_t max_samples = 2001;
  constexpr double enough_seconds = 0.25;
  time_once();
  std::vector<double> seconds;
  for (double sum = 0;
       seconds.size() < min_samples || (sum < enough_seconds && seconds.size() < max_samples);)
    sum += seconds.emplace_back(time_once());
  std::sort(seconds.begin(), seconds.end());
  return {seconds[seconds.size() / 2], seconds.size()};
}

// An iteration is the median of the samples, so that set-up and verification run once. Returns it.
template <class Exec, class Call, class Inspect = Ignore>
double measure(benchmark::State& state, Exec const& exec, Call const& call,
               Inspect const& inspect = {}) {
  Timing timing{};
  while (state.KeepRunning()) {
    timing = sample(exec, call, inspect);
    state.SetIterationTime(timing.median);
    state.counters["samples"] = static_cast<double>(timing.samples);
  }
  return timing.median;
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
