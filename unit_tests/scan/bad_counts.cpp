// SPDX-License-Identifier: BSD-3-Clause
// counts_to_offsets refuses negative counts, and sums that the offsets cannot hold.

#include "scan/oracle.hpp"
#include "support/refusals.hpp"

namespace scansion::test {

SCANSION_SUITE(BadCounts);

// With a host total the call fences, and so throws on every back end.
template <class Exec, class Offset, class Count>
testing::AssertionResult counts_refused(std::string const& text, std::vector<Count> const& counts) {
  auto const offsets = upload<Exec>(std::vector<Offset>(counts.size() + 1));
  long total = 77;
  auto result = refused("scansion::counts_to_offsets: " + text,
                        [&] { counts_to_offsets(Exec{}, upload<Exec>(counts), offsets, total); });
  return total == 77 ? result : testing::AssertionFailure() << "the total became " << total;
}

template <class Exec, class Offset, class Count>
Offset total_of(std::vector<Count> const& counts) {
  auto const offsets = upload<Exec>(std::vector<Offset>(counts.size() + 1));
  Offset total = 0;
  counts_to_offsets(Exec{}, upload<Exec>(counts), offsets, total);
  return total;
}

TYPED_TEST(BadCounts, SumsThatOverflow) {
  std::vector<int> const counts{2'000'000'000, 2'000'000'000, 1'000'000'000};
  EXPECT_TRUE(
      (counts_refused<TypeParam, int>("the sum up to counts(1) passes 2147483647", counts)));
  EXPECT_TRUE(
      (counts_refused<TypeParam, unsigned>("the sum up to counts(2) passes 4294967295", counts)));
  EXPECT_EQ((total_of<TypeParam, std::size_t>(counts)), 5'000'000'000U);

  EXPECT_EQ((total_of<TypeParam, int, int>({INT32_MAX - 1, 1, 0})), INT32_MAX);
  EXPECT_EQ((total_of<TypeParam, unsigned, int>({INT32_MAX, INT32_MAX, 1})), UINT32_MAX);
}

TYPED_TEST(BadCounts, NegativeCounts) {
  std::vector<int> const counts{3, -5, 4};
  EXPECT_TRUE((counts_refused<TypeParam, int>("counts(1) is negative", counts)));
  EXPECT_TRUE((counts_refused<TypeParam, unsigned>("counts(1) is negative", counts)));
  EXPECT_TRUE((counts_refused<TypeParam, std::size_t>("counts(1) is negative", counts)));
  EXPECT_TRUE((counts_refused<TypeParam, int, int>("counts(2) is negative", {3, 4, -1})));
}

TYPED_TEST(BadCounts, CountsThatDoNotFitAnOffset) {
  using Long = std::int64_t;
  EXPECT_TRUE((counts_refused<TypeParam, int, Long>("the sum up to counts(1) passes",
                                                    {1, (Long{1} << 32) + 1})));
  EXPECT_TRUE((counts_refused<TypeParam, int, Long>("counts(0) is negative", {-(Long{1} << 32)})));
  EXPECT_TRUE(
      (counts_refused<TypeParam, int, double>("counts(1) is not a whole number", {1, 2.5})));
  EXPECT_EQ((total_of<TypeParam, int, Long>({1, 2})), 3);
  EXPECT_EQ((total_of<TypeParam, int, double>({1, 2})), 3);
  EXPECT_EQ((total_of<TypeParam, double, double>({1, 2.5})), 3.5);
}

TYPED_TEST(BadCounts, CallsThatDoNotFence) {
  auto const offsets = upload<TypeParam>(std::vector<int>(4));
  expect_refused_in_kernel<TypeParam>(
      "scansion::counts_to_offsets: the sum up to counts(1) passes 2147483647", [&] {
        counts_to_offsets(TypeParam{}, upload<TypeParam, int>({INT32_MAX, INT32_MAX, 9}), offsets);
      });
  expect_refused_in_kernel<TypeParam>("scansion::counts_to_offsets: counts(1) is negative", [&] {
    counts_to_offsets(TypeParam{}, upload<TypeParam, int>({3, -5, 4}), offsets,
                      Kokkos::subview(upload<TypeParam, int>({0}), 0));
  });
}

TYPED_TEST(BadCounts, TheFirstIsNamedAtEveryEdge) {
  constexpr Index size = (1 << 17) + 2;
  for (Index const bad : edge_sizes<int>(1 << 17)) {
    std::string const count = "counts(" + std::to_string(bad) + ")";
    std::vector<int> counts(size, 1);
    counts.back() = -7;
    counts[bad] = -1;
    ASSERT_TRUE((counts_refused<TypeParam, int>(count + " is negative", counts)));

    // The sum wraps all the way round, so the total alone shows nothing.
    std::vector<unsigned> large(size, 1);
    large[bad] = UINT32_MAX;
    if (bad > 0) {
      ASSERT_TRUE((counts_refused<TypeParam, unsigned>("the sum up to " + count, large)));
    }
  }
}

TYPED_TEST(BadCounts, LargeUnsignedOffsetsAreFine) {
  std::vector<unsigned> counts(200'001, 1);
  counts[1000] = 3'000'000'000U;
  auto const offsets = upload<TypeParam>(counts);
  counts_to_offsets(TypeParam{}, slice(offsets, 0, 200'000), offsets);
  EXPECT_TRUE(same(download(offsets), serial_scan(counts, Sum{}, Form::Exclusive, 0U)));
}

TYPED_TEST(BadCounts, APlainSumStillWraps) {
  auto const data = upload<TypeParam, int>({2'000'000'000, 2'000'000'000, 1'000'000'000});
  inclusive_scan(TypeParam{}, data, data);
  EXPECT_EQ(download(data).back(), 705'032'704);
}

} // namespace scansion::test
