// SPDX-License-Identifier: BSD-3-Clause
// Warp collectives, from plain CUDA kernels with blocks of two dimensions.

#include "collectives/oracle.hpp"

#include <scansion/warp.hpp>

namespace scansion::test {
namespace {

using Kokkos::Cuda;

constexpr int threads = 96;

__device__ int thread_number() {
  return static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
}

// Odd groups take another branch, so a mask that is too wide hangs or mixes them.
template <class Group, class Trial>
__device__ void run_apart(Group const& group, Trial const& trial) {
  int const number = thread_number() / group.size();
  if (number % 2 == 1)
    trial.run(group, number, false);
  trial.run(group, number);
}

// NOLINTBEGIN(performance-unnecessary-value-param): a kernel's arguments are copies
template <int Width, class Trial>
__global__ void by_shuffles(Trial const trial) {
  run_apart(Warp<Width>(trial.count()), trial);
}

template <int Width, class T, class Trial>
__global__ void by_shared_memory(Trial const trial) {
  __shared__ typename SharedWarp<T, Width>::Storage storage[threads / Width];
  run_apart(SharedWarp<T, Width>(storage[thread_number() / Width], trial.count()), trial);
}
// NOLINTEND(performance-unnecessary-value-param)

template <int Width, class T, int Size, class Op, bool Shared = false>
void expect_warp_results() {
  using Trial = CollectivesTrial<Cuda, T, Size, Op>;
  for (int count = 0; count <= Width * Size + 1; ++count) {
    Trial const trial(threads / Width, Width, count);
    if constexpr (Shared)
      by_shared_memory<Width, T><<<1, dim3(12, threads / 12)>>>(trial);
    else
      by_shuffles<Width><<<1, dim3(12, threads / 12)>>>(trial);
    ASSERT_EQ(cudaDeviceSynchronize(), cudaSuccess);
    ASSERT_TRUE(trial.holds()) << "width " << Width;
  }
}

template <int... Widths>
void expect_ordered_results() {
  (expect_warp_results<Widths, Affine<std::uint16_t>, 1, Compose>(), ...);
}

TEST(CudaWarp, EveryWidthKeepsTheOrder) {
  expect_ordered_results<1, 2, 4, 8, 16, 32>();
}

TEST(CudaWarp, BuiltInOperators) {
  expect_warp_results<32, int, 1, Sum>();
  expect_warp_results<32, std::int8_t, 1, Max>();
  expect_warp_results<32, unsigned, 1, Min>();
  expect_warp_results<32, unsigned, 1, BitAnd>();
  expect_warp_results<32, std::uint16_t, 1, BitOr>();
  expect_warp_results<32, int, 1, BitXor>();
  expect_warp_results<8, double, 1, Sum>();
  expect_warp_results<32, float, 2, Sum>();
}

TEST(CudaWarp, SeveralItemsALane) {
  expect_warp_results<16, Affine<std::uint8_t>, 3, Compose>();
}

TEST(CudaWarp, ThroughSharedMemory) {
  expect_warp_results<32, Affine<std::uint64_t, 7>, 1, Compose, true>();
  expect_warp_results<4, Affine<std::uint16_t>, 2, Compose, true>();
  expect_warp_results<8, std::uint16_t, 1, BitOr, true>();
}

template <int... Widths>
__global__ void count_lanes(int* totals) {
  int k = 0;
  ((totals[k++ * threads + threadIdx.x] = Warp<Widths>().inclusive_scan(1).total), ...);
}

TEST(CudaWarp, OnesTotalTheWidth) {
  auto const totals = upload<Cuda>(std::vector<int>(6 * threads));
  count_lanes<1, 2, 4, 8, 16, 32><<<1, threads>>>(totals.data());
  std::vector<int> expected;
  for (int width = 1; width <= 32; width *= 2)
    expected.insert(expected.end(), threads, width);
  EXPECT_TRUE(same(download(totals), expected));
}

} // namespace
} // namespace scansion::test
