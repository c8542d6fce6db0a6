// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Threads that take numbered pieces of work in order, and wait for each other's results.

#include <scansion/backends/common/kokkos/loops.hpp>

#include <atomic>
#include <exception>
#include <thread>
#include <utility>

namespace scansion::detail::host {

inline constexpr int cache_line = 64;

// A piece goes only to a thread that is running, and pieces go out in ascending order. So a worker
// may wait for any earlier piece, however many of the threads run at once: the lowest unfinished
// piece never waits.
class alignas(cache_line) Tickets {
public:
  Index take() { return next_.fetch_add(1, std::memory_order_relaxed); }

private:
  std::atomic<Index> next_{0};
};

// The first exception among the workers of a call. One that leaves a thread of OpenMP ends the
// program, and the others would wait for the lost piece for ever. So they give up.
class Failure {
public:
  template <class Worker>
  void guard(Worker const& worker) noexcept {
    Failure const* const outer = std::exchange(of_this_thread(), this);
    try {
      worker();
    } catch (...) {
      if (!happened_.exchange(true, std::memory_order_relaxed))
        first_ = std::current_exception();
    }
    of_this_thread() = outer;
  }

  // Once all workers have returned.
  void rethrow() const {
    if (first_)
      std::rethrow_exception(first_);
  }

  static void give_up_if_any() {
    Failure const* const failure = of_this_thread();
    if (failure != nullptr && failure->happened_.load(std::memory_order_relaxed))
      throw GivenUp{};
  }

private:
  struct GivenUp {};

  static Failure const*& of_this_thread() {
    thread_local Failure const* failure = nullptr;
    return failure;
  }

  std::atomic<bool> happened_{false};
  std::exception_ptr first_;
};

[[gnu::noinline]] inline void yield_to_others() {
  Failure::give_up_if_any();
  std::this_thread::yield();
}

// Spins briefly, then gives the core away: with more threads than cores, the thread waited for may
// need this very core.
template <class Ready>
void wait_until(Ready const& ready) {
  for (int spins = 0; !ready();) {
    if (spins == tuning::spins_before_yield) {
      yield_to_others();
    } else {
      ++spins;
#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
      __builtin_ia32_pause();
#endif
    }
  }
}

// Calls body(share) for each share below `count`, and returns when all calls have. Share k goes to
// thread k, as in a Kokkos loop, so it finds the pages that the thread touched first. Throws what a
// call threw.
template <class Exec, class Body>
void run_shares(Label const& label, Exec const& exec, Index count, Body const& body) {
  if (count == 1 || in_region(exec)) {
    KernelEvent const event(label, exec);
    for (Index share = 0; share < count; ++share)
      body(share);
  } else {
    Failure failure;
    Kokkos::parallel_for(label.text(), IndexPolicy<Exec>(exec, 0, count).set_chunk_size(1),
                         [&failure, &body](Index share) { failure.guard([&] { body(share); }); });
    failure.rethrow();
  }
}

// Calls worker() once on each of up to `count` threads.
template <class Exec, class Worker>
void run_workers(Label const& label, Exec const& exec, Index count, Worker const& worker) {
  run_shares(label, exec, in_region(exec) ? 1 : count, [&worker](Index /*thread*/) { worker(); });
}

} // namespace scansion::detail::host
