// SPDX-License-Identifier: BSD-3-Clause
// The kinds of View that scans take, and the arguments they refuse.

#include "scan/oracle.hpp"

#include <functional>

namespace scansion::test {

SCANSION_SUITE(ScanViews);

constexpr Index many = 100'003;

template <class Exec>
using Matrix = Kokkos::View<int**, Kokkos::LayoutRight, typename Exec::memory_space>;

TYPED_TEST(ScanViews, InPlace) {
  auto const small = upload<TypeParam, int>({3, 1, 4, 1, 5});
  exclusive_scan(TypeParam{}, small, small, 0);
  EXPECT_TRUE(same(download(small), {0, 3, 4, 8, 9}));

  auto const values = random_values<int>(many);
  auto const large = upload<TypeParam>(values);
  inclusive_scan(TypeParam{}, Array<int const, TypeParam>(large), large);
  EXPECT_TRUE(same(download(large), sums(values)));
}

TYPED_TEST(ScanViews, AnyOffsets) {
  auto const values = random_values<int>(many);
  auto const in = upload<TypeParam>(values);
  auto const out = upload<TypeParam>(std::vector<int>(many + 4));
  for (int const from : {0, 1, 4, 17, 28, 31}) {
    for (int const to : {0, 3}) {
      auto const target = slice(out, to, to + many - from);
      inclusive_scan(TypeParam{}, slice(in, from, many), target);
      EXPECT_TRUE(same(download(target), sums<int>({values.begin() + from, values.end()})));
    }
  }
}

// From and to every place in a pack, with the neighbors of the output left as they were.
template <class Exec, class T, class Op>
void expect_any_alignment(Op op) {
  constexpr int places = 16 / std::gcd(16, int{sizeof(T)});
  constexpr int warp = 32 * detail::odd_run<T>(7);
  auto const values = random_values<T>(5 * warp + 2 * places);
  auto const filler = random_values<T>(5 * warp + 2 * places, 2);
  auto const in = upload<Exec>(values);
  for (int const size : {31, 32, 33, 49, warp - 1, warp, warp + 1, warp + 32, 5 * warp - 3}) {
    for (int k = 0; k < 2 * places; ++k) {
      int const from = k % places;
      int const to = (k + 1 + k / places) % places;
      auto const out = upload<Exec>(filler);
      inclusive_scan(Exec{}, slice(in, from, from + size), slice(out, to, to + size), op);
      auto expected = filler;
      std::partial_sum(&values[from], &values[from + size], &expected[to], op);
      ASSERT_TRUE(same(download(out), expected)) << size << " from " << from << " to " << to;
    }
  }
}

TYPED_TEST(ScanViews, AnyAlignment) {
  expect_any_alignment<TypeParam, std::uint8_t>(Sum{});
  expect_any_alignment<TypeParam, Halves>(ComposeHalves{});
  expect_any_alignment<TypeParam, Affine<std::uint32_t>>(Compose{});
}

TYPED_TEST(ScanViews, ColumnsOfOneArray) {
  auto expected = random_values<int>(3 * many);
  auto const data = upload<TypeParam>(expected);
  Matrix<TypeParam> const matrix(data.data(), many, 3);
  auto const column = [&](int j) { return Kokkos::subview(matrix, Kokkos::ALL, j); };
  inclusive_scan(TypeParam{}, column(2), column(1));
  inclusive_scan(TypeParam{}, column(2), column(2));
  int sum = 0;
  for (Index i = 0; i < many; ++i)
    expected[3 * i + 1] = expected[3 * i + 2] = sum = Sum{}(sum, expected[3 * i + 2]);
  EXPECT_TRUE(same(download(data), expected));
}

TYPED_TEST(ScanViews, ShortOutputIsRefused) {
  auto const in = upload<TypeParam, int>({1, 2, 3});
  auto const out = upload<TypeParam, int>({7, 7});
  EXPECT_TRUE(refused("scansion::inclusive_scan: out has extent 2, but in of extent 3",
                      [&] { inclusive_scan(TypeParam{}, in, out); }));
  EXPECT_TRUE(same(download(out), {7, 7}));
}

TYPED_TEST(ScanViews, AnotherTypeInTheSameMemoryIsRefused) {
  auto const out = upload<TypeParam>(std::vector<int>(8));
  Array<std::int8_t, TypeParam> const in(reinterpret_cast<std::int8_t*>(out.data()), 8);
  EXPECT_TRUE(refused("overlaps in", [&] { inclusive_scan(TypeParam{}, in, out); }));
}

// Random pairs of strided Views of one array, against the sets of elements they touch.
TYPED_TEST(ScanViews, ExactlyTheOverlapsAreRefused) {
  using Strided = Kokkos::View<int*, Kokkos::LayoutStride, typename TypeParam::memory_space>;
  auto const data = upload<TypeParam>(std::vector<int>(64));
  std::mt19937 random(1);
  for (int trial = 0; trial < 500; ++trial) {
    unsigned const count = 2 + random() % 4;
    std::set<unsigned> touched;
    auto const draw = [&] {
      unsigned const first = random() % 12;
      unsigned const stride = 1 + random() % 6;
      for (unsigned i = 0; i < count; ++i)
        touched.insert(first + i * stride);
      return Strided(data.data() + first, Kokkos::LayoutStride(count, stride));
    };
    Strided const in = draw();
    Strided const out = draw();
    bool const in_place = in.data() == out.data() && in.stride(0) == out.stride(0);
    EXPECT_EQ(static_cast<bool>(refused("overlaps", [&] { inclusive_scan(TypeParam{}, in, out); })),
              touched.size() < 2 * count && !in_place)
        << "trial " << trial;
  }
}

SCANSION_SUITE(CountsToOffsets);

TYPED_TEST(CountsToOffsets, GivesOffsetsAndTotal) {
  for (Index const n : {Index{0}, Index{1}, Index{256}, many}) {
    std::vector<int> counts = random_values<int>(n);
    for (int& count : counts)
      count &= INT32_MAX;
    std::vector<Index> expected{0};
    for (int const count : counts)
      expected.push_back(expected.back() + count);
    Index const sum = expected.back();
    expected.push_back(77);

    auto const offsets = upload<TypeParam>(std::vector<Index>(n + 2, 77));
    Index total = 77;
    counts_to_offsets(TypeParam{}, upload<TypeParam>(counts), offsets, total);
    EXPECT_EQ(total, sum);
    EXPECT_TRUE(same(download(offsets), expected));

    auto const slot = upload<TypeParam, Index>({77});
    counts_to_offsets(TypeParam{}, upload<TypeParam>(counts), offsets, Kokkos::subview(slot, 0));
    EXPECT_EQ(download(slot)[0], sum);

    Kokkos::View<Index, Kokkos::HostSpace> const on_host("total");
    on_host() = 77;
    counts_to_offsets(TypeParam{}, upload<TypeParam>(counts), offsets, on_host);
    TypeParam{}.fence();
    EXPECT_EQ(on_host(), sum);
  }
}

TYPED_TEST(CountsToOffsets, InPlace) {
  auto const data = upload<TypeParam, int>({3, 0, 2, 77});
  counts_to_offsets(TypeParam{}, slice(data, 0, 3), data);
  EXPECT_TRUE(same(download(data), {0, 3, 3, 5}));
}

TYPED_TEST(CountsToOffsets, ANarrowTotalIsRefused) {
  auto const counts = upload<TypeParam, int>({2'000'000'000, 2'000'000'000});
  auto const offsets = upload<TypeParam>(std::vector<Index>(3));
  int total = 0;
  EXPECT_TRUE(refused("the total 4000000000 does not fit",
                      [&] { counts_to_offsets(TypeParam{}, counts, offsets, total); }));
}

TYPED_TEST(CountsToOffsets, Refusals) {
  TypeParam const exec;
  auto const counts = upload<TypeParam, int>({1, 2});
  auto const data = upload<TypeParam, int>({0, 0, 0});
  Kokkos::View<int, typename TypeParam::memory_space> const unallocated;
  EXPECT_TRUE(
      refused("scansion::counts_to_offsets: offsets has extent 2, but counts of extent 2 needs 3",
              [&] { counts_to_offsets(exec, counts, slice(data, 0, 2)); }));
  EXPECT_TRUE(
      refused("overlaps counts", [&] { counts_to_offsets(exec, slice(data, 1, 3), data); }));
  EXPECT_TRUE(refused("overlaps total",
                      [&] { counts_to_offsets(exec, counts, data, Kokkos::subview(data, 1)); }));
  EXPECT_TRUE(
      refused("not allocated", [&] { counts_to_offsets(exec, counts, data, unallocated); }));
}

} // namespace scansion::test
