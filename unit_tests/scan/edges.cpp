// SPDX-License-Identifier: BSD-3-Clause
// Every form of scan against a serial loop, at sizes around every edge.

#include "scan/oracle.hpp"

namespace scansion::test {

SCANSION_SUITE(ScanEdges);

template <class Exec, class T, class Op>
void expect_all_forms(Op op, Index limit) {
  auto const sizes = edge_sizes<T>(limit);
  expect_serial_results<Exec, Form::Inclusive, T>(op, sizes);
  expect_serial_results<Exec, Form::InclusiveFromInit, T>(op, sizes);
  expect_serial_results<Exec, Form::Exclusive, T>(op, sizes);
}

TYPED_TEST(ScanEdges, IntegerSum) {
  expect_all_forms<TypeParam, std::int32_t>(Sum{}, 1 << 19);
}

TYPED_TEST(ScanEdges, NonCommutativeOnIntegers) {
  expect_all_forms<TypeParam, std::uint32_t>(ComposeHalves{}, 1 << 19);
}

TYPED_TEST(ScanEdges, NonCommutativeOnTwelveBytes) {
  expect_all_forms<TypeParam, Affine<std::uint32_t>>(Compose{}, 1 << 17);
}

// One CUDA tile, and the largest grid with no parents, at each length of tile; and one element
// more.
TYPED_TEST(ScanEdges, SmallGrids) {
  std::set<Index> sizes;
  for (int packs = 7; packs <= 21; packs += 2)
    for (Index const tiles : {1, 128})
      for (Index const more : {0, 1})
        sizes.insert(tiles * 128 * detail::odd_run<Halves>(packs) + more);
  expect_serial_results<TypeParam, Form::Exclusive, Halves>(ComposeHalves{}, sizes);
}

// The most that one wave of CUDA tiles holds at each length of tile, and one element more.
TYPED_TEST(ScanEdges, SingleWaves) {
  if (detail::runs_on_host<TypeParam>)
    GTEST_SKIP() << "a host has no waves";
  std::set<Index> sizes;
  for (int packs = detail::tuning::shortest_run; packs <= 9; packs += 2)
    for (Index const more : {0, 1})
      sizes.insert(detail::tuning::wave_tiles * 128 * detail::odd_run<Halves>(packs) + more);
  expect_serial_results<TypeParam, Form::Exclusive, Halves>(ComposeHalves{}, sizes);
}

// All three CUDA tiles, with trees of three levels and resident blocks; three portable levels;
// and the size at which host stores bypass the cache.
TYPED_TEST(ScanEdges, DeepLevels) {
  std::set<Index> const sizes{Index{1024} * 6656, 1024 * 6656 + 1, 1024 * 3584 + 1, 1100 * 6656 - 1,
                              2400 * 10752 + 1};
  expect_serial_results<TypeParam, Form::Inclusive, std::uint32_t>(ComposeHalves{}, sizes);
  expect_serial_results<TypeParam, Form::Exclusive, std::int32_t>(Sum{}, {1600 * 6656 + 1});
}

// The longest array of which each host thread takes one share, and the first that it takes in
// blocks.
TYPED_TEST(ScanEdges, HostShares) {
  Index const threads = std::min(Kokkos::DefaultHostExecutionSpace{}.concurrency(), 4);
  Index const edge = threads * detail::tuning::max_cached_share_bytes / Index{sizeof(Halves)};
  expect_serial_results<TypeParam, Form::Inclusive, Halves>(ComposeHalves{},
                                                            {edge - 1, edge, edge + 1});
}

} // namespace scansion::test
