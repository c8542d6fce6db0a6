// SPDX-License-Identifier: BSD-3-Clause
// Calls from inside the caller's own OpenMP region, a Kokkos kernel, or a functor of another call.

#include "runtime/graph_families.hpp"
#include "support/spaces.hpp"

#include <atomic>
#include <iterator>
#include <mutex>

namespace scansion::test {

using HostExec = Kokkos::DefaultHostExecutionSpace;

// A set of arrays for each of several callers, and what the calls give outside any region.
template <class Families, class Exec>
class Callers {
public:
  explicit Callers(int count) : expected_(count), found_(count) {
    for (int k = 0; k < count; ++k) {
      own_.emplace_back(k);
      expected_[k] = all_calls(k, Exec{});
    }
  }

  void call(int k, Exec const& exec = {}) { found_[k] = all_calls(k, exec); }

  void expect_right_results() const {
    for (std::size_t k = 0; k < own_.size(); ++k)
      EXPECT_TRUE(same(found_[k], expected_[k])) << "for caller " << k;
  }

private:
  std::vector<Digest> all_calls(int k, Exec const& exec) {
    std::vector<Digest> digests(std::size(Families::names));
    for (std::size_t family = 0; family < digests.size(); ++family)
      digests[family] = own_[k].call(static_cast<int>(family), exec);
    return digests;
  }

  std::vector<Families> own_;
  std::vector<std::vector<Digest>> expected_;
  std::vector<std::vector<Digest>> found_;
};

// Adds ones. Now and then it finds its one by calls that take the same kinds of scratch.
struct AddOnes {
  ScanFamilies<HostExec>* inner;
  std::mutex* turn;
  Digest expected;

  SCANSION_DETAIL_MAY_CALL_HOST
  KOKKOS_FUNCTION void operator()(int i, int& sum, bool /*is_final*/) const {
    sum += i % 50'000 == 0 ? one() : 1;
  }

  int one() const {
    std::lock_guard const lock(*turn);
    return inner->call(0, HostExec{}) + inner->call(1, HostExec{}) == expected ? 1 : 0;
  }
};

TEST(ParallelRegions, AFunctorOfAScanMayScan) {
  if (std::string(HostExec::name()) == "Threads")
    GTEST_SKIP() << "Threads allows no launch inside a kernel";
  constexpr int size = 400'000;
  ScanFamilies<HostExec> inner(0);
  std::mutex turn;
  AddOnes const functor{&inner, &turn, inner.call(0, HostExec{}) + inner.call(1, HostExec{})};
  int total = 0;
  scansion::parallel_scan(Kokkos::RangePolicy<HostExec>(0, size), functor, total);
  EXPECT_EQ(total, size);
}

#ifdef KOKKOS_ENABLE_OPENMP

template <class Exec, class Region>
void expect_all_families(int count, Region const& region) {
  Callers<ScanFamilies<Exec>, Exec> scans(count);
  Callers<GraphFamilies<Exec>, Exec> graphs(count);
  region([&](int k) {
    scans.call(k);
    graphs.call(k);
  });
  scans.expect_right_results();
  graphs.expect_right_results();
}

TEST(ParallelRegions, OneThreadCallsWhileTheOthersWait) {
  expect_all_families<HostExec>(2, [](auto const& call) {
#pragma omp parallel num_threads(3)
    for (int k = 0; k < 2; ++k) {
      if (omp_get_thread_num() == k % omp_get_num_threads())
        call(k);
#pragma omp barrier
    }
  });
}

template <int Threads>
struct AllAtOnce {
  template <class Call>
  void operator()(Call const& call) const {
#pragma omp parallel for num_threads(Threads)
    for (int k = 0; k < Threads; ++k)
      call(k);
  }
};

TEST(ParallelRegions, AllThreadsCallAtOnce) {
  expect_all_families<HostExec>(1, AllAtOnce<1>{});
  expect_all_families<HostExec>(4, AllAtOnce<4>{});
#if defined(KOKKOS_ENABLE_SERIAL) && !defined(SCANSION_TEST_DEFAULT_SPACES)
  expect_all_families<Kokkos::Serial>(4, AllAtOnce<4>{});
#endif
}

TEST(ParallelRegions, WithNestedRegionsAllowed) {
  int const levels = omp_get_max_active_levels();
  omp_set_max_active_levels(2);
  expect_all_families<HostExec>(3, AllAtOnce<3>{});
  omp_set_max_active_levels(levels);
}

// Scans alone, since the calls on graphs free Views, and Kokkos then waits for the kernel.
TEST(ParallelRegions, TheBodyOfAKernelScans) {
  constexpr int count = 4;
  Callers<ScanFamilies<HostExec>, HostExec> scans(count);
  Kokkos::parallel_for("test", Kokkos::RangePolicy<HostExec>(0, count),
                       [&scans](int k) { scans.call(k); });
  scans.expect_right_results();
}

struct TestScratch {
  static constexpr char const* label = "test";
  static constexpr bool fenced_on_return = true;
};

TEST(ParallelRegions, ThePoolFreesNothingInside) {
  namespace tools = Kokkos::Tools::Experimental;
  static std::atomic<int> freed;
  freed = 0;
  auto const before = tools::get_callbacks();
  tools::set_deallocate_data_callback([](Kokkos::Tools::SpaceHandle /*space*/,
                                         char const* /*label*/, void const* /*address*/,
                                         std::uint64_t /*bytes*/) { ++freed; });
  AllAtOnce<70>{}([](int /*k*/) { // more threads than the pool has room for
    for (std::size_t const bytes : {1'000, 10'000})
      detail::take_scratch<TestScratch>(HostExec{}, bytes);
  });
  EXPECT_EQ(freed, 0);
  detail::take_scratch<TestScratch>(HostExec{}, 100'000);
  EXPECT_GE(freed, 2);
  tools::set_callbacks(before);
  detail::pool_of<TestScratch, HostExec>().clear();
}

#endif

} // namespace scansion::test
