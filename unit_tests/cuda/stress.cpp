// SPDX-License-Identifier: BSD-3-Clause
// The CUDA scan's progress and memory order: many scans on several streams, while another kernel
// takes most of the GPU away and gives it back.

#include "cuda/stream.hpp"
#include "scan/random_scans.hpp"

#include <chrono>
#include <future>
#include <list>

namespace scansion::test {
namespace {

struct Occupation {
  int turn = 0; // while all blocks of that turn are in place, and otherwise 0
  unsigned blocks = 0;
};

// It waits for the clock alone, so whatever waits for it, such as cudaMalloc or the loading of a
// kernel, is only delayed. The blocks leave at four different times.
__global__ void occupy(Occupation* state, int turn, unsigned long long cycles) {
  if (atomicAdd(&state->blocks, 1U) == gridDim.x - 1)
    atomicExch(&state->turn, turn);
  cycles += cycles / 16 * (blockIdx.x % 4);
  for (auto const start = clock64(); static_cast<unsigned long long>(clock64() - start) < cycles;)
    __nanosleep(1000);
  atomicExch(&state->turn, 0);
  atomicSub(&state->blocks, 1U);
}

// Each block takes all the shared memory of a multiprocessor, so no scan block fits beside it.
class Occupier {
public:
  Occupier() {
    detail::cuda::check("occupy", cudaFuncSetAttribute(
                                      occupy, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes_));
  }

  int* turn() const { return &state_.data()->turn; }

  // Leaves 1 to 16 multiprocessors free for a few milliseconds, and returns when that is over.
  void take_turn() {
    int const blocks = std::max(1, multiprocessors_ - (1 << random_() % 5));
    unsigned long long const cycles = 2'000'000 + random_() % 4'000'000;
    occupy<<<blocks, 1, bytes_, stream_.handle>>>(state_.data(), ++turns_, cycles);
    detail::cuda::check("occupy", cudaGetLastError());
    detail::cuda::check("occupy", cudaStreamSynchronize(stream_.handle));
  }

private:
  static int attribute(cudaDeviceAttr which) {
    int value = 0;
    detail::cuda::check("occupy",
                        cudaDeviceGetAttribute(&value, which, Kokkos::Cuda{}.cuda_device()));
    return value;
  }

  int multiprocessors_ = attribute(cudaDevAttrMultiProcessorCount);
  int bytes_ = attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
  Stream stream_{-1}; // or else scans would refill each multiprocessor before it is empty
  Array<Occupation, Kokkos::Cuda> state_ = upload<Kokkos::Cuda>(std::vector<Occupation>(1));
  std::mt19937 random_{1};
  int turns_ = 0;
};

struct ScanningStream {
  Stream stream;
  Kokkos::Cuda exec{stream.handle};
  RandomScans<Kokkos::Cuda> scans;
  std::future<void> done;

  ScanningStream(ScanInputs<Kokkos::Cuda> const& inputs, int* turn, unsigned seed)
      : scans(exec, inputs, turn, seed) {}
};

void scan_on_a_crowded_device(int num_scans, int longest) {
  constexpr int num_streams = 4;
  bool const huge = huge_tests_wanted();
  ScanInputs<Kokkos::Cuda> const inputs{longest};
  Occupier occupier;
  std::list<ScanningStream> streams;
  for (int seed = 0; seed < num_streams; ++seed)
    streams.emplace_back(inputs, occupier.turn(), seed);
  // Kokkos fills a table at a kernel's first launch, and takes no lock for it.
  int const first_scans = streams.front().scans.queue_one_of_each();
  Kokkos::fence();

  for (ScanningStream& one : streams)
    one.done = std::async(std::launch::async, [&one, num_scans] {
      for (int pair = 0; pair < num_scans / num_streams / 2; ++pair)
        one.scans.queue_pair();
      detail::cuda::check("scans", cudaStreamSynchronize(one.stream.handle));
    });
  for (ScanningStream& one : streams) {
    do
      occupier.take_turn();
    while (one.done.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready);
    one.done.get();
  }

  int checked = 0;
  int crowded = 0;
  int seed = 0;
  for (ScanningStream const& one : streams) {
    for (Findings const& found : one.scans.findings()) {
      EXPECT_EQ(found.last_wrong, 0) << "is a wrong scan of the stream with seed " << seed;
      checked += found.checked;
      crowded += found.within_a_turn;
    }
    ++seed;
  }
  EXPECT_EQ(checked, first_scans + num_scans);
  testing::Test::RecordProperty("crowded_scans", crowded);
  if (!huge && crowded == 0 && !testing::Test::HasFailure())
    GTEST_SKIP() << "the scans are right, but no kernels overlapped, as under a sanitizer";
  EXPECT_GE(crowded, huge ? num_scans / 100 : 1);
}

TEST(CudaStress, ScansShareACrowdedDevice) {
  if (huge_tests_wanted())
    scan_on_a_crowded_device(1'000'000, 1 << 22);
  else
    scan_on_a_crowded_device(4'000, 1 << 20);
}

// These ask for as many resident blocks as the whole device holds, and get far fewer.
TEST(CudaStress, LongScansShareACrowdedDevice) {
  if (!huge_tests_wanted())
    GTEST_SKIP() << "needs 5 GiB; set SCANSION_HUGE_TESTS=1";
  scan_on_a_crowded_device(10'000, 1 << 25);
}

} // namespace
} // namespace scansion::test
