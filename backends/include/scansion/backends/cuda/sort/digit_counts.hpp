// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The first kernel of the CUDA sort: one reading of the keys counts the digits of every pass.

#include <scansion/backends/common/tuning.hpp>
#include <scansion/backends/cuda/intrinsics.hpp>

namespace scansion::detail::cuda {

inline constexpr int max_digits = 1 << tuning::max_digit_bits;
inline constexpr int max_passes = ceil_div(64, tuning::max_digit_bits);

// A key is cut into the fewest digits of equal width, and sorted from the lowest one up.
struct Digits {
  int passes;
  int bits;

  explicit Digits(int key_bits)
      : passes(static_cast<int>(ceil_div(greater(key_bits, 1), tuning::max_digit_bits))),
        bits(static_cast<int>(ceil_div(greater(key_bits, 1), passes))) {}

  KOKKOS_FUNCTION int count() const { return 1 << bits; }

  template <class Key>
  __device__ int of(Key key, int pass) const {
    return static_cast<int>(key >> (pass * bits)) & (count() - 1);
  }
};

// Each count is zero again once its pass has read it.
struct SortCounters {
  static constexpr char const* label = "scansion::scratch::sort_counters";
  static constexpr bool fenced_on_return = false;

  unsigned digit_counts[max_passes * max_digits]; // pass after pass
  unsigned next_tile;
};

// reader.key_of(i, reader.load(i)) is the key of item i.
template <class Reader>
struct CountLaunch {
  Reader reader;
  Index size;
  Digits digits;
  SortCounters* counters;
  Span<uint4> to_clear[2]; // for the kernels that follow, which saves them a launch
};

inline constexpr int count_threads = 512;
inline constexpr int count_rows = 8;

template <class Key, class Reader>
__global__ void __launch_bounds__(count_threads)
    count_digits(SCANSION_DETAIL_GRID_CONSTANT CountLaunch<Reader> const launch) {
  __shared__ unsigned counts[max_passes * max_digits];
  Digits const digits = launch.digits;
  auto const thread = static_cast<int>(threadIdx.x);
  Index const threads = Index{gridDim.x} * count_threads;
  Index const block_start = Index{blockIdx.x} * count_threads;

  for (int k = thread; k < digits.passes * digits.count(); k += count_threads)
    counts[k] = 0;
  sync_block();

  for (Index first = block_start * count_rows + thread; first < launch.size;
       first += threads * count_rows) {
    decltype(launch.reader.load(0)) loaded[count_rows] = {};
#pragma unroll
    for (int row = 0; row < count_rows; ++row)
      if (Index const i = first + row * count_threads; i < launch.size)
        loaded[row] = launch.reader.load(i);
#pragma unroll
    for (int row = 0; row < count_rows; ++row) {
      if (Index const i = first + row * count_threads; i < launch.size) {
        auto const key = static_cast<Key>(launch.reader.key_of(i, loaded[row]));
#pragma unroll
        for (int pass = 0; pass < ceil_div(8 * sizeof(Key), tuning::max_digit_bits); ++pass)
          if (pass < digits.passes)
            fetch_add(counts + (pass << digits.bits) + digits.of(key, pass), 1U);
      }
    }
  }

  for (Span<uint4> const& array : launch.to_clear)
    for (Index k = block_start + thread; k < array.size; k += threads)
      array.data[k] = {};

  sync_block();
  for (int k = thread; k < digits.passes * digits.count(); k += count_threads)
    if (counts[k] != 0)
      fetch_add(launch.counters->digit_counts + k, counts[k]);
}

} // namespace scansion::detail::cuda
