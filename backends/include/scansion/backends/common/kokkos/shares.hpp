// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The one Kokkos launch behind all of the library's loops on a host.
//
// A Kokkos::parallel_for takes about 0.15 s to compile, and a coloring has some fifty loops. So
// they share one, which calls each thread's part through a pointer.

#include <scansion/backends/common/support/index.hpp>

#include <atomic>

namespace scansion::detail {

inline constexpr int cache_line = 64;

template <class Exec>
using IndexPolicy = Kokkos::RangePolicy<Exec, Kokkos::IndexType<Index>>;

// Refers to any body(share), which must outlive it.
class ShareTask {
public:
  template <class Body>
  explicit ShareTask(Body const& body)
      : body_(&body),
        call_([](void const* erased, Index share) { (*static_cast<Body const*>(erased))(share); }) {
  }

  void operator()(Index share) const { call_(body_, share); }

private:
  void const* body_;
  void (*call_)(void const*, Index);
};

// Calls task(share) for each share below `count`, and returns when all calls have. Share k goes to
// thread k, as in a Kokkos loop, so it finds the memory that the thread has touched before. Inside
// a parallel region, the calling thread takes all shares.
template <class Exec>
[[gnu::noinline]] void launch_shares(Label const& label, Exec const& exec, Index count,
                                     ShareTask task) {
  static_assert(launch_is_blocking<Exec>);
  if (count == 1 || in_region(exec)) {
    KernelEvent const event(label, exec);
    for (Index share = 0; share < count; ++share)
      task(share);
  } else {
    Kokkos::parallel_for(label.text(), IndexPolicy<Exec>(exec, 0, count).set_chunk_size(1), task);
  }
}

// A piece goes only to a thread that is running, and pieces go out in ascending order. So a worker
// may wait for any earlier piece, however many of the threads run at once: the lowest unfinished
// piece never waits.
class alignas(cache_line) Tickets {
public:
  Index take() { return next_.fetch_add(1, std::memory_order_relaxed); }

private:
  std::atomic<Index> next_{0};
};

// Through a copy, the compiler knows that no store changes a functor's pointers. Copying one that
// holds Views would cost more than that saves.
template <class Functor>
using LocalCopy =
    std::conditional_t<std::is_trivially_copyable_v<Functor>, Functor const, Functor const&>;

} // namespace scansion::detail
