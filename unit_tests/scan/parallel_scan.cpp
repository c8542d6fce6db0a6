// SPDX-License-Identifier: BSD-3-Clause
// Functors and policies as they are written for Kokkos::parallel_scan.

#include "scan/oracle.hpp"

#include <scansion/parallel_scan.hpp>

#include <chrono>
#include <thread>

namespace scansion::test {

SCANSION_SUITE(ParallelScan);

// Overwrites its input in the final pass, assigns to the accumulator there, and returns early.
template <class Exec>
struct CountsInPlace {
  Array<int, Exec> data;
  Array<int, Exec> calls; // 1 for each call, and 1000 more for a final one or one after it

  KOKKOS_FUNCTION void operator()(int i, Index& offset, bool is_final) const {
    Kokkos::atomic_add(&calls(i), is_final || calls(i) > 1000 ? 1001 : 1);
    int const count = data(i) & 3;
    if (count == 0)
      return;
    if (!is_final) {
      offset += count;
    } else {
      data(i) = static_cast<int>(offset);
      offset = data(i) + count;
    }
  }
};

TYPED_TEST(ParallelScan, EachIndexEndsWithOneFinalCall) {
  constexpr int begin = 3;
  for (Index const size : functor_edge_sizes()) {
    auto expected = random_values<int>(begin + size);
    for (int& x : expected)
      x >>= 1;
    CountsInPlace<TypeParam> const functor{upload<TypeParam>(expected),
                                           upload<TypeParam>(std::vector<int>(begin + size))};
    Index sum = 0;
    for (Index i = begin; i < begin + size; ++i)
      if (int const count = expected[i] & 3; count != 0)
        expected[i] = static_cast<int>(std::exchange(sum, sum + count));

    Index total = 77;
    scansion::parallel_scan("offsets",
                            Kokkos::RangePolicy<TypeParam>(TypeParam{}, begin, begin + size),
                            functor, total);
    ASSERT_EQ(total, sum);
    ASSERT_TRUE(same(download(functor.data), expected));
    auto const calls = download(functor.calls);
    bool const one_pass =
        detail::backend_for<TypeParam> == detail::Backend::Host && TypeParam{}.concurrency() == 1;
    for (Index i = 0; i < begin + size; ++i)
      ASSERT_TRUE(i < begin  ? calls[i] == 0
                  : one_pass ? calls[i] == 1001
                             : calls[i] / 1000 == 1)
          << "index " << i << " of " << size << " has " << calls[i];
  }
}

using Map = Affine<std::uint32_t>;

struct ComposeTag {};
struct CountTag {};
template <int N>
struct OtherTag {};

// Like a LAMMPS style: several kernels, templates among them, and a value_type that suits only one.
template <class Exec, int Ballast>
struct Style {
  using value_type = Map;

  Array<Map, Exec> maps;
  Array<long, Exec> ranks;
  unsigned char table[Ballast];

  KOKKOS_FUNCTION void init(ComposeTag /*tag*/, Map& map) const { map = Map(1); }
  KOKKOS_FUNCTION void join(ComposeTag /*tag*/, Map& map, Map const& next) const {
    map = Compose{}(map, next);
  }
  KOKKOS_FUNCTION void operator()(ComposeTag /*tag*/, int i, Map& map, bool is_final) const {
    map = Compose{}(map, maps(i));
    if (is_final)
      maps(i) = map;
  }

  KOKKOS_FUNCTION void operator()(CountTag const& /*tag*/, int const& i, long& rank,
                                  bool const& is_final) const {
    if (is_final)
      ranks(i) = rank;
    rank += table[i % Ballast];
  }

  template <int N>
  KOKKOS_FUNCTION void operator()(OtherTag<N> /*tag*/, int /*i*/) const {}
};

TYPED_TEST(ParallelScan, TagsWithTheirOwnInitAndJoin) {
  auto const maps = random_values<Map>(40'001);
  auto const expected = serial_scan(maps, Compose{}, Form::Inclusive, Map(1));
  Style<TypeParam, 1> const style{upload<TypeParam>(maps), {}, {}};
  Map total(7);
  scansion::parallel_scan(Kokkos::RangePolicy<TypeParam, ComposeTag>(0, 0), style, total);
  EXPECT_EQ(total, Map(1));
  scansion::parallel_scan(Kokkos::RangePolicy<TypeParam, ComposeTag>(0, 40'001), style, total);
  EXPECT_TRUE(same(download(style.maps), expected));
  EXPECT_EQ(total, expected.back());
}

template <class Exec, int Ballast>
void expect_ranks_from_a_table() {
  constexpr int size = 50'000;
  Style<Exec, Ballast> style{{}, upload<Exec>(std::vector<long>(size)), {}};
  for (int k = 0; k < Ballast; ++k)
    style.table[k] = static_cast<unsigned char>(k % 251);
  std::vector<long> entries(size);
  for (int i = 0; i < size; ++i)
    entries[i] = style.table[i % Ballast];
  scansion::parallel_scan("ranks", Kokkos::RangePolicy<Exec, CountTag>(0, size), style);
  EXPECT_TRUE(same(download(style.ranks), serial_scan(entries, Sum{}, Form::Exclusive, 0L)));
}

// The second is more than a CUDA kernel's arguments may be.
TYPED_TEST(ParallelScan, FunctorsOfManyKilobytes) {
  expect_ranks_from_a_table<TypeParam, 9'000>();
  expect_ranks_from_a_table<TypeParam, 40'000>();
}

// In the manner of Kokkos 3, and with an identity that is not zero.
template <class Exec>
struct RunningMaximum {
  using execution_space = Exec;

  Array<double, Exec> data;

  KOKKOS_FUNCTION void init(double& highest) const { highest = -1e300; }
  KOKKOS_FUNCTION void join(double volatile& highest, double const volatile& other) const {
    highest = highest < other ? double{other} : double{highest};
  }
  KOKKOS_FUNCTION void operator()(std::size_t i, double& highest, bool is_final) const {
    highest = highest < data(i) ? data(i) : highest;
    if (is_final)
      data(i) = highest;
  }
};

TYPED_TEST(ParallelScan, ACountRunsInTheFunctorsSpace) {
  std::vector<double> values(10'000, -9);
  values[0] = -5;
  values[9'000] = -2;
  RunningMaximum<TypeParam> const functor{upload<TypeParam>(values)};
  Kokkos::View<double, Kokkos::HostSpace> const total("total");
  scansion::parallel_scan(values.size(), functor, total);
  TypeParam{}.fence();
  EXPECT_EQ(total(), -2);
  EXPECT_TRUE(same(download(functor.data), serial_scan(values, Max{}, Form::Inclusive, 0.)));
  EXPECT_TRUE(refused("scansion::parallel_scan: the count is -1",
                      [&] { scansion::parallel_scan(-1, functor); }));
}

struct CountCalls {
  KOKKOS_FUNCTION void operator()(int /*i*/, int& calls, bool /*is_final*/) const { ++calls; }
};

TEST(ParallelScanCounts, MayBeAnythingThatConvertsToAnInteger) {
  enum : std::uint8_t { Five = 5 };
  int total = 0;
  scansion::parallel_scan(Five, CountCalls{}, total);
  EXPECT_EQ(total, 5);
  scansion::parallel_scan("constant", std::integral_constant<int, 7>{}, CountCalls{}, total);
  EXPECT_EQ(total, 7);
}

TEST(ParallelScanCalls, DoNotDependOnHowLongTheyTake) {
  using Host = Kokkos::DefaultHostExecutionSpace;
  auto const calls_of_each_index = [](int size, std::chrono::microseconds stall) {
    std::vector<int> calls(size);
    scansion::parallel_scan(Kokkos::RangePolicy<Host>(0, size), [&](int i, int& sum, bool) {
      if (++calls[i] == 1 && i == 0)
        std::this_thread::sleep_for(stall);
      ++sum;
    });
    return calls;
  };
  for (int const size : {40, 1000, 50'000})
    EXPECT_TRUE(same(calls_of_each_index(size, std::chrono::microseconds(200)),
                     calls_of_each_index(size, {})));
}

std::vector<int> ranks_by_lambda(int size) {
  auto const ranks = upload<Kokkos::DefaultExecutionSpace>(std::vector<int>(size));
  scansion::parallel_scan(
      size, KOKKOS_LAMBDA(int const i, short& rank, bool const is_final) {
        if (is_final)
          ranks(i) = rank;
        ++rank;
      });
  return download(ranks);
}

TEST(ParallelScanLambda, NeedsNoLabelPolicyOrTotal) {
  EXPECT_TRUE(same(ranks_by_lambda(4), {0, 1, 2, 3}));
}

// Counting references in a kernel makes each subview cost two contended atomics.
TEST(ParallelScanLambda, ViewsInTheKernelCountNoReferences) {
  using Host = Kokkos::DefaultHostExecutionSpace;
  Array<int, Host> const data("data", 2);
  auto const added = [data] {
    int const before = data.use_count();
    auto const part = slice(data, 0, 1);
    return part.use_count() - before;
  };
  ASSERT_EQ(added(), 1);
  int total = -1;
  scansion::parallel_scan(
      Kokkos::RangePolicy<Host>(0, 1), [=](int /*i*/, int& sum, bool) { sum += added(); }, total);
  EXPECT_EQ(total, 0);
  EXPECT_EQ(added(), 1);
}

TEST(ParallelScanLambda, AGenericOneTakesTheTypeOfTheTotal) {
  double total = 0;
  scansion::parallel_scan(
      Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 100),
      [](int /*i*/, auto& sum, bool /*is_final*/) { sum += 0.5; }, total);
  EXPECT_EQ(total, 50);
}

} // namespace scansion::test
