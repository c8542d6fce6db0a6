// SPDX-License-Identifier: BSD-3-Clause
// What a host program sees of each device-wide call, from the pool and from a Workspace.

#include "scan/oracle.hpp"
#include "support/events.hpp"

#include <scansion/scansion.hpp>

#include <thread>

namespace scansion::test {

SCANSION_SUITE(Scratch);

struct Ones {
  KOKKOS_FUNCTION bool operator()(Index /*i*/) const { return true; }
  KOKKOS_FUNCTION void operator()(Index /*i*/, Index /*position*/) const {}
  KOKKOS_FUNCTION void operator()(int /*i*/, int& sum, bool /*is_final*/) const { ++sum; }
};

struct CountIndices {
  KOKKOS_FUNCTION void operator()(int /*i*/, int& sum) const { ++sum; }
};

template <class Exec>
struct EveryCall {
  int size;
  Array<int, Exec> data = upload<Exec>(std::vector<int>(size + 1));
  Array<int, Exec> starts = upload<Exec, int>({0, 5, size});
  Array<int, Exec> few = upload<Exec, int>({0, 0, 0});
  Array<int, Exec> bins = upload<Exec>(std::vector<int>(size + 1));
  Array<int, Exec> order = upload<Exec>(std::vector<int>(size));
  Array<double, Exec> totals = upload<Exec>(std::vector<double>(size));
  Accumulator<1, Exec> sums = accumulator(Exec{}, totals, 1);

  template <class Where, class Total>
  void operator()(Where const& where, Total&& total) const {
    auto const in = slice(data, 0, size);
    counts_to_offsets(where, in, data, total);
    segmented_reduce(where, offsets(starts), in, slice(few, 0, 2));
    segmented_inclusive_scan(where, offsets(starts), in, in);
    Kokkos::View<int**, typename Exec::memory_space> const matrix(data.data(), size / 2, 2);
    axis_inclusive_scan(where, 0, matrix, matrix);
    compact(where, size, Ones{}, Ones{}, total);
    bin_by_key(where, in, size, bins, order);
    contribute(Exec{}, totals, sums);
    scansion::reduce(where, in, total);
    scansion::parallel_reduce("ones", Kokkos::RangePolicy<Exec>(0, size), CountIndices{}, total);
    scansion::parallel_scan("ones", Kokkos::RangePolicy<Exec>(0, size), Ones{}, total);
  }
};

// For that back end's teams Kokkos makes allocations of its own.
template <class Exec>
constexpr bool is_portable = detail::backend_for<Exec> == detail::Backend::Portable;

template <class Exec, class Where>
void expect_a_good_guest(Where const& where) {
  for (int const size : {10, 300'000}) {
    EveryCall<Exec> const calls{size};
    auto const total = Kokkos::subview(calls.few, 2);
    for (std::string const& label : watch([&] { calls(where, total); }).allocations)
      EXPECT_TRUE(label.find("scansion::scratch::") == 0 ||
                  (is_portable<Exec> && label.find("scansion::") != 0))
          << label;

    Events const events = watch([&] { calls(where, total); });
    EXPECT_TRUE(same(events.allocations, {}));
    EXPECT_EQ(beginnings(events.kernels),
              (std::set<std::string>{
                  "scansion::counts_to_offsets", "scansion::segmented_reduce",
                  "scansion::segmented_inclusive_scan", "scansion::axis_inclusive_scan",
                  "scansion::compact", "scansion::bin_by_key", "scansion::contribute",
                  "scansion::reduce", "scansion::parallel_reduce", "scansion::parallel_scan"}));
    EXPECT_EQ(events.kernels.back(), "scansion::parallel_scan::ones");
    if (!detail::fences_for_scratch<Exec>) {
      EXPECT_TRUE(same(events.fences, {}));
    }
  }
}

TYPED_TEST(Scratch, RepeatedCallsAreLabelledAndNeitherAllocateNorFence) {
  expect_a_good_guest<TypeParam>(TypeParam{});
  expect_a_good_guest<TypeParam>(Workspace<TypeParam>());
}

// Kokkos fences every instance when it frees a View.
TYPED_TEST(Scratch, GrowingDoesNotFence) {
  if (KOKKOS_VERSION < 30500 || detail::backend_for<TypeParam> != detail::Backend::Host)
    GTEST_SKIP() << "needs the host back end, and a Kokkos that reports fences";
  auto const data = upload<TypeParam>(std::vector<float>(1 << 22));
  auto const scan = [&](Index size) {
    auto const part = slice(data, 0, size);
    return watch([&] { inclusive_scan(TypeParam{}, part, part, reproducible(Sum{})); });
  };
  detail::pool_of<detail::CarryScratch, TypeParam>().clear();
  scan(1 << 17);
  Events const growing = scan(1 << 22);
  EXPECT_FALSE(growing.allocations.empty());
  EXPECT_TRUE(same(growing.fences, {}));
}

// A global fence would show under its own label, once for each space.
TYPED_TEST(Scratch, OnlyHostTotalsFence) {
  if (KOKKOS_VERSION < 30500)
    GTEST_SKIP() << "Kokkos 3.4 does not report fences";
  if (detail::fences_for_scratch<TypeParam>)
    GTEST_SKIP() << "this space has no queue";
  EveryCall<TypeParam> const calls{300'000};
  int total = 0;
  calls(TypeParam{}, total);
  Events const events = watch([&] { calls(TypeParam{}, total); });
  EXPECT_TRUE(same(events.allocations, {}));
  EXPECT_TRUE(same(events.fences, {"scansion::counts_to_offsets::fetch", "scansion::compact::fetch",
                                   "scansion::reduce::fetch", "scansion::parallel_reduce::fetch",
                                   "scansion::parallel_scan::fetch"}));
}

TYPED_TEST(Scratch, AWorkspaceHasItsOwn) {
  auto const counts = upload<TypeParam>(std::vector<int>(999, 1));
  auto const data = upload<TypeParam>(std::vector<int>(1'000));
  int total = 0;
  auto const allocations = [&](auto const& where) {
    return watch([&] { counts_to_offsets(where, counts, data, total); }).allocations;
  };
  allocations(TypeParam{});
  Workspace<TypeParam> first;
  EXPECT_EQ(beginnings(allocations(first)), std::set<std::string>{"scansion::scratch"});
  EXPECT_EQ(total, 999);
  Workspace<TypeParam> const moved = std::move(first);
  EXPECT_TRUE(allocations(moved).empty());
}

template <class Exec>
std::vector<Exec> three_instances() {
#if KOKKOS_VERSION >= 40400
  if (!detail::runs_on_host<Exec> || Exec{}.concurrency() == 1 || Exec{}.concurrency() >= 3)
    return Kokkos::Experimental::partition_space(Exec{}, std::vector<int>{1, 1, 1});
#endif
  return std::vector<Exec>(3);
}

// Kokkos 4.4 is the first to let host threads launch at once.
TYPED_TEST(Scratch, HostThreadsScanAtOnceOnTheirOwnInstances) {
  if (KOKKOS_VERSION < 40400)
    GTEST_SKIP() << "needs Kokkos 4.4";
  if (std::string(TypeParam::name()) == "Threads")
    GTEST_SKIP() << "only the thread that initialized Kokkos may launch on Threads";
  constexpr int rounds = 10;
  auto const instances = three_instances<TypeParam>();
  std::vector<std::vector<int>> expected;
  std::vector<int> last_offsets;
  std::vector<Array<int, TypeParam>> counts;
  std::vector<Array<int, TypeParam>> arrays;
  std::vector<int> totals(instances.size());
  for (unsigned t = 0; t < instances.size(); ++t) {
    std::vector<int> given = random_values<int>(200'000 + t, t);
    for (int& count : given)
      count &= 0xff;
    counts.push_back(slice(upload<TypeParam>(given), 0, 199'999 + t));
    arrays.push_back(upload<TypeParam>(given));
    expected.push_back(serial_scan(given, Sum{}, Form::Exclusive, 0));
    expected[t] = serial_scan(expected[t], Sum{}, Form::Inclusive, 0);
    last_offsets.push_back(std::accumulate(given.begin(), given.end() - 1, 0));
  }
  auto const work = [&](std::size_t t) {
    Workspace const workspace(instances[t]);
    for (int round = 0; round < rounds; round += 2) {
      counts_to_offsets(instances[t], counts[t], arrays[t], totals[t]);
      inclusive_scan(workspace, arrays[t], arrays[t]);
    }
  };
  std::thread second(work, 1);
  std::thread third(work, 2);
  work(0);
  second.join();
  third.join();
  for (std::size_t t = 0; t < instances.size(); ++t) {
    EXPECT_TRUE(same(download(arrays[t]), expected[t]));
    EXPECT_EQ(totals[t], last_offsets[t]);
  }
}

} // namespace scansion::test
