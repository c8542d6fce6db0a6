// SPDX-License-Identifier: BSD-3-Clause
// The bits that users keep. They must be the same on every back end and under every compiler, so
// this file is built a second time with -ffast-math. A change of the grouping fails here, and must
// never be answered by new numbers.
//
// Inputs are made from integers, and results compared as integers, so the test does no arithmetic.

#include "support/spaces.hpp"

#include <scansion/scansion.hpp>

#include <random>

namespace scansion::test {

SCANSION_SUITE(GoldenBits);

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

// An array of floating values, which the host sees as bits.
template <class Exec, class T>
struct Floats {
  Array<BitsOf<T>, Exec> bits;

  explicit Floats(std::vector<BitsOf<T>> const& given) : bits(upload<Exec>(given)) {}

  Array<T, Exec> values() const {
    return Array<T, Exec>(reinterpret_cast<T*>(bits.data()), bits.size());
  }

  // FNV-1a (Fowler, Noll and Vo), a value at a time.
  std::uint64_t digest() const {
    std::uint64_t hash = 0xcbf29ce484222325U;
    for (BitsOf<T> const word : download(bits))
      hash = (hash ^ word) * 0x100000001b3U;
    return hash;
  }
};

// Random signs and digits, with magnitudes from 1 to 16, or else subnormal.
template <class Exec, class T>
Floats<Exec, T> random_floats(Index size, bool subnormal = false) {
  constexpr int digits = std::numeric_limits<T>::digits - 1;
  constexpr BitsOf<T> one = 1;
  constexpr BitsOf<T> bias = std::numeric_limits<T>::max_exponent - 1;
  std::mt19937_64 random(1);
  std::vector<BitsOf<T>> all(size);
  for (auto& bits : all) {
    auto const drawn = static_cast<BitsOf<T>>(random());
    BitsOf<T> const exponent = subnormal ? 0 : bias + (drawn >> digits) % 4;
    bits = (drawn & one << (8 * sizeof(T) - 1)) | exponent << digits | drawn % (one << digits);
  }
  return Floats<Exec, T>(all);
}

constexpr Index golden_size = 250'001; // two levels of tiles

struct OwnPlus {
  KOKKOS_FUNCTION float operator()(float a, float b) const { return a + b; }
};

template <class Exec, class T, class Op>
std::uint64_t digest_of_scan(Op op, bool subnormal = false) {
  auto const data = random_floats<Exec, T>(golden_size, subnormal);
  inclusive_scan(Exec{}, data.values(), data.values(), reproducible(op));
  return data.digest();
}

TYPED_TEST(GoldenBits, Scans) {
  EXPECT_EQ((digest_of_scan<TypeParam, float>(Sum{})), 3501172737800138749U);
  EXPECT_EQ((digest_of_scan<TypeParam, float>(OwnPlus{})), 3501172737800138749U);
  EXPECT_EQ((digest_of_scan<TypeParam, double>(Sum{})), 9878982277671748747U);
  EXPECT_EQ((digest_of_scan<TypeParam, float>(Sum{}, true)), 14468326143122567800U);
}

TYPED_TEST(GoldenBits, ScansOfStructs) {
  using Complex = Kokkos::complex<float>;
  auto const data = random_floats<TypeParam, float>(2 * golden_size);
  Array<Complex, TypeParam> const pairs(reinterpret_cast<Complex*>(data.bits.data()), golden_size);
  inclusive_scan(TypeParam{}, pairs, pairs, reproducible(Sum{}));
  EXPECT_EQ(data.digest(), 4977551528153415572U);
}

struct SquareOf {
  float const* data;

  KOKKOS_FUNCTION float operator()(Index i) const { return data[i] * data[i]; }
};

// A compiler would like to fuse each product with the sum that it enters.
TYPED_TEST(GoldenBits, ScansOfProducts) {
  auto const in = random_floats<TypeParam, float>(golden_size);
  auto const out = random_floats<TypeParam, float>(golden_size);
  inclusive_scan(TypeParam{}, generated(golden_size, SquareOf{in.values().data()}), out.values(),
                 reproducible(Sum{}));
  EXPECT_EQ(out.digest(), 2191967624243233013U);
}

TYPED_TEST(GoldenBits, Segments) {
  constexpr int length = 1838;
  auto const data = random_floats<TypeParam, double>(golden_size);
  auto const sums = random_floats<TypeParam, double>(golden_size / length + 1);
  segmented_reduce(TypeParam{}, uniform(length), data.values(), sums.values(), reproducible(Sum{}));
  EXPECT_EQ(sums.digest(), 11951655085349247645U);
  segmented_exclusive_scan(TypeParam{}, uniform(length), data.values(), data.values(), 1,
                           reproducible(Sum{}));
  EXPECT_EQ(data.digest(), 13791007837596469739U);
}

struct AddSquare {
  float const* data;

  KOKKOS_FUNCTION void operator()(Index i, float& sum) const { sum += data[i] * data[i]; }
};

TYPED_TEST(GoldenBits, Reductions) {
  auto const in = random_floats<TypeParam, float>(golden_size);
  auto const tiny = random_floats<TypeParam, float>(golden_size, true);
  Floats<TypeParam, float> const sums({0, 0, 0, 0});
  auto const sum = [&](int k) { return Kokkos::subview(sums.values(), k); };
  scansion::reduce(TypeParam{}, in.values(), sum(0), reproducible(Sum{}));
  scansion::reduce(TypeParam{}, tiny.values(), sum(1), reproducible(Sum{}));
  scansion::reduce(TypeParam{}, generated(golden_size, SquareOf{in.values().data()}), sum(2),
                   reproducible(Sum{}));
  scansion::parallel_reduce(Kokkos::RangePolicy<TypeParam>(0, golden_size),
                            AddSquare{in.values().data()}, sum(3));
  EXPECT_TRUE(same(download(sums.bits), {0x44d51044U, 0x040354f4U, 0x4b3d6be2U, 0x4b3d6be2U}));
}

template <class Sums>
struct AddToSeven {
  Sums sums;
  double const* terms;

  KOKKOS_FUNCTION void operator()(Index i) const { sums.access()(i % 7) += terms[i]; }
};

// Under this bound one word drops some bits of each term.
template <class Exec, int Words>
std::uint64_t digest_of_accumulated() {
  auto const terms = random_floats<Exec, double>(golden_size);
  auto const totals = random_floats<Exec, double>(7);
  Accumulator<1, Exec, Words> const sums(Exec{}, totals.values(), 1e9);
  Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(0, golden_size),
                       AddToSeven<decltype(sums)>{sums, terms.values().data()});
  contribute(Exec{}, totals.values(), sums);
  return totals.digest();
}

TYPED_TEST(GoldenBits, Accumulators) {
  EXPECT_EQ((digest_of_accumulated<TypeParam, 1>()), 731240597674397533U);
  EXPECT_EQ((digest_of_accumulated<TypeParam, 2>()), 3276007762621020154U);
}

TYPED_TEST(GoldenBits, Bins) {
  constexpr int num_bins = 20'000;
  std::mt19937 random(1);
  std::vector<std::uint32_t> keys(golden_size);
  for (auto& key : keys)
    key = random() % num_bins;
  Floats<TypeParam, float> const order(keys);
  bin_by_key(TypeParam{}, order.bits, num_bins, upload<TypeParam>(keys), order.bits);
  EXPECT_EQ(order.digest(), 17787729486014572955U);
}

// Point 0 is a hub of many chunks.
TYPED_TEST(GoldenBits, ScatterPlans) {
  constexpr int elements = 20'000;
  constexpr int points = 300;
  std::mt19937 random(1);
  std::vector<int> corners(elements);
  for (int& point : corners)
    point = random() % 4 == 0 ? 0 : static_cast<int>(random() % points);
  auto const stored = upload<TypeParam>(corners);
  Kokkos::View<int**, typename TypeParam::memory_space> const list(stored.data(), elements, 1);
  auto const plan = scatter_plan(TypeParam{}, element_list(list, elements, points));
  auto const digest_of_totals = [&](bool subnormal) {
    auto const terms = random_floats<TypeParam, float>(elements, subnormal);
    auto const totals = random_floats<TypeParam, float>(points, subnormal);
    scatter_add(TypeParam{}, plan, terms.values(), totals.values());
    return totals.digest();
  };
  EXPECT_EQ(digest_of_totals(false), 5622890605901140632U);
  EXPECT_EQ(digest_of_totals(true), 6503484832114120695U);
}

// The bits of some numbers.
template <class T>
struct Known {
  static constexpr bool single = sizeof(T) == 4;
  static constexpr auto one = static_cast<BitsOf<T>>(single ? 0x3f800000U : 0x3ff0000000000000U);
  static constexpr auto twelve = static_cast<BitsOf<T>>(single ? 0x41400000U : 0x4028000000000000U);
  static constexpr auto infinity =
      static_cast<BitsOf<T>>(single ? 0x7f800000U : 0x7ff0000000000000U);
  static constexpr BitsOf<T> nan = infinity | infinity >> 1; // a quiet one
  static constexpr BitsOf<T> negative_zero = BitsOf<T>{1} << (8 * sizeof(T) - 1);
};

// The scan of 1, ..., 1, NaN, 12, ..., 12 is NaN from the NaN on.
template <class Exec, class T, class Op>
void expect_nan_to_spread(Op op) {
  for (auto const& [size, place] : {std::pair{3, 1}, {100, 0}, {100, 37}, {200'000, 70'001}}) {
    std::vector<BitsOf<T>> expected(place, Known<T>::one);
    expected.push_back(Known<T>::nan);
    auto given = expected;
    given.resize(size, Known<T>::twelve);
    expected.resize(size, Known<T>::nan);
    Floats<Exec, T> const data(given);
    inclusive_scan(Exec{}, data.values(), data.values(), op);
    EXPECT_TRUE(same(download(data.bits), expected));
  }
}

TYPED_TEST(GoldenBits, NanInMinAndMax) {
  expect_nan_to_spread<TypeParam, float>(Min{});
  expect_nan_to_spread<TypeParam, double>(Max{});
  expect_nan_to_spread<TypeParam, float>(reproducible(Max{}));
}

TYPED_TEST(GoldenBits, InfinitiesAndZeros) {
  using K = Known<float>;
  Floats<TypeParam, float> const zeros({K::negative_zero, 0, 0, K::negative_zero});
  Floats<TypeParam, float> const least({1, 1, 1});
  segmented_reduce(TypeParam{}, offsets(upload<TypeParam, int>({0, 2, 2, 4})), zeros.values(),
                   least.values(), Min{});
  EXPECT_TRUE(same(download(least.bits), {K::negative_zero, K::infinity, 0}));

  std::vector<std::uint32_t> const negative(20'000, K::negative_zero);
  Floats<TypeParam, float> const data(negative);
  inclusive_scan(TypeParam{}, data.values(), data.values(), reproducible(Sum{}));
  EXPECT_TRUE(same(download(data.bits), negative));
}

TEST(Priorities, ASubnormalOneIsAboveZero) {
  float const volatile subnormal = 1e-40F;
  EXPECT_GT(detail::ordered_bits<float>(subnormal), detail::ordered_bits(0.F));
}

} // namespace scansion::test
