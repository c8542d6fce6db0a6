// SPDX-License-Identifier: BSD-3-Clause
#include "sums/oracle.hpp"

#include <scansion/fixed_point.hpp>
#include <scansion/reduce.hpp>

namespace scansion::test {

SCANSION_SUITE(FixedPoints);

TEST(FixedPoint, CutsTowardZeroAndRoundsBackToTheNearest) {
  using Narrow = FixedPoint<2>;
  using Wide = FixedPoint<2, 2>;
  EXPECT_EQ(static_cast<double>(Narrow()), 0);
  EXPECT_EQ(static_cast<double>(Narrow(0x1.fp-60)), 0x1p-60);
  EXPECT_EQ(static_cast<double>(Narrow(-0x1.fp-60)), -0x1p-60);
  EXPECT_EQ(static_cast<double>(Wide(-0x1.fp-123)), -0x1p-123);
  // Halfway between two doubles, and then just above that.
  EXPECT_EQ(static_cast<double>(Wide(1) + Wide(0x1p-53)), 1);
  EXPECT_EQ(static_cast<double>(Wide(1) + Wide(0x1p-53) + Wide(0x1p-123)), 1 + 0x1p-52);
  EXPECT_EQ(static_cast<double>(Wide(-1) - Wide(0x1p-53) - Wide(0x1p-123)), -1 - 0x1p-52);
}

template <class Fixed>
void expect_order_and_nan() {
  std::vector<Fixed> const rising{Fixed(-4), Fixed(-0x1p-60),           Fixed(),
                                  Fixed(1),  Fixed(1) + Fixed(0x1p-60), Fixed(4)};
  for (std::size_t i = 0; i < rising.size(); ++i) {
    for (std::size_t j = 0; j < rising.size(); ++j) {
      Fixed const a = rising[i];
      Fixed const b = rising[j];
      EXPECT_EQ((std::vector{a<b, a <= b, a == b, a != b, a >= b, a> b}),
                (std::vector{i<j, i <= j, i == j, i != j, i >= j, i> j}));
    }
  }
  Fixed const wrapped = Fixed(4) + Fixed(4) + Fixed(4) + Fixed(4);
  for (Fixed const nan : {Fixed(4.01), Fixed(std::nan("")), Fixed(5) - Fixed(5), wrapped}) {
    EXPECT_TRUE(nan.is_nan() && std::isnan(static_cast<double>(nan)));
    EXPECT_FALSE(nan == Fixed(nan) || nan < Fixed() || nan > Fixed());
  }
  EXPECT_EQ(static_cast<double>(wrapped - Fixed(4) - Fixed(4) - Fixed(4) - Fixed(1)), 3);
}

TEST(FixedPoint, ComparesExactlyAndKnowsWhenItIsOutOfRange) {
  expect_order_and_nan<FixedPoint<2>>();
  expect_order_and_nan<FixedPoint<2, 2>>();
}

// A parallel scan of such weights in floating point steps back here and there.
TYPED_TEST(FixedPoints, ACumulativeDistributionIsExactAndNeverDips) {
  using Fixed = FixedPoint<10>;
  constexpr int size = 300'000;
  std::vector<double> weights;
  std::vector<double> expected;
  std::int64_t units = 0;
  for (Term const& term : random_terms(size, 1)) {
    weights.push_back(std::abs(term.value));
    units += static_cast<std::int64_t>(std::ldexp(weights.back(), 52));
    expected.push_back(std::ldexp(static_cast<double>(units), -52));
  }
  auto const in = upload<TypeParam>(weights);
  auto const out = upload<TypeParam>(std::vector<Fixed>(size));
  inclusive_scan(TypeParam{}, in, out);
  std::vector<double> cumulative;
  for (Fixed const& value : download(out))
    cumulative.push_back(static_cast<double>(value));
  EXPECT_TRUE(same(cumulative, expected));
  EXPECT_TRUE(std::is_sorted(cumulative.begin(), cumulative.end()));

  Fixed total;
  scansion::reduce(TypeParam{}, in, total);
  EXPECT_EQ(static_cast<double>(total), expected.back());
}

} // namespace scansion::test
