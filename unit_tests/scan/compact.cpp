// SPDX-License-Identifier: BSD-3-Clause
#include "scan/oracle.hpp"

#include <scansion/compact.hpp>

namespace scansion::test {

SCANSION_SUITE(Compact);

template <class Exec>
struct Filter {
  Array<int, Exec> dice;
  Array<Index, Exec> kept;
  int below;

  KOKKOS_FUNCTION bool operator()(Index i) const { return (dice(i) >> 8 & 15) < below; }

  // Spoils its own input, and adds, so that a late keep or a second emit shows.
  KOKKOS_FUNCTION void operator()(Index i, Index position) const {
    dice(i) = -1;
    Kokkos::atomic_add(&kept(position), i + 1);
  }
};

TYPED_TEST(Compact, IsStable) {
  // The warps of a CUDA tile gain a row of indices for each 128 tiles, up to a limit.
  auto sizes = functor_edge_sizes();
  constexpr Index row = Index{32} * detail::tuning::compaction_warps;
  constexpr Index tile = row * detail::tuning::max_compaction_rows;
  for (Index const edge : {128 * row, 128 * tile, 160 * tile})
    sizes.insert({edge - 1, edge, edge + 1});
  for (Index const size : sizes) {
    for (int const below : {0, 5, 16}) {
      if (size > 200'000 && below != (size % 2 == 0 ? 16 : 5))
        continue;
      auto const dice = random_values<int>(size);
      std::vector<Index> expected;
      for (Index i = 0; i < size; ++i)
        if ((dice[i] >> 8 & 15) < below)
          expected.push_back(i + 1);
      auto const number = expected.size();
      expected.resize(size + 1);

      Filter<TypeParam> const filter{upload<TypeParam>(dice),
                                     upload<TypeParam>(std::vector<Index>(size + 1)), below};
      std::size_t count = 77;
      compact(TypeParam{}, size, filter, filter, count);
      ASSERT_EQ(count, number);
      ASSERT_TRUE(same(download(filter.kept), expected));
    }
  }
}

TYPED_TEST(Compact, WithAViewOrNoCount) {
  auto const make = [] {
    return Filter<TypeParam>{upload<TypeParam, int>({0, 256, 0}), upload<TypeParam, Index>({0, 0}),
                             1};
  };
  auto const first = make();
  compact(TypeParam{}, 3, first, first);
  EXPECT_TRUE(same(download(first.kept), {1, 3}));

  auto const second = make();
  auto const count = upload<TypeParam, Index>({77});
  compact(TypeParam{}, 3, second, second, Kokkos::subview(count, 0));
  EXPECT_EQ(download(count)[0], 2);
  EXPECT_TRUE(refused("scansion::compact: the size is -1",
                      [&] { compact(TypeParam{}, -1, second, second); }));
}

struct KeepAllButOne {
  Index last;
  Index* position_of_last;

  KOKKOS_FUNCTION bool operator()(Index i) const { return i != 5; }
  KOKKOS_FUNCTION void operator()(Index i, Index position) const {
    if (i == last)
      *position_of_last = position;
  }
};

TYPED_TEST(Compact, HugeCountsDoNotWrap) {
  if (!huge_tests_wanted())
    GTEST_SKIP() << "takes seconds; set SCANSION_HUGE_TESTS=1";
  constexpr Index size = (Index{1} << 31) + 7;
  auto const position = upload<TypeParam, Index>({0});
  KeepAllButOne const filter{size - 1, position.data()};
  Index count = 0;
  compact(TypeParam{}, size, filter, filter, count);
  EXPECT_EQ(count, size - 1);
  EXPECT_EQ(download(position)[0], size - 2);
}

} // namespace scansion::test
