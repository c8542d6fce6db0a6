// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <cuda_runtime.h>
#include <gtest/gtest.h>

namespace scansion::test {

// A CUDA stream that waits for no other. The blocks of a lower `priority` start first.
struct Stream {
  cudaStream_t handle = nullptr;

  Stream() : Stream(0) {}
  explicit Stream(int priority) {
    EXPECT_EQ(cudaStreamCreateWithPriority(&handle, cudaStreamNonBlocking, priority), cudaSuccess);
  }
  Stream(Stream const&) = delete;
  Stream& operator=(Stream const&) = delete;
  ~Stream() { cudaStreamDestroy(handle); }
};

} // namespace scansion::test
