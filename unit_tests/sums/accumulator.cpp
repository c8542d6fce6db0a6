// SPDX-License-Identifier: BSD-3-Clause
#include "sums/oracle.hpp"
#include "support/refusals.hpp"

#include <limits>

namespace scansion::test {

SCANSION_SUITE(Accumulators);

// With this bound, the units of one word and of two.
constexpr double sum_bound = 1'000;
constexpr int one_word_unit = 10 - 62;
constexpr int two_word_unit = 10 - 125;

template <class Exec, int Words = 1>
std::vector<double> accumulated(std::vector<Term> const& terms, Index size,
                                double bound = sum_bound) {
  auto const totals = upload<Exec>(std::vector<double>(size));
  Accumulator<1, Exec, Words> const sums(Exec{}, totals, bound);
  add_terms(sums, terms);
  contribute(Exec{}, totals, sums);
  return download(totals);
}

TYPED_TEST(Accumulators, AreExactInAnyOrder) {
  for (int const size : {1, 31, 255, 256, 257, 1'025, 40'000}) {
    auto terms = random_terms(60'000, size);
    auto const narrow = exact_totals(terms, size, one_word_unit);
    auto const wide = exact_totals(terms, size, two_word_unit);
    ASSERT_NE(narrow, wide);
    for (int round = 0; round < 2; ++round) {
      EXPECT_TRUE(same(accumulated<TypeParam>(terms, size), narrow));
      EXPECT_TRUE(same(accumulated<TypeParam, 2>(terms, size), wide));
      std::sort(terms.begin(), terms.end(), [](Term a, Term b) { return a.value < b.value; });
    }
  }
  EXPECT_TRUE(accumulated<TypeParam>({}, 0).empty());
}

TEST(AccumulatorBits, AreTheSameOnHostAndDevice) {
  auto const terms = random_terms(500'000, 3'000);
  EXPECT_TRUE(same(accumulated<Kokkos::DefaultExecutionSpace>(terms, 3'000),
                   accumulated<Kokkos::DefaultHostExecutionSpace>(terms, 3'000)));
}

// The accumulator is made for `shape`, and contributes to `totals`, which lie within `memory`.
template <class Exec, class Shape, class Totals, class Memory>
void expect_totals_in(Shape const& shape, Totals const& totals, Memory const& memory) {
  using T = typename Totals::value_type;
  auto const terms =
      random_terms(9'000, shape.extent_int(0), shape.extent_int(1), shape.extent_int(2));
  auto const sums = accumulator(Exec{}, shape, sum_bound);
  add_terms(sums, terms);
  auto expected = download(memory);
  contribute(Exec{}, totals, sums);

  auto const exact = exact_totals(terms, memory.size(), one_word_unit, [&](Term const& term) {
    Index place = totals.data() - memory.data();
    for (int axis = 0; axis < static_cast<int>(Totals::rank); ++axis)
      place += term.at[axis] * static_cast<Index>(totals.stride(axis));
    return place;
  });
  for (std::size_t i = 0; i < expected.size(); ++i)
    expected[i] = static_cast<T>(expected[i] + exact[i]);
  EXPECT_TRUE(same(download(memory), expected));
}

TYPED_TEST(Accumulators, AddToTotalsOfAnyLayoutAndPrecision) {
  using Memory = typename TypeParam::memory_space;
  auto const doubles = upload<TypeParam>(std::vector<double>(2'000, 0.25));
  Kokkos::View<double* [3], Kokkos::LayoutRight, Memory> const right(doubles.data(), 500);
  Kokkos::View<double**, Kokkos::LayoutLeft, Memory> const left(doubles.data(), 600, 3);
  expect_totals_in<TypeParam>(right, right, doubles);
  expect_totals_in<TypeParam>(left, left, doubles);
  expect_totals_in<TypeParam>(right, left, doubles);

  auto const floats = upload<TypeParam>(std::vector<float>(2'000, 0.25F));
  Kokkos::View<float***, Kokkos::LayoutRight, Memory> const grid(floats.data(), 10, 20, 10);
  auto const inner = Kokkos::subview(grid, std::pair(1, 9), std::pair(2, 3), std::pair(3, 8));
  expect_totals_in<TypeParam>(grid, grid, floats);
  expect_totals_in<TypeParam>(inner, inner, floats);
}

TYPED_TEST(Accumulators, StartEachStepFromZero) {
  TypeParam const exec;
  auto const totals = upload<TypeParam, double>({10, 20});
  auto const sums = accumulator(exec, totals, sum_bound);
  add_terms(sums, {{{0}, 1}, {{1}, 2}});
  add_terms(sums, {{{0}, 4}});
  contribute(exec, totals, sums);
  contribute(exec, totals, sums);
  add_terms(sums, {{{0}, 100}, {{1}, 1e9}});
  sums.reset(exec);
  add_terms(sums, {{{1}, 8}});
  contribute(exec, totals, sums);
  EXPECT_TRUE(same(download(totals), {15, 30}));
  add_terms(sums, {{{1}, 3}});
  assign(exec, totals, sums);
  contribute(exec, totals, sums);
  EXPECT_TRUE(same(download(totals), {0, 3}));
}

TYPED_TEST(Accumulators, KeepTheirSumsWhenResized) {
  using Table = Kokkos::View<double**, Kokkos::LayoutLeft, typename TypeParam::memory_space>;
  TypeParam const exec;
  auto const memory = upload<TypeParam>(std::vector<double>(6));
  Accumulator<2, TypeParam> sums;
  EXPECT_TRUE(refused("has no bound", [&] { sums.resize(exec, Table(memory.data(), 2, 3)); }));
  sums = accumulator(exec, Table(memory.data(), 2, 3), sum_bound);
  add_terms(sums, {{{0, 0}, 1}, {{1, 1}, 2}, {{1, 2}, 4}, {{0, 1}, 1e9}});

  Table const totals(memory.data(), 3, 2);
  sums.resize(exec, totals);
  EXPECT_EQ(sums.extent(0), 3);
  add_terms(sums, {{{2, 1}, 8}, {{1, 1}, 16}});
  contribute(exec, totals, sums);
  auto found = download(memory);
  EXPECT_TRUE(std::isnan(std::exchange(found[3], 0)));
  EXPECT_TRUE(same(found, {1, 0, 0, 0, 18, 8}));
}

template <class Exec, int Words>
void expect_nan_beyond_the_bound() {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  std::vector<Term> terms{{{0}, std::nan("")}, {{1}, infinity}, {{1}, -infinity}, {{2}, 1'025},
                          {{2}, -1'025},       {{3}, 1e300},    {{4}, -600},      {{4}, -600}};
  // 4,096 and 8,192 wrap the words round to zero.
  terms.insert(terms.end(), 4, {{5}, 1'024});
  terms.insert(terms.end(), 8'000, {{6}, -1'024});
  // Partial sums wrap many times, but these totals are in range.
  terms.insert(terms.end(), 5'000, {{7}, 1'000});
  terms.insert(terms.end(), 4'999, {{7}, -1'000});
  terms.push_back({{8}, -1'024});
  auto const totals = accumulated<Exec, Words>(terms, 9, 1'024);
  for (int i = 0; i < 7; ++i)
    EXPECT_TRUE(std::isnan(totals[i])) << "total " << i << " is " << totals[i];
  EXPECT_EQ(totals[7], 1'000);
  EXPECT_EQ(totals[8], -1'024);
}

TYPED_TEST(Accumulators, GiveNanAndNeverAPlausibleNumber) {
  expect_nan_beyond_the_bound<TypeParam, 1>();
  expect_nan_beyond_the_bound<TypeParam, 2>();
}

TYPED_TEST(Accumulators, RaiseAFlagForNanAlone) {
  TypeParam const exec;
  auto const totals = upload<TypeParam>(std::vector<double>(2));
  auto const flag = upload<TypeParam, int>({0});
  auto const sums = accumulator(exec, totals, 1);
  std::vector<int> seen;
  for (double const term : {0.5, 0.75, 0.25}) {
    add_terms(sums, {{{1}, term}, {{1}, term}});
    contribute(exec, totals, sums, Kokkos::subview(flag, 0));
    seen.push_back(download(flag)[0]);
  }
  EXPECT_TRUE(same(seen, {0, 1, 1}));
}

TYPED_TEST(Accumulators, RefuseBadBoundsAndShortTotals) {
  TypeParam const exec;
  auto const totals = upload<TypeParam>(std::vector<double>(5));
  for (double const bound : {0.0, -1.0, 1e-300, 1e300, std::nan("")})
    EXPECT_TRUE(refused("the bound is", [&] { accumulator(exec, totals, bound); }));
  auto const sums = accumulator(exec, totals, 1);
  EXPECT_TRUE(refused("totals has extents 4, but the accumulator 5",
                      [&] { contribute(exec, slice(totals, 0, 4), sums); }));
}

TYPED_TEST(Accumulators, RefuseAStrayIndex) {
  auto const memory = upload<TypeParam>(std::vector<double>(15));
  Kokkos::View<double* [3], typename TypeParam::memory_space> const totals(memory.data(), 5);
  auto const sums = accumulator(TypeParam{}, totals, 1);
  for (Term const stray : {Term{{-1, 0}, 1}, Term{{0, 3}, 1}}) {
    expect_refused_in_kernel<TypeParam>(stray.at[0] < 0 ? "index -1 on axis 0, whose extent is 5"
                                                        : "index 3 on axis 1, whose extent is 3",
                                        [&] {
                                          add_terms(sums, {stray});
                                          contribute(TypeParam{}, totals, sums);
                                        });
  }
  contribute(TypeParam{}, totals, sums);
  EXPECT_TRUE(same(download(memory), std::vector<double>(15)));
}

} // namespace scansion::test
