// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Benchmarks on a Kokkos execution space: their clock, their memory, and the copy they are held to.

#include "runner/trial.hpp"

#include <scansion/backends/common/kokkos/loops.hpp>

#include <algorithm>
#include <chrono>
#include <type_traits>

namespace scansion::perf {

using detail::Index;

using Device = Kokkos::DefaultExecutionSpace;
using Host = Kokkos::DefaultHostExecutionSpace;

// Has the registration run for the default execution space, and for the host's if that is another.
inline bool add_for_spaces(void (*add_for_device)(), void (*add_for_host)()) {
  return add_later(add_for_device) && (std::is_same_v<Device, Host> || add_later(add_for_host));
}

double time_device_copy(Index bytes, Timing timing);
double time_host_copy(Index bytes, Timing timing);

template <class Exec>
void add(Case const& what, std::function<void(Trial&)> const& body) {
  add_benchmark({Exec::name(), std::is_same_v<Exec, Host> ? time_host_copy : time_device_copy},
                what, body);
}

struct Ignore {
  template <class Result>
  void operator()(Result const& /*result*/) const {}
};

// Times call() and a fence by the wall clock. What call() returns is given to inspect() and
// destroyed off the clock.
template <class Exec, class Call, class Inspect = Ignore>
std::vector<double> sample(Exec const& exec, Call const& call, Inspect const& inspect = {}) {
  using Clock = std::chrono::steady_clock;
  return take_samples([&] {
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
  });
}

// The time of a call among many with no fence between, as an application makes them. The longer
// the calls, the fewer there are.
template <class Exec, class Call>
std::vector<double> sample_queued(Exec const& exec, Index bytes, Call const& call) {
  Index const calls = std::clamp<Index>((Index{1} << 33) / bytes, 8, 200);
  std::vector<double> seconds = sample(exec, [&] {
    for (Index k = 0; k < calls; ++k)
      call();
  });
  for (double& each : seconds)
    each /= static_cast<double>(calls);
  return seconds;
}

// Times call() in the way that the trial asks for. Its bytes must be set.
template <class Exec, class Call>
void time_calls(Trial& trial, Exec const& exec, Call const& call) {
  trial.seconds =
      trial.timing == Timing::Queued ? sample_queued(exec, trial.bytes, call) : sample(exec, call);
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

// T(size), for inputs that are slow to make. Only the last one asked for is kept.
template <class T>
T const& last_made(Index size) {
  static std::map<Index, T> last;
  if (last.empty())
    Kokkos::push_finalize_hook([] { last.clear(); });
  if (last.count(size) == 0) {
    last.clear();
    last.emplace(size, size);
  }
  return last.at(size);
}

template <class... Views>
Index bytes_of(Views const&... views) {
  return static_cast<Index>(((views.size() * sizeof(typename Views::value_type)) + ...));
}

} // namespace scansion::perf
