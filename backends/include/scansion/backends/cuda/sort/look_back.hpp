// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// How a tile learns where its items of each digit go: the decoupled look-back of Merrill and
// Garland (2016), once for every two digits.
//
// A tile first publishes how many items it has of a digit. It then adds up the counts of the tiles
// before it, until it meets one that already knows where its items end, and publishes its own end.
// Tiles are handed out in order to blocks that are running, so none waits for one that cannot run.

#include <scansion/backends/common/tuning.hpp>
#include <scansion/backends/cuda/intrinsics.hpp>

namespace scansion::detail::cuda {

// Two numbers below 2^31, and in their top bits what they mean. One access moves it all.
using DigitPair = unsigned long long;

inline constexpr DigitPair is_published = DigitPair{1} << 31;
inline constexpr DigitPair holds_ends = DigitPair{1} << 63;

__device__ inline DigitPair digit_pair(unsigned even, unsigned odd) {
  return even | DigitPair{odd} << bits_per_word;
}

// One thread's pair of digits in every tile. All start as zero.
struct DigitColumn {
  DigitPair* first;
  int pairs_per_tile;

  __device__ DigitPair* at(int tile) const { return first + tile * pairs_per_tile; }

  __device__ void publish_counts(int tile, DigitPair counts) const {
    store_relaxed(at(tile), counts | is_published);
  }

  __device__ void publish_ends(int tile, DigitPair ends) const {
    store_relaxed(at(tile), ends | is_published | holds_ends);
  }

  // For any tile but the first, which publishes its ends at once. Tiles start far more often than
  // a load returns, so several are read at a time.
  __device__ DigitPair starts_of(int tile) const {
    DigitPair sum = 0;
    for (int nearest = tile - 1;; nearest -= tuning::look_back_tiles) {
      DigitPair seen[tuning::look_back_tiles];
#pragma unroll
      for (int k = 0; k < tuning::look_back_tiles; ++k)
        seen[k] = load_relaxed(at(greater(nearest - k, 0)));
#pragma unroll
      for (int k = 0; k < tuning::look_back_tiles; ++k) {
        while ((seen[k] & is_published) == 0)
          seen[k] = load_relaxed(at(nearest - k));
        sum += seen[k] & ~(is_published | holds_ends);
        if ((seen[k] & holds_ends) != 0)
          return sum;
      }
    }
  }
};

} // namespace scansion::detail::cuda
