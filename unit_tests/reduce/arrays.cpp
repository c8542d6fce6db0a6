// SPDX-License-Identifier: BSD-3-Clause
// scansion::reduce of Views and generated inputs.

#include "reduce/oracle.hpp"

#include <scansion/reduce.hpp>

namespace scansion::test {

SCANSION_SUITE(Reduce);

template <class Exec, class T, class Op>
void expect_serial_folds(Op op, std::set<Index> const& sizes) {
  auto const values = random_values<T>(*sizes.rbegin());
  auto const folds = serial_scan(values, op, Form::Inclusive, values[0]);
  auto const in = upload<Exec>(values);
  for (Index const size : sizes) {
    T result = values.back();
    scansion::reduce(Exec{}, slice(in, 0, size), result, op);
    ASSERT_TRUE(result == folds[size - 1])
        << "reducing " << size << " of " << sizeof(T) << " bytes";
  }
}

TYPED_TEST(Reduce, KeepsTheOrderAroundEveryEdge) {
  expect_serial_folds<TypeParam, Halves>(ComposeHalves{}, tree_edge_sizes(1 << 21));
  expect_serial_folds<TypeParam, Affine<std::uint32_t>>(Compose{}, tree_edge_sizes(1 << 20));
}

// The last is too large for the CUDA engine.
TYPED_TEST(Reduce, KeepsTheOrderOfLargeValues) {
  expect_serial_folds<TypeParam, Affine<std::uint64_t, 6>>(Compose{}, tree_edge_sizes(1 << 19));
  expect_serial_folds<TypeParam, Affine<std::uint32_t, 140>>(Compose{}, tree_edge_sizes(1 << 12));
}

// The longest fills the largest tiles of a GPU.
TYPED_TEST(Reduce, GroupsPairwiseAtDeepLevels) {
  auto sizes = tree_edge_sizes(1 << 13);
  sizes.insert({(1 << 20) + 77, 5'000'003, (1 << 24) + 4'099});
  auto const values = rounding_values<float>(*sizes.rbegin());
  auto const in = upload<TypeParam>(values);
  for (Index const size : sizes) {
    float result = 0;
    scansion::reduce(TypeParam{}, slice(in, 0, size), result, reproducible(Sum{}));
    ASSERT_EQ(result, pairwise(first_values(values, size))) << "for " << size;
  }
}

TYPED_TEST(Reduce, InitEntersOnceOnTheLeft) {
  auto const values = random_values<Halves>(70'000);
  auto const in = upload<TypeParam>(values);
  Halves const init = 0x12345679;
  for (Index const size : {0, 1, 33, 70'000}) {
    Halves result = 0;
    scansion::reduce(TypeParam{}, slice(in, 0, size), result, ComposeHalves{}, init);
    EXPECT_EQ(result,
              std::accumulate(values.begin(), values.begin() + size, init, ComposeHalves{}));
  }
}

TYPED_TEST(Reduce, AnEmptyInputGivesTheIdentity) {
  Array<int, TypeParam> const nothing;
  int result = 7;
  scansion::reduce(TypeParam{}, nothing, result);
  EXPECT_EQ(result, 0);
  scansion::reduce(TypeParam{}, nothing, result, Min{});
  EXPECT_EQ(result, std::numeric_limits<int>::max());

  Halves unknown = 0;
  EXPECT_TRUE(refused("give an init", [&] {
    scansion::reduce(TypeParam{}, Array<Halves, TypeParam>(), unknown, ComposeHalves{});
  }));
}

TYPED_TEST(Reduce, AddsAStridedViewInTheTypeOfAResultView) {
  constexpr int size = 5'000;
  std::vector<int> pairs(2 * std::size_t{size}, -1);
  for (std::size_t i = 0; i < size; ++i)
    pairs[2 * i] = INT32_MAX;
  auto const stored = upload<TypeParam>(pairs);
  Kokkos::View<int const* [2], Kokkos::LayoutRight, typename TypeParam::memory_space> const table(
      stored.data(), size);
  auto const results = upload<TypeParam, Index>({-1, -1});
  scansion::reduce(TypeParam{}, Kokkos::subview(table, Kokkos::ALL, 0),
                   Kokkos::subview(results, 1));
  EXPECT_TRUE(same(download(results), {-1, Index{size} * INT32_MAX}));
}

struct CountedIndex {
  int* calls;

  KOKKOS_FUNCTION Index operator()(Index i) const {
    Kokkos::atomic_add(calls + i, 1);
    return i;
  }
};

TYPED_TEST(Reduce, AsksAGeneratedInputOnceForEachIndex) {
  for (Index const size : {1, 100, 4'097, (1 << 20) + 300}) {
    auto const calls = upload<TypeParam>(std::vector<int>(size));
    Index result = -1;
    scansion::reduce(TypeParam{}, generated(size, CountedIndex{calls.data()}), result);
    EXPECT_EQ(result, size * (size - 1) / 2);
    EXPECT_TRUE(same(download(calls), std::vector<int>(size, 1)));
  }
}

} // namespace scansion::test
