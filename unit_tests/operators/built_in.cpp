// SPDX-License-Identifier: BSD-3-Clause
// The built-in operators, each against a plain definition of it.

#include "scan/oracle.hpp"

#include <cmath>
#include <functional>
#include <limits>

namespace scansion::test {

SCANSION_SUITE(ScanOperators);

constexpr Index num_values = 150'001; // several tiles and blocks on every back end

template <class Exec, class T, class Op>
std::vector<T> scanned(std::vector<T> const& values, Op op) {
  auto const data = upload<Exec>(values);
  inclusive_scan(Exec{}, data, data, op);
  return download(data);
}

template <class Exec, class T, class Op, class Plain>
void expect_as_defined(std::vector<T> const& values, Op op, Plain plain) {
  EXPECT_TRUE(same(scanned<Exec>(values, op), serial_scan(values, plain, Form::Inclusive, T{})));
}

// Noise on a slope, so that the running minimum or maximum keeps changing, and crosses zero.
template <class T>
std::vector<T> sloped(int direction) {
  std::vector<T> values;
  for (float const noise : random_values<float>(num_values)) {
    Index const height = direction * (static_cast<Index>(values.size()) - num_values / 2) / 8;
    values.push_back(static_cast<T>(height + static_cast<Index>(noise)));
  }
  return values;
}

TYPED_TEST(ScanOperators, ZeroIsNotTheIdentity) {
  EXPECT_TRUE(same(scanned<TypeParam, std::uint32_t>({2, 3, 4}, Prod{}), {2, 6, 24}));
  EXPECT_TRUE(same(scanned<TypeParam, std::int16_t>({-5, -9, -2}, Max{}), {-5, -5, -2}));
}

struct LastNonZero {
  KOKKOS_FUNCTION int operator()(int a, int b) const { return b != 0 ? b : a; }
};

TYPED_TEST(ScanOperators, OperandsKeepTheirOrder) {
  EXPECT_TRUE(same(scanned<TypeParam, int>({5, 0, 7, 0}, LastNonZero{}), {5, 5, 7, 7}));
}

TYPED_TEST(ScanOperators, Product) {
  expect_as_defined<TypeParam>(random_values<std::uint32_t>(num_values), Prod{},
                               std::multiplies<>{});
}

// Every run of these has a modest product; every other element alone overflows.
TYPED_TEST(ScanOperators, FloatingFoldsTakeAdjacentElements) {
  std::vector<float> values(num_values, 2);
  for (Index i = 1; i < num_values; i += 2)
    values[i] = 0.5;
  expect_as_defined<TypeParam>(values, Prod{}, std::multiplies<>{});
}

TYPED_TEST(ScanOperators, MinAndMax) {
  auto const least = [](auto a, auto b) { return std::min(a, b); };
  auto const most = [](auto a, auto b) { return std::max(a, b); };
  expect_as_defined<TypeParam>(sloped<std::int64_t>(-1), Min{}, least);
  expect_as_defined<TypeParam>(sloped<std::int16_t>(1), Max{}, most);
  expect_as_defined<TypeParam>(sloped<float>(-1), Min{}, least);
  expect_as_defined<TypeParam>(sloped<double>(1), Max{}, most);
}

template <class Exec, class T, class Op>
void expect_nan_from(Index first, Op op) {
  auto values = random_values<T>(num_values);
  values[first] = std::numeric_limits<T>::quiet_NaN();
  auto const results = scanned<Exec>(values, op);
  auto const is_nan = [](T x) { return std::isnan(x); };
  EXPECT_TRUE(std::none_of(results.begin(), results.begin() + first, is_nan)) << first;
  EXPECT_TRUE(std::all_of(results.begin() + first, results.end(), is_nan)) << first;
}

TYPED_TEST(ScanOperators, MinAndMaxPropagateNan) {
  for (Index const first : {Index{0}, Index{1}, Index{3'584}, num_values - 1}) {
    expect_nan_from<TypeParam, float>(first, Min{});
    expect_nan_from<TypeParam, double>(first, Max{});
  }
}

TYPED_TEST(ScanOperators, Bitwise) {
  std::vector<std::uint64_t> sparse(num_values, 0);
  for (int bit = 0; bit < 64; ++bit)
    sparse[bit * 2'343 + 1] = std::uint64_t{1} << bit;
  expect_as_defined<TypeParam>(sparse, BitOr{}, std::bit_or<>{});
  for (auto& word : sparse)
    word = ~word;
  expect_as_defined<TypeParam>(sparse, BitAnd{}, std::bit_and<>{});
  expect_as_defined<TypeParam>(random_values<std::uint8_t>(num_values), BitXor{}, std::bit_xor<>{});
}

TYPED_TEST(ScanOperators, SumKeepsNegativeZero) {
  if (detail::relaxed_math)
    GTEST_SKIP() << "this compiler may ignore the sign of zero, except under reproducible(op)";
  auto const results = scanned<TypeParam>(std::vector<double>(num_values, -0.0), Sum{});
  EXPECT_TRUE(
      std::all_of(results.begin(), results.end(), [](double x) { return std::signbit(x); }));
}

} // namespace scansion::test
