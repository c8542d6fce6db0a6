// SPDX-License-Identifier: BSD-3-Clause
// Segments by keys and of uniform length.

#include "segments/mixes.hpp"

namespace scansion::test {

SCANSION_SUITE(ByKeys);

TYPED_TEST(ByKeys, WordsAndBytes) {
  expect_serial_segments<TypeParam, Form::Inclusive, std::uint32_t>(
      ComposeHalves{}, [](Mix const& mix) { return keys(upload<TypeParam>(mix.keys<int>())); });
  expect_serial_segments<TypeParam, Form::Exclusive, int>(
      Sum{}, [](Mix const& mix) { return keys(upload<TypeParam>(mix.keys<std::int8_t>())); });
}

struct Atom {
  int molecule;
  int id;
};

struct SameMolecule {
  KOKKOS_FUNCTION bool operator()(Atom a, Atom b) const { return a.molecule == b.molecule; }
};

TYPED_TEST(ByKeys, OwnEquality) {
  auto const describe = [](Mix const& mix) {
    std::vector<Atom> atoms;
    for (int const molecule : mix.keys<int>())
      atoms.push_back({molecule, static_cast<int>(atoms.size())});
    return keys(upload<TypeParam>(atoms), SameMolecule{});
  };
  for (Mix const& mix : mixes(20'001))
    expect_serial_segments<TypeParam, Form::Exclusive, int>(Sum{}, mix, describe);
}

TYPED_TEST(ByKeys, RowsLongerThanABlock) {
  constexpr int columns = 1838;
  std::vector<std::int8_t> tags;
  std::vector<int> expected;
  for (int i = 0; i < 10 * columns; ++i) {
    tags.push_back(static_cast<std::int8_t>(i % columns / 10));
    expected.push_back(i % columns % 10);
  }
  tags.insert(tags.begin(), 0); // so that the keys start off a pack's edge
  auto const data = upload<TypeParam>(std::vector<int>(expected.size(), 1));
  auto const shifted = slice(upload<TypeParam>(tags), 1, 10 * columns + 1);
  segmented_exclusive_scan(TypeParam{}, keys(shifted), data, data, 1);
  for (int& result : expected)
    ++result;
  EXPECT_TRUE(same(download(data), expected));
}

TYPED_TEST(ByKeys, Refusals) {
  auto const in = upload<TypeParam, std::uint32_t>({1, 2, 3});
  auto const tags = upload<TypeParam, int>({4, 4, 5});
  Array<std::uint32_t, TypeParam> const over_tags(reinterpret_cast<std::uint32_t*>(tags.data()), 3);
  EXPECT_TRUE(refused("out (3 elements) overlaps keys", [&] {
    segmented_inclusive_scan(TypeParam{}, keys(tags), in, over_tags, ComposeHalves{});
  }));
  EXPECT_TRUE(refused("keys has extent 2, but in has extent 3", [&] {
    segmented_inclusive_scan(TypeParam{}, keys(slice(tags, 0, 2)), in, in, ComposeHalves{});
  }));
  EXPECT_TRUE(same(download(tags), {4, 4, 5}));
}

SCANSION_SUITE(Uniform);

TYPED_TEST(Uniform, EveryShortLengthAndSomeLong) {
  std::vector<Index> lengths{63, 64, 65, 1838, 3584, 40'000, INT64_MAX};
  for (Index length = 1; length <= 33; ++length)
    lengths.push_back(length);
  for (Index const length : lengths)
    for (int const size : {0, 31, 70'003})
      expect_serial_segments<TypeParam, Form::InclusiveFromInit, std::uint32_t>(
          ComposeHalves{}, uniform_mix(size, length), [=](Mix const&) { return uniform(length); });
}

TEST(UniformLength, MustBePositive) {
  EXPECT_TRUE(refused("scansion::uniform: the length is 0", [] { uniform(0); }));
  EXPECT_TRUE(refused("the length is -3", [] { uniform(-3); }));
}

} // namespace scansion::test
