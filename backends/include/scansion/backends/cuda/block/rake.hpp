// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A reduction across a block by raking: all members store their values in shared memory, and each
// lane of the first warp folds a run of them. Only that warp shuffles, and shuffles are what limits
// a reduction in which all warps do.

#include <scansion/backends/cuda/block/scan.hpp>

namespace scansion::detail::cuda {

// Threads with no value give the operator's identity, which spares a test for each operand.
template <class T, class Op>
inline constexpr bool can_rake = std::is_arithmetic_v<T> && sizeof(T) <= 8 && is_built_in<Op>;

// Leaves every value as it is, to the bit.
template <class T, class Op>
__device__ T neutral() {
  if constexpr (is_sum<Op>)
    return zero<T>();
  else
    return identity_of<Op, T>();
}

// In shared memory.
template <class T>
class Rake {
public:
  // Whether each thread has a slot of its own, all runs are full, and the first warp is whole. Such
  // a regular block skips the tests for the other shapes.
  __device__ static bool is_regular(int threads) {
    return threads > warp_size && threads <= slots && threads % run == 0;
  }

  // All threads call. Returns the number of runs that they have filled. Has one barrier.
  template <bool Regular, class Op>
  __device__ int fill(int thread, int threads, T value, Op const& op) {
    // In a block with more threads than slots, 2^shift neighbors share one.
    int const shift = Regular ? 0 : (threads > slots ? 1 : 0) + (threads > 2 * slots ? 1 : 0);
    int const filled = ((threads - 1) >> shift) + 1;
    T& own = slot(thread >> shift);
    if (!Regular && (shift > 0 || filled % run != 0)) {
      Lanes const lanes(thread % warp_size, warp_size);
#pragma unroll 1
      for (int bit = 1; bit < 1 << shift; bit *= 2)
        if (T const right = lanes.show(value).across(bit); (thread | bit) < threads)
          value = detail::combine(op, value, right);
#pragma unroll 1
      for (int k = filled + thread; k < (filled + run - 1) / run * run; k += threads)
        slot(k) = neutral<T, Op>();
    }
    if ((thread & ((1 << shift) - 1)) == 0)
      own = value;
    sync_block();
    return (filled + run - 1) / run;
  }

  // The first warp calls. Its first lane gets the fold of all runs.
  template <bool Regular, class Op>
  __device__ T fold(int lane, int runs, Op const& op) {
    T folded = fold_packs<packs_per_run>(lane * packs_per_run, op);
    if constexpr (has_redux<T, Op>) {
      return redux<Op>(folded, lane < runs);
    } else {
      folded = lane < runs ? folded : neutral<T, Op>();
      Lanes const lanes(lane, warp_size);
      auto const join_across = [&](int bit) {
        folded = detail::combine(op, folded, lanes.show(folded).across(bit));
      };
      // A short warp lacks the lanes for the steps that it skips.
      if (Regular || runs > 4) {
#pragma unroll
        for (int bit = 1; bit < warp_size; bit *= 2)
          join_across(bit);
      } else if (runs > 1) {
        join_across(1);
        join_across(2);
      }
      return folded;
    }
  }

  T total;

private:
  static constexpr int width = Pack<T>::size;
  static constexpr int run = greater(8, width);
  static constexpr int slots = warp_size * run;
  static constexpr int packs_per_run = run / width;

  // Packs trade places within each line, so that lanes which read their runs meet different banks.
  __device__ Pack<T>& pack(unsigned p) {
    return packs_[p ^ (p / (line_bytes / pack_bytes) % packs_per_run)];
  }

  __device__ T& slot(unsigned k) {
    return pack(k / width).items[k % width];
  }

  template <int Count, class Op>
  __device__ T fold_packs(int first, Op const& op) {
    if constexpr (Count > 1) {
      return detail::combine(op, fold_packs<Count / 2>(first, op),
                             fold_packs<Count / 2>(first + Count / 2, op));
    } else {
      Pack<T> const loaded = pack(first);
      T folded = loaded.items[0];
#pragma unroll
      for (int k = 1; k < width; ++k)
        folded = detail::combine(op, folded, loaded.items[k]);
      return folded;
    }
  }

  Pack<T> packs_[warp_size * packs_per_run];
};

} // namespace scansion::detail::cuda
