// SPDX-License-Identifier: BSD-3-Clause
#include "segments/mixes.hpp"

#include <scansion/segmented_reduce.hpp>

#include <limits>

namespace scansion::test {

SCANSION_SUITE(SegmentedReduce);

constexpr Halves first_map = 0x12345677;
constexpr Halves untouched = 99;

// One more element than there are segments, to see that nothing is written there.
std::vector<Halves> serial_reduce(std::vector<Halves> const& values, Mix const& mix, bool with_init,
                                  bool with_empty) {
  std::vector<Halves> results;
  for (std::size_t s = 0; s + 1 < mix.starts.size(); ++s) {
    int i = mix.starts[s];
    if (i == mix.starts[s + 1] && !with_empty)
      continue;
    Halves folded = with_init ? first_map : i < mix.starts[s + 1] ? values[i++] : untouched;
    for (; i < mix.starts[s + 1]; ++i)
      folded = ComposeHalves{}(folded, values[i]);
    results.push_back(folded);
  }
  results.push_back(untouched);
  return results;
}

template <class Exec, bool WithInit, class Segments>
void expect_serial_reduction(Mix const& mix, Segments const& segments, bool with_empty) {
  auto const values = random_values<Halves>(mix.starts.back());
  auto const expected = serial_reduce(values, mix, WithInit, with_empty);
  auto const out = upload<Exec>(std::vector<Halves>(expected.size(), untouched));
  if constexpr (WithInit)
    segmented_reduce(Exec{}, segments, upload<Exec>(values), out, ComposeHalves{}, first_map);
  else
    segmented_reduce(Exec{}, segments, upload<Exec>(values), out, ComposeHalves{});
  ASSERT_TRUE(same(download(out), expected)) << mix.name;
}

TYPED_TEST(SegmentedReduce, ByOffsets) {
  for (Mix const& mix : mixes_and_edges<Halves>()) {
    auto const segments = offsets(upload<TypeParam>(mix.starts));
    expect_serial_reduction<TypeParam, true>(mix, segments, true);
    expect_serial_reduction<TypeParam, false>(mix, segments, true);
  }
}

TYPED_TEST(SegmentedReduce, ByFlagsAndKeys) {
  for (Mix const& mix : mixes_and_edges<Halves>()) {
    expect_serial_reduction<TypeParam, true>(mix, head_flags(upload<TypeParam>(mix.heads())),
                                             false);
    expect_serial_reduction<TypeParam, false>(mix, keys(upload<TypeParam>(mix.keys<int>())), false);
  }
}

TYPED_TEST(SegmentedReduce, Uniform) {
  for (Index const length : {1, 3, 32, 77, 3584, 100'000})
    for (int const size : {0, 1, 7168, 70'003})
      expect_serial_reduction<TypeParam, true>(uniform_mix(size, length), uniform(length), true);
}

// Affine maps notice an operand that is no element, and do not fill a pack.
TYPED_TEST(SegmentedReduce, StructsAroundRowEdges) {
  using Map = Affine<std::uint16_t>;
  Mix mix{"edges", {0}};
  for (Index const length : edge_sizes<Map>(1 << 11))
    mix.starts.insert(mix.starts.end(), length % 5 == 0 ? 40 : 1,
                      mix.starts.back() + static_cast<int>(length));
  auto const values = random_values<Map>(mix.starts.back());
  auto const scanned =
      serial_scan(values, Compose{}, Form::InclusiveFromInit, Map(77), mix.heads());
  std::vector<Map> expected;
  for (std::size_t s = 1; s < mix.starts.size(); ++s)
    expected.push_back(mix.starts[s] > mix.starts[s - 1] ? scanned[mix.starts[s] - 1] : Map(77));
  auto const out = upload<TypeParam>(random_values<Map>(static_cast<Index>(expected.size())));
  segmented_reduce(TypeParam{}, offsets(upload<TypeParam>(mix.starts)), upload<TypeParam>(values),
                   out, Compose{}, Map(77));
  EXPECT_TRUE(same(download(out), expected));
}

TYPED_TEST(SegmentedReduce, BitsDoNotDependOnAlignment) {
  constexpr int size = 200'001;
  std::vector<double> values(size + 1);
  for (int i = 0; i < size; ++i)
    values[i] = 1.0 / (i % 997 + 3);
  Mix const mix = uniform_mix(size, 1838);
  auto const sums_from = [&](int first) {
    auto const out = upload<TypeParam>(std::vector<double>(mix.starts.size() - 1));
    segmented_reduce(TypeParam{}, offsets(upload<TypeParam>(mix.starts)),
                     slice(upload<TypeParam>(values), first, first + size), out);
    return download(out);
  };
  auto const aligned = sums_from(0);
  EXPECT_NEAR(aligned[0], std::accumulate(values.begin(), values.begin() + 1838, 0.), 1e-12);
  std::rotate(values.begin(), values.end() - 1, values.end());
  EXPECT_TRUE(same(sums_from(1), aligned));
}

TYPED_TEST(SegmentedReduce, SumsOfEveryMix) {
  for (Mix const& mix : mixes(100'001)) {
    auto const values = random_values<double>(mix.starts.back());
    std::vector<double> expected;
    for (std::size_t s = 0; s + 1 < mix.starts.size(); ++s)
      expected.push_back(
          std::accumulate(values.begin() + mix.starts[s], values.begin() + mix.starts[s + 1], 0.));
    auto const out = upload<TypeParam>(std::vector<double>(expected.size(), 7));
    segmented_reduce(TypeParam{}, offsets(upload<TypeParam>(mix.starts)), upload<TypeParam>(values),
                     out);
    ASSERT_TRUE(same(download(out), expected)) << mix.name;
  }
}

TYPED_TEST(SegmentedReduce, EmptySegmentsGetTheIdentity) {
  auto const segments = offsets(upload<TypeParam, int>({0, 0, 2, 2, 5, 5}));
  auto const data = upload<TypeParam, double>({1, 2, 3, 4, 5});
  auto const out = upload<TypeParam>(std::vector<double>(5));
  double const low = -std::numeric_limits<double>::infinity();
  segmented_reduce(TypeParam{}, segments, data, out, Max{});
  EXPECT_TRUE(same(download(out), {low, 2, low, 5, low}));
  segmented_reduce(TypeParam{}, segments, data, data);
  EXPECT_TRUE(same(download(data), {0, 3, 0, 12, 0}));
  segmented_reduce(TypeParam{}, offsets(upload<TypeParam, int>({0, 0, 0})), slice(data, 0, 0), out);
  EXPECT_TRUE(same(download(out), {0, 0, low, 5, low}));
}

TEST(Identities, LeaveEveryValueAsItIs) {
  using detail::identity_of;
  EXPECT_EQ((identity_of<Prod, Kokkos::complex<float>>()), Kokkos::complex<float>(1, 0));
  EXPECT_EQ((identity_of<Min, std::int8_t>()), 127);
  EXPECT_EQ((identity_of<Max, std::int64_t>()), INT64_MIN);
  EXPECT_EQ((identity_of<Min, float>()), std::numeric_limits<float>::infinity());
  EXPECT_EQ((identity_of<BitAnd, std::uint64_t>()), UINT64_MAX);
  EXPECT_EQ((identity_of<BitXor, int>()), 0);
}

TYPED_TEST(SegmentedReduce, InPlaceOverManyTiles) {
  Mix const mix = uniform_mix(200'000, 3);
  auto const values = random_values<Halves>(200'000);
  auto const data = upload<TypeParam>(values);
  segmented_reduce(TypeParam{}, uniform(3), data, data, ComposeHalves{}, first_map);
  auto expected = serial_reduce(values, mix, true, true);
  expected.pop_back();
  expected.insert(expected.end(), values.begin() + static_cast<Index>(expected.size()),
                  values.end());
  EXPECT_TRUE(same(download(data), expected));
}

TYPED_TEST(SegmentedReduce, Counts) {
  TypeParam const exec;
  auto const segments = keys(upload<TypeParam, int>({4, 4, 5, 4, 4}));
  auto const in = upload<TypeParam, Halves>({1, 3, 5, 7, 9});
  auto const out = upload<TypeParam, Halves>({0, 0, 0, 0});
  int count = 77;
  segmented_reduce_and_count(exec, segments, slice(in, 0, 0), out, count, ComposeHalves{});
  EXPECT_EQ(count, 0);
  EXPECT_TRUE(refused("out has extent 2, but there are 3 segments", [&] {
    segmented_reduce_and_count(exec, segments, in, slice(out, 0, 2), count, ComposeHalves{});
  }));
  EXPECT_TRUE(same(download(out), {0, 0, 0, 0}));

  // A count in a View tells the caller how far to grow the output.
  auto const slot = upload<TypeParam, Index>({77});
  segmented_reduce_and_count(exec, segments, in, slice(out, 0, 2), Kokkos::subview(slot, 0),
                             ComposeHalves{});
  EXPECT_EQ(download(slot)[0], 3);
  EXPECT_TRUE(same(download(out), {3, 5, 0, 0}));

  segmented_reduce_and_count(exec, segments, in, out, count, ComposeHalves{});
  EXPECT_EQ(count, 3);
  EXPECT_TRUE(same(download(out), {3, 5, 63, 0}));
}

TYPED_TEST(SegmentedReduce, Refusals) {
  auto const data = upload<TypeParam, double>({1, 2, 3, 4});
  auto const segments = offsets(upload<TypeParam, int>({0, 1, 3}));
  EXPECT_TRUE(
      refused("scansion::segmented_reduce: out has extent 1, but in of extent 3 needs 2", [&] {
        segmented_reduce(TypeParam{}, segments, slice(data, 0, 3), slice(data, 3, 4));
      }));
  EXPECT_TRUE(refused("overlaps in", [&] {
    segmented_reduce(TypeParam{}, segments, slice(data, 0, 3), slice(data, 2, 4));
  }));
  EXPECT_TRUE(same(download(data), {1, 2, 3, 4}));
}

} // namespace scansion::test
