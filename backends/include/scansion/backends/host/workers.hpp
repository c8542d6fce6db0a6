// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Threads that take numbered pieces of work in order, and wait for each other's results.

#include <scansion/backends/common/parallel.hpp>

#include <atomic>
#include <thread>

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

// Spins briefly, then gives the core away: with more threads than cores, the thread waited for may
// need this very core.
template <class Ready>
void wait_until(Ready const& ready) {
  constexpr int spins_before_yield = 64;
  for (int spins = 0; !ready();) {
    if (spins == spins_before_yield) {
      std::this_thread::yield();
    } else {
      ++spins;
#if defined(__x86_64__) && !defined(__CUDA_ARCH__)
      __builtin_ia32_pause();
#endif
    }
  }
}

// Calls worker() once on each of `count` threads, and returns when all have.
template <class Exec, class Worker>
void run_workers(char const* label, Exec const& exec, Index count, Worker const& worker) {
  if (count == 1) {
    KernelEvent const event(label, exec);
    worker();
  } else {
    Kokkos::parallel_for(label, IndexPolicy<Exec>(exec, 0, count).set_chunk_size(1),
                         [&worker](Index /*thread*/) { worker(); });
  }
}

} // namespace scansion::detail::host
