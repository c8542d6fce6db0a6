// SPDX-License-Identifier: BSD-3-Clause
// scansion::parallel_reduce over a range, with each kind of functor and result that Kokkos takes.

#include "reduce/oracle.hpp"

#include <scansion/parallel_reduce.hpp>

namespace scansion::test {

SCANSION_SUITE(ParallelReduce);

// Like a force kernel, it also writes.
template <class Exec>
struct AddAndCount {
  using execution_space = Exec;

  Array<double, Exec> terms;
  Array<int, Exec> calls;

  explicit AddAndCount(std::vector<double> const& values)
      : terms(upload<Exec>(values)), calls(upload<Exec>(std::vector<int>(values.size()))) {}

  KOKKOS_FUNCTION void operator()(Index i, double& sum) const {
    Kokkos::atomic_add(&calls(i), 1);
    sum += terms(i);
  }
};

TYPED_TEST(ParallelReduce, CallsEachIndexOnceAndGroupsPairwise) {
  auto const sizes = tree_edge_sizes(1 << 20);
  auto const values = rounding_values<double>(*sizes.rbegin());
  AddAndCount<TypeParam> const functor(values);
  std::vector<int> expected_calls(values.size());
  for (Index const size : sizes) {
    double sum = -1;
    scansion::parallel_reduce("add", size, functor, sum);
    ASSERT_EQ(sum, pairwise(first_values(values, size))) << "for " << size;
    for (Index i = 0; i < size; ++i)
      ++expected_calls[i];
  }
  EXPECT_TRUE(same(download(functor.calls), expected_calls));
}

TEST(ParallelReduceBits, AreTheSameOnHostAndDevice) {
  auto const values = rounding_values<double>(1'234'567);
  double on_host = 0;
  double on_device = 1;
  scansion::parallel_reduce(values.size(), AddAndCount<Kokkos::DefaultHostExecutionSpace>(values),
                            on_host);
  scansion::parallel_reduce(values.size(), AddAndCount<Kokkos::DefaultExecutionSpace>(values),
                            on_device);
  EXPECT_EQ(on_host, on_device);
  EXPECT_NE(on_host, std::accumulate(values.begin(), values.end(), 0.0));
}

TYPED_TEST(ParallelReduce, NeitherScheduleNorChunksNorTheFirstIndexMatter) {
  auto const values = rounding_values<double>(100'000);
  AddAndCount<TypeParam> const functor(values);
  using Policy = Kokkos::RangePolicy<TypeParam, Kokkos::Schedule<Kokkos::Dynamic>,
                                     Kokkos::IndexType<int>, Kokkos::LaunchBounds<256, 1>>;
  double sum = 0;
  scansion::parallel_reduce(Policy(TypeParam{}, 13, 99'990).set_chunk_size(7), functor, sum);
  EXPECT_EQ(sum, pairwise(std::vector<double>(values.begin() + 13, values.end() - 10)));
}

// Energy and virial as LAMMPS holds them: a constructor and +=, and nothing else.
template <int Count>
struct Tallies {
  double parts[Count];

  KOKKOS_FUNCTION Tallies() : parts{} {}

  KOKKOS_FUNCTION void operator+=(Tallies const& other) {
    for (int k = 0; k < Count; ++k)
      parts[k] += other.parts[k];
  }
};

template <int Kilobytes>
struct TallyByTag {
  struct Up {};
  struct Down {};

  double const* terms;
  double weights[Kilobytes * 128 + 8];

  explicit TallyByTag(double const* given) : terms(given), weights{} {
    for (int k = 0; k < 8; ++k)
      weights[Kilobytes * 128 + k] = 1 << k;
  }

  KOKKOS_FUNCTION void operator()(Up /*tag*/, int const& i, Tallies<8>& tallies) const {
    for (int k = 0; k < 8; ++k)
      tallies.parts[k] += weights[Kilobytes * 128 + k] * terms[i];
  }

  KOKKOS_FUNCTION void operator()(Down /*tag*/, int const& i, Tallies<8>& tallies) const {
    tallies.parts[0] -= terms[i];
  }
};

template <class Exec, class Functor>
void expect_tallies() {
  auto const values = rounding_values<double>(600'011);
  auto const terms = upload<Exec>(values);
  for (Index const size : {1, 1'000, 600'011}) {
    Tallies<8> tallies;
    scansion::parallel_reduce(Kokkos::RangePolicy<Exec, typename Functor::Up>(0, size),
                              Functor(terms.data()), tallies);
    double const sum = pairwise(first_values(values, size));
    for (int k = 0; k < 8; ++k)
      EXPECT_EQ(tallies.parts[k], sum * (1 << k)) << "for " << size;
  }
}

// The last is too large for the arguments of a CUDA kernel.
TYPED_TEST(ParallelReduce, TakesTagsStructsAndLargeFunctors) {
  expect_tallies<TypeParam, TallyByTag<0>>();
  expect_tallies<TypeParam, TallyByTag<3>>();
  expect_tallies<TypeParam, TallyByTag<40>>();
}

struct CountResidues {
  KOKKOS_FUNCTION void operator()(int i, Tallies<100>& counts) const { counts.parts[i % 100] += 1; }
};

TYPED_TEST(ParallelReduce, FillsAHistogram) {
  Tallies<100> counts;
  scansion::parallel_reduce(Kokkos::RangePolicy<TypeParam>(0, 20'037), CountResidues{}, counts);
  for (int k = 0; k < 100; ++k)
    EXPECT_EQ(counts.parts[k], k < 37 ? 201 : 200);
}

// Its join does not commute, and its init is not zero.
struct ComposeAll {
  using value_type = Halves;

  Halves const* maps;
  Halves* stored;

  KOKKOS_FUNCTION void operator()(int i, Halves& map) const { join(map, maps[i]); }
  KOKKOS_FUNCTION void init(Halves& map) const { map = 1; }
  KOKKOS_FUNCTION void join(Halves& map, Halves const& next) const {
    map = ComposeHalves{}(map, next);
  }
  KOKKOS_FUNCTION void final(Halves& map) const { *stored = map = ~map; }
};

TYPED_TEST(ParallelReduce, FollowsInitJoinAndFinal) {
  auto const values = random_values<Halves>(40'000);
  auto const maps = upload<TypeParam>(values);
  auto const stored = upload<TypeParam, Halves>({0, 0});
  for (int const size : {0, 1, 33, 1'025, 40'000}) {
    Kokkos::RangePolicy<TypeParam> const policy(0, size);
    Halves const expected =
        ~std::accumulate(values.begin(), values.begin() + size, Halves{1}, ComposeHalves{});
    Halves result = 0;
    scansion::parallel_reduce(policy, ComposeAll{maps.data(), stored.data()}, result);
    scansion::parallel_reduce(policy, ComposeAll{maps.data(), stored.data() + 1});
    EXPECT_EQ(result, expected);
    EXPECT_TRUE(same(download(stored), {expected, expected}));
  }
}

struct Statistics {
  using Place = Kokkos::ValLocScalar<double, int>;

  double const* terms;

  KOKKOS_FUNCTION void operator()(int i, double& largest) const {
    largest = terms[i] > largest ? terms[i] : largest;
  }

  KOKKOS_FUNCTION void operator()(int i, int& positive, Place& least, double& sum,
                                  double& largest) const {
    positive += terms[i] > 0 ? 1 : 0;
    if (terms[i] < least.val)
      least = {terms[i], i};
    sum += terms[i];
    (*this)(i, largest);
  }
};

TYPED_TEST(ParallelReduce, MixesVariablesViewsAndReducers) {
  using Memory = typename TypeParam::memory_space;
  auto const values = rounding_values<double>(30'000);
  auto const terms = upload<TypeParam>(values);
  auto const results = upload<TypeParam, double>({-1, -1});
  int positive = -1;
  Statistics::Place least{};
  scansion::parallel_reduce("statistics", Kokkos::RangePolicy<TypeParam>(0, values.size()),
                            Statistics{terms.data()}, positive, Kokkos::MinLoc<double, int>(least),
                            Kokkos::subview(results, 0),
                            Kokkos::Max<double, Memory>(Kokkos::subview(results, 1)));
  auto const [lowest, highest] = std::minmax_element(values.begin(), values.end());
  EXPECT_EQ(positive, std::count_if(values.begin(), values.end(), [](double x) { return x > 0; }));
  EXPECT_EQ(least.loc, lowest - values.begin());
  EXPECT_TRUE(same(download(results), {pairwise(values), *highest}));
}

TYPED_TEST(ParallelReduce, AReducerGivesItsIdentityForNoIndices) {
  auto const terms = upload<TypeParam, double>({-3, -2});
  double largest = 0;
  auto const find = [&](int size) {
    scansion::parallel_reduce(Kokkos::RangePolicy<TypeParam>(0, size), Statistics{terms.data()},
                              Kokkos::Max<double>(largest));
    return largest;
  };
  EXPECT_EQ(find(2), -2);
  EXPECT_EQ(find(0), Kokkos::reduction_identity<double>::max());
}

TYPED_TEST(ParallelReduce, WritesAHostViewAndRefusesOneWithNoMemory) {
  AddAndCount<TypeParam> const functor({1, 2, 4});
  Kokkos::View<double, Kokkos::HostSpace> result;
  EXPECT_TRUE(refused("not allocated", [&] { scansion::parallel_reduce(3, functor, result); }));
  result = decltype(result)("result");
  EXPECT_TRUE(refused("the count is -3", [&] { scansion::parallel_reduce(-3, functor, result); }));
  scansion::parallel_reduce(3, functor, result);
  TypeParam{}.fence();
  EXPECT_EQ(result(), 7);
}

} // namespace scansion::test
