// SPDX-License-Identifier: BSD-3-Clause
// The host's integer scans, in a program that is built for this machine's widest vectors.

#include "scan/oracle.hpp"

namespace scansion::test {
namespace {

using Host = Kokkos::DefaultHostExecutionSpace;

std::set<Index> sizes_around_vectors() {
  std::set<Index> sizes{(1 << 18) + 3};
  for (Index edge = 2; edge <= 1 << 10; edge *= 2)
    sizes.insert({edge - 1, edge, edge + 1, 3 * edge});
  return sizes;
}

TEST(WideVectors, ScansMatchASerialLoop) {
  auto const sizes = sizes_around_vectors();
  expect_serial_results<Host, Form::Inclusive, std::int32_t>(Sum{}, sizes);
  expect_serial_results<Host, Form::Exclusive, std::int64_t>(Sum{}, sizes);
  expect_serial_results<Host, Form::Exclusive, std::uint32_t>(Prod{}, sizes);
  expect_serial_results<Host, Form::InclusiveFromInit, std::int64_t>(Min{}, sizes);
}

TEST(WideVectors, StoresAroundTheCache) {
  Index const size = detail::tuning::min_streaming_bytes / 4 + 5;
  expect_serial_results<Host, Form::Inclusive, std::int32_t>(Sum{}, {size});
}

TEST(WideVectors, ANegativeCountIsFoundInEachLane) {
  for (int bad = 32; bad < 48; ++bad) {
    std::vector<int> counts(100, 3);
    counts[bad] = -1;
    EXPECT_TRUE(refused("counts(" + std::to_string(bad) + ") is negative", [&] {
      counts_to_offsets(Host{}, upload<Host>(counts), upload<Host>(std::vector<int>(101)));
    }));
  }
}

} // namespace
} // namespace scansion::test
