// SPDX-License-Identifier: BSD-3-Clause
// The CUDA engines' state on the device: across streams, graph replays and the wrap of an epoch.

#include "cuda/stream.hpp"
#include "segments/mixes.hpp"

#include <scansion/bin_by_key.hpp>
#include <scansion/reduce.hpp>

#include <array>

namespace scansion::test {
namespace {

using detail::cuda::Cell;
using Kokkos::Cuda;

constexpr Index num_elements = 3'000'000;

TEST(CudaStreams, ScansOnSeveralStreamsKeepApart) {
  constexpr int count = 4;
  constexpr int rounds = 10;
  std::array<Stream, count> const streams;
  std::vector<Cuda> instances;
  std::vector<Array<int, Cuda>> arrays;
  for (int s = 0; s < count; ++s) {
    instances.emplace_back(streams[s].handle);
    arrays.push_back(upload<Cuda>(random_values<int>(num_elements + s, s)));
  }
  for (int round = 0; round < rounds; ++round)
    for (int s = 0; s < count; ++s)
      inclusive_scan(instances[s], arrays[s], arrays[s]);
  for (int s = 0; s < count; ++s) {
    auto expected = random_values<int>(num_elements + s, s);
    for (int round = 0; round < rounds; ++round)
      expected = sums(expected);
    EXPECT_TRUE(same(download(arrays[s]), expected));
  }
}

// A CUDA graph of some calls. Capture fails if one fences, allocates or launches on another stream.
class Replay {
public:
  template <class Calls>
  Replay(Stream const& stream, Calls const& calls) : stream_(stream.handle) {
    EXPECT_EQ(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeGlobal), cudaSuccess);
    calls();
    EXPECT_EQ(cudaStreamEndCapture(stream_, &graph_), cudaSuccess);
    EXPECT_EQ(cudaGraphInstantiateWithFlags(&instance_, graph_, 0), cudaSuccess);
  }

  Replay(Replay const&) = delete;
  Replay& operator=(Replay const&) = delete;

  ~Replay() {
    cudaGraphExecDestroy(instance_);
    cudaGraphDestroy(graph_);
  }

  void operator()() const { EXPECT_EQ(cudaGraphLaunch(instance_, stream_), cudaSuccess); }

private:
  cudaStream_t stream_;
  cudaGraph_t graph_ = nullptr;
  cudaGraphExec_t instance_ = nullptr;
};

// Between the replays the workspace outgrows the memory that the graph holds.
TEST(CudaStreams, CapturedScansReplayOnNewData) {
  Stream const stream;
  Workspace const workspace{Cuda(stream.handle)};
  Mix const mix = uniform_mix(num_elements, 1838);
  auto const starts = upload<Cuda>(mix.starts);
  auto const data = upload<Cuda>(random_values<int>(num_elements));
  auto const scans = [&] {
    inclusive_scan(workspace, data, data);
    segmented_inclusive_scan(workspace, offsets(starts), data, data);
  };
  scans();

  Replay const replay(stream, scans);
  for (unsigned seed = 2; seed < 5; ++seed) {
    Array<int, Cuda> const longer("longer", seed * num_elements);
    inclusive_scan(workspace, longer, longer);
    auto const values = random_values<int>(num_elements, seed);
    Kokkos::deep_copy(data, upload<Cuda>(values));
    replay();
    EXPECT_TRUE(
        same(download(data), serial_scan(sums(values), Sum{}, Form::Inclusive, 0, mix.heads())));
  }
}

TEST(CudaStreams, CapturedBinningAndReductionReplayOnNewData) {
  constexpr int num_bins = 100'000;
  Stream const stream;
  Workspace const workspace{Cuda(stream.handle)};
  Array<int, Cuda> const keys("keys", num_elements);
  Array<int, Cuda> const order("order", num_elements);
  Array<int, Cuda> const starts("starts", num_bins + 1);
  Array<Halves, Cuda> const folded("folded", 1);
  auto const calls = [&] {
    bin_by_key(workspace, keys, num_bins, starts, order);
    scansion::reduce(workspace, order, Kokkos::subview(folded, 0), ComposeHalves{});
  };
  calls();

  Replay const replay(stream, calls);
  for (unsigned seed = 2; seed < 4; ++seed) {
    auto values = random_values<int>(num_elements, seed);
    for (int& key : values)
      key = static_cast<int>(static_cast<unsigned>(key) % num_bins);
    Kokkos::deep_copy(keys, upload<Cuda>(values));
    replay();
    std::vector<int> expected(num_elements);
    std::iota(expected.begin(), expected.end(), 0);
    std::stable_sort(expected.begin(), expected.end(),
                     [&](int i, int j) { return values[i] < values[j]; });
    EXPECT_TRUE(same(download(order), expected));
    EXPECT_EQ(download(folded)[0],
              std::accumulate(expected.begin(), expected.end(), Halves{1}, ComposeHalves{}));
  }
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
  auto const data = upload<Cuda>(random_values<int>(num_elements));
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
