// SPDX-License-Identifier: BSD-3-Clause
// The CUDA scan's state on the device: across streams, graph replays and the wrap of its epoch.

#include "cuda/stream.hpp"
#include "segments/mixes.hpp"

#include <array>

namespace scansion::test {
namespace {

using detail::cuda::Cell;
using Kokkos::Cuda;

constexpr Index size = 3'000'000;

TEST(CudaStreams, ScansOnSeveralStreamsKeepApart) {
  constexpr int count = 4;
  constexpr int rounds = 10;
  std::array<Stream, count> const streams;
  std::vector<Cuda> instances;
  std::vector<Array<int, Cuda>> arrays;
  for (int s = 0; s < count; ++s) {
    instances.emplace_back(streams[s].handle);
    arrays.push_back(upload<Cuda>(random_values<int>(size + s, s)));
  }
  for (int round = 0; round < rounds; ++round)
    for (int s = 0; s < count; ++s)
      inclusive_scan(instances[s], arrays[s], arrays[s]);
  for (int s = 0; s < count; ++s) {
    auto expected = random_values<int>(size + s, s);
    for (int round = 0; round < rounds; ++round)
      expected = sums(expected);
    EXPECT_TRUE(same(download(arrays[s]), expected));
  }
}

// Capture fails if a call fences, allocates or launches on another stream. Between the replays the
// workspace outgrows the memory that the graph holds.
TEST(CudaStreams, CapturedScansReplayOnNewData) {
  Stream const stream;
  Workspace const workspace{Cuda(stream.handle)};
  Mix const mix = uniform_mix(size, 1838);
  auto const starts = upload<Cuda>(mix.starts);
  auto const data = upload<Cuda>(random_values<int>(size));
  auto const scans = [&] {
    inclusive_scan(workspace, data, data);
    segmented_inclusive_scan(workspace, offsets(starts), data, data);
  };
  scans();

  cudaGraph_t graph = nullptr;
  cudaGraphExec_t replay = nullptr;
  ASSERT_EQ(cudaStreamBeginCapture(stream.handle, cudaStreamCaptureModeGlobal), cudaSuccess);
  scans();
  ASSERT_EQ(cudaStreamEndCapture(stream.handle, &graph), cudaSuccess);
  ASSERT_EQ(cudaGraphInstantiateWithFlags(&replay, graph, 0), cudaSuccess);
  for (unsigned seed = 2; seed < 5; ++seed) {
    Array<int, Cuda> const longer("longer", seed * size);
    inclusive_scan(workspace, longer, longer);
    auto const values = random_values<int>(size, seed);
    Kokkos::deep_copy(data, upload<Cuda>(values));
    ASSERT_EQ(cudaGraphLaunch(replay, stream.handle), cudaSuccess);
    EXPECT_TRUE(
        same(download(data), serial_scan(sums(values), Sum{}, Form::Inclusive, 0, mix.heads())));
  }
  cudaGraphExecDestroy(replay);
  cudaGraphDestroy(graph);
}

struct TooWideForATile {
  int parts[40];

  KOKKOS_FUNCTION TooWideForATile operator+(TooWideForATile const& other) const { return other; }
};

TEST(CudaStreams, ThePortableEngineRefusesToBeCaptured) {
  Stream const stream;
  Workspace const workspace{Cuda(stream.handle)};
  Array<TooWideForATile, Cuda> const data("data", 1'000);
  inclusive_scan(workspace, data, data);

  cudaGraph_t graph = nullptr;
  ASSERT_EQ(cudaStreamBeginCapture(stream.handle, cudaStreamCaptureModeGlobal), cudaSuccess);
  EXPECT_THROW(inclusive_scan(workspace, data, data), std::invalid_argument);
  ASSERT_EQ(cudaStreamEndCapture(stream.handle, &graph), cudaSuccess);
  cudaGraphDestroy(graph);
}

// A long scan leaves cells of some epoch, and short scans then wrap the epoch round to that again.
// The test skips all but the last few rotations of the 2^32 launches between.
TEST(CudaStreams, TheEpochMayWrap) {
  Cuda const exec;
  auto const data = upload<Cuda>(random_values<int>(size));
  inclusive_scan(exec, data, data);
  auto const tree = detail::take_scratch<detail::cuda::TreeScratch>(exec, 0);
  auto const capacity = static_cast<unsigned>(tree.bytes / sizeof(Cell));
  Array<Cell, Cuda> const cells(tree.as<Cell>(), capacity);
  auto const epoch_of = [](Cell cell) { return static_cast<unsigned>(cell >> 32); };

  unsigned const old_epoch = 5;
  Kokkos::deep_copy(cells, Cell{old_epoch} << 32 | 12345);
  unsigned const launches = 2 * capacity;
  Kokkos::deep_copy(slice(cells, 0, 1), Cell{old_epoch - 1 - launches} << 32);
  for (unsigned launch = 0; launch < launches; ++launch) // a full group of tiles, with no parent
    inclusive_scan(exec, slice(data, 0, 120'000), slice(data, 0, 120'000));

  auto const after = download(cells);
  ASSERT_EQ(epoch_of(after[0]), old_epoch - 1);
  constexpr int ticket_line = 16;
  EXPECT_TRUE(std::none_of(after.begin() + ticket_line, after.end(),
                           [&](Cell cell) { return epoch_of(cell) == old_epoch; }));
  auto const values = download(data);
  inclusive_scan(exec, data, data);
  EXPECT_TRUE(same(download(data), sums(values)));
}

} // namespace
} // namespace scansion::test
