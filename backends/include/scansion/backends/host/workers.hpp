// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Threads that take numbered pieces of work in order, and wait for each other's results.

#include <scansion/backends/common/kokkos/loops.hpp>

#include <atomic>
#include <exception>
#include <thread>
#include <utility>

namespace scansion::detail::host {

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

// Tells the processor that this thread only waits. Most Arm cores ignore `yield`, but pause for
// `isb`.
inline void spin_hint() {
#if defined(SCANSION_DETAIL_HOST_PASS) && defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(SCANSION_DETAIL_HOST_PASS) && defined(__aarch64__)
  asm volatile("isb");
#endif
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
      spin_hint();
    }
  }
}

// launch_shares(), which throws what a share has thrown.
template <class Exec>
[[gnu::noinline]] void run_guarded(Label const& label, Exec const& exec, Index count,
                                   ShareTask task) {
  Failure failure;
  auto const guarded = [&](Index share) { failure.guard([&] { task(share); }); };
  launch_shares(label, exec, count, count == 1 || in_region(exec) ? task : ShareTask(guarded));
  failure.rethrow();
}

// The same for any body(share).
template <class Exec, class Body>
void run_shares(Label const& label, Exec const& exec, Index count, Body const& body) {
  run_guarded(label, exec, count, ShareTask(body));
}

// Calls worker() once on each of up to `count` threads.
template <class Exec, class Worker>
void run_workers(Label const& label, Exec const& exec, Index count, Worker const& worker) {
  run_shares(label, exec, in_region(exec) ? 1 : count, [&worker](Index /*thread*/) { worker(); });
}

} // namespace scansion::detail::host
