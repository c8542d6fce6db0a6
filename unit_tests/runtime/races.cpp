// SPDX-License-Identifier: BSD-3-Clause
// The host's threads under ThreadSanitizer. With an argument, two workers race on purpose.

#include "runtime/scan_families.hpp"

#include <scansion/accumulator.hpp>
#include <scansion/fixed_colors.hpp>
#include <scansion/team.hpp>

#include <pthread.h>
#include <sanitizer/tsan_interface.h>

#include <cstdio>
#include <iterator>
#include <thread>

// GCC's OpenMP runtime is not instrumented, so the linker sends each parallel region through here.
// This tells the sanitizer of the fork and the join, and of no order among the workers.
// NOLINTBEGIN(clang-diagnostic-reserved-identifier,readability-identifier-naming)
extern "C" void __real_GOMP_parallel(void (*body)(void*), void* data, unsigned threads,
                                     unsigned flags);

extern "C" void __wrap_GOMP_parallel(void (*body)(void*), void* data, unsigned threads,
                                     unsigned flags) {
  struct Region {
    void (*body)(void*);
    void* data;
    char fork;
    char join;
  } region{body, data, 0, 0};
  auto const on_each_thread = [](void* address) {
    Region& shared = *static_cast<Region*>(address);
    __tsan_acquire(&shared.fork);
    shared.body(shared.data);
    __tsan_release(&shared.join);
  };
  __tsan_release(&region.fork);
  __real_GOMP_parallel(on_each_thread, &region, threads, flags);
  __tsan_acquire(&region.join);
}
// NOLINTEND(clang-diagnostic-reserved-identifier,readability-identifier-naming)

namespace scansion::test {
namespace {

using Exec = Kokkos::OpenMP;

template <class Body>
void on_threads(int count, Body const& body) {
  std::vector<std::thread> threads;
  threads.reserve(count);
  for (int k = 0; k < count; ++k)
    threads.emplace_back(body, k);
  for (std::thread& thread : threads)
    thread.join();
}

// The sanitizer reports only what it sees two threads do, and one thread may take all the pieces of
// a short call. So each is made several times.
template <class Call>
bool repeats(Call const& call) {
  Digest const first = call();
  for (int round = 0; round < 4; ++round)
    if (call() != first)
      return false;
  return true;
}

bool scans() {
  ScanFamilies<Exec> families(0);
  for (int k = 0; k < static_cast<int>(std::size(ScanFamilies<Exec>::names)); ++k)
    if (!repeats([&] { return families.call(k, Exec{}); }))
      return false;
  return true;
}

bool colorings() {
  ChainAndClique source(0);
  return repeats([&] {
    auto const graph = graph_from_edges(Exec{}, ChainAndClique::size, source.edges());
    Coloring<Kokkos::HostSpace> zeros{
        Kokkos::View<int*, Kokkos::HostSpace>("zeros", ChainAndClique::size)};
    repair(Exec{}, graph, zeros);
    return digest_of(color(Exec{}, graph, {Order::Automatic}).colors) +
           digest_of(color(Exec{}, graph, {Order::Natural}).colors) + digest_of(zeros.colors);
  });
}

// All threads add to all sums, and some of the terms wrap.
bool accumulators() {
  Kokkos::View<double*, Exec> const totals("totals", 5'000);
  auto const sums = accumulator(Exec{}, totals, 1);
  Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(0, 100'000),
                       [&](int k) { sums.access()(k % 5'000) += k < 52'500 ? 1 : -1; });
  Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(0, 2'500), [&](int k) { sums.access()(k) -= 1; });
  contribute(Exec{}, totals, sums);
  return totals(0) == 1 && totals(4'999) == 0;
}

// Two workers throw while a third waits for them.
bool failing_workers() {
  detail::Tickets tickets;
  detail::host::Mailbox<int> never;
  try {
    detail::host::run_workers("test", Exec{}, 3, [&] {
      if (tickets.take() == 0)
        never.wait();
      throw std::domain_error("test");
    });
  } catch (std::domain_error const&) {
    return true;
  }
  return false;
}

// Kokkos' own teams meet through fences, which the sanitizer does not follow.
struct Member {
  using execution_space = Exec;
  static constexpr int size = 4;

  int rank;
  pthread_barrier_t* barrier;
  std::uintptr_t* slot;

  int team_rank() const { return rank; }
  int team_size() const { return size; }
  void team_barrier() const { pthread_barrier_wait(barrier); }

  void team_broadcast(std::uintptr_t& value, int from) const {
    if (rank == from)
      *slot = value;
    team_barrier();
    value = *slot;
    team_barrier();
  }
};

bool teams() {
  pthread_barrier_t barrier;
  pthread_barrier_init(&barrier, nullptr, Member::size);
  std::uintptr_t slot = 0;
  std::atomic<bool> right = true;
  on_threads(Member::size, [&](int rank) {
    Member const member{rank, &barrier, &slot};
    for (int round = 1; round < 20; ++round)
      if (Team<Member>(member).exclusive_scan(round).value != rank * round)
        right = false;
  });
  pthread_barrier_destroy(&barrier);
  return right;
}

// More threads than the pool has room for, so that they drop buffers that others hold.
bool scratch_pool() {
  constexpr int count = 80;
  std::atomic<int> arrived = 0;
  std::atomic<bool> right = true;
  on_threads(count, [&](int k) {
    for (int round = 1; round <= 3; ++round) {
      auto const scratch = detail::take_scratch<detail::CarryScratch>(Exec{}, round * 2'000UL);
      *scratch.as<int>() = k;
      arrived.fetch_add(1, std::memory_order_relaxed);
      detail::host::wait_until(
          [&] { return arrived.load(std::memory_order_relaxed) >= round * count; });
      if (*scratch.as<int>() != k)
        right = false;
    }
  });
  return right;
}

void race() {
  std::atomic<int> arrived = 0;
  int shared = 0;
  detail::host::run_workers("test", Exec{}, 2, [&] {
    int const turn = arrived.fetch_add(1, std::memory_order_relaxed);
    detail::host::wait_until([&] { return arrived.load(std::memory_order_relaxed) >= 2 + turn; });
    ++shared;
    arrived.fetch_add(1, std::memory_order_relaxed);
  });
}

} // namespace
} // namespace scansion::test

int main(int argc, char** /*argv*/) {
  using namespace scansion::test;
  Kokkos::ScopeGuard const kokkos;
  if (Exec{}.concurrency() < 3) {
    std::puts("This needs three threads or more.");
    return 1;
  }
  if (argc > 1) {
    race();
    return 0;
  }
  bool const right =
      scans() && colorings() && accumulators() && failing_workers() && teams() && scratch_pool();
  std::puts(right ? "All results are right." : "A result is wrong.");
  return right ? 0 : 1;
}
