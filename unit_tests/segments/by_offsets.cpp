// SPDX-License-Identifier: BSD-3-Clause
#include "segments/mixes.hpp"

#include <cmath>
#include <limits>

namespace scansion::test {

SCANSION_SUITE(ByOffsets);

template <class Exec, class Offset>
struct Offsets {
  auto operator()(Mix const& mix) const {
    return offsets(upload<Exec, Offset>({mix.starts.begin(), mix.starts.end()}));
  }
};

TYPED_TEST(ByOffsets, Sums) {
  expect_serial_segments<TypeParam, Form::Inclusive, int>(Sum{}, Offsets<TypeParam, int>{});
  expect_serial_segments<TypeParam, Form::Exclusive, double>(Sum{},
                                                             Offsets<TypeParam, std::size_t>{});
}

TYPED_TEST(ByOffsets, NonCommutative) {
  Offsets<TypeParam, Index> const describe;
  expect_serial_segments<TypeParam, Form::Inclusive, std::uint32_t>(ComposeHalves{}, describe);
  expect_serial_segments<TypeParam, Form::InclusiveFromInit, Affine<std::uint8_t>>(Compose{},
                                                                                   describe);
}

// More CUDA tiles than blocks. Those with a head hide the earlier ones, at each level of the tree.
TYPED_TEST(ByOffsets, DeepLevels) {
  constexpr int size = 1'100 * 6'656 + 1;
  std::mt19937 random(1);
  Mix const mix = mix_of("power law", size, [&] { return random() % (2U << random() % 21); });
  auto const values = random_values<Halves>(size);
  auto const data = upload<TypeParam>(values);
  segmented_inclusive_scan(TypeParam{}, Offsets<TypeParam, Index>{}(mix), data, data,
                           ComposeHalves{});
  EXPECT_TRUE(same(download(data),
                   serial_scan(values, ComposeHalves{}, Form::Inclusive, Halves{}, mix.heads())));
}

TYPED_TEST(ByOffsets, EmptySegments) {
  auto const data = upload<TypeParam, int>({1, 2, 3, 4, 5});
  segmented_inclusive_scan(TypeParam{}, offsets(upload<TypeParam, int>({0, 0, 2, 2, 5, 5})), data,
                           data);
  EXPECT_TRUE(same(download(data), {1, 3, 3, 7, 12}));
}

TYPED_TEST(ByOffsets, NanStaysInItsSegment) {
  std::vector<double> values(100'000, 1);
  values[3] = std::numeric_limits<double>::quiet_NaN();
  auto const data = upload<TypeParam>(values);
  auto const starts = upload<TypeParam, std::size_t>({0, 50'001, 100'000});
  segmented_exclusive_scan(TypeParam{}, offsets(starts), data, data, 0);
  auto const results = download(data);
  EXPECT_TRUE(std::isnan(results[50'000]));
  EXPECT_EQ(results[50'001], 0);
  EXPECT_EQ(results.back(), 49'998);
}

TYPED_TEST(ByOffsets, Validation) {
  auto const validate = [](std::vector<int> const& starts, std::size_t size) {
    return [=] { validate_offsets(TypeParam{}, upload<TypeParam>(starts), size); };
  };
  EXPECT_NO_THROW(validate({0, 0, 2, 5, 5}, 5)());
  EXPECT_NO_THROW(validate({}, 0)());
  EXPECT_TRUE(refused("scansion::validate_offsets: offsets(0) is 1", validate({1, 5}, 5)));
  EXPECT_TRUE(refused("offsets(2) is 2", validate({0, 3, 2, 5}, 5)));
  EXPECT_TRUE(refused("offsets(1) is 9", validate({0, 9, 5}, 5)));
  EXPECT_TRUE(refused("offsets(2) is 4", validate({0, 3, 4}, 5)));
  EXPECT_TRUE(refused("extent 0", validate({}, 5)));
}

TYPED_TEST(ByOffsets, Refusals) {
  auto const in = upload<TypeParam, int>({1, 2});
  auto const starts = upload<TypeParam, int>({0, 2});
  EXPECT_TRUE(refused("offsets has extent 1", [&] {
    segmented_inclusive_scan(TypeParam{}, offsets(slice(starts, 0, 1)), in, in);
  }));
  EXPECT_TRUE(refused("overlaps offsets",
                      [&] { segmented_inclusive_scan(TypeParam{}, offsets(starts), in, starts); }));
}

} // namespace scansion::test
