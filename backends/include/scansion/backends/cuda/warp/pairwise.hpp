// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A warp's subtree of the pairwise tree. All lanes call, and lane 0 gets the root.
//
// A row is 32 adjacent leaves, one for each lane, so that loads coalesce. Joining one row takes
// five shuffles. Several rows are joined side by side, which takes little more than one each:
//
//                  lane 0    lane 1    lane 2    lane 3
//   row A          a0        a1        a2        a3
//   row B          b0        b1        b2        b3
//   one shuffle    a0 a1     b0 b1     a2 a3     b2 b3

#include <scansion/backends/common/reduce/pairwise.hpp>
#include <scansion/backends/common/scan/carry.hpp>
#include <scansion/backends/cuda/warp/lanes.hpp>

namespace scansion::detail::cuda {

template <class T>
__device__ __forceinline__ T across_lanes(T const& value, int bit) {
  return Lanes(lane_id(), warp_size).show(value).across(bit);
}

// Word by word, since a choice between two structs would put them in local memory.
template <class T>
__device__ __forceinline__ T choose(bool first, T a, T const& b) {
  Words<T> chosen(a);
  Words<T> const other(b);
#pragma unroll
  for (int k = 0; k < chosen.size; ++k)
    chosen.words[k] = first ? chosen.words[k] : other.words[k];
  chosen.copy_to(a);
  return a;
}

// Lane k gets a subtree of Rows leaves from row k % Rows: the one that holds that row's leaf k.
template <int Rows, class Problem, class T = typename Problem::value_type>
__device__ __forceinline__ T interleave_rows(Problem const& problem, Index first) {
  if constexpr (Rows == 1) {
    return problem.load(first + lane_id());
  } else {
    constexpr int half = Rows / 2;
    T const upper = cuda::interleave_rows<half>(problem, first);
    T const lower = cuda::interleave_rows<half>(problem, first + half * warp_size);
    bool const is_right = (lane_id() & half) != 0;
    T const received = cuda::across_lanes(cuda::choose(is_right, upper, lower), half);
    return problem(cuda::choose(is_right, received, upper),
                   cuda::choose(is_right, lower, received));
  }
}

// The root of the values in the first `count` lanes. Those of interleave_rows are joined along each
// row first, and then across the rows.
template <int Rows = 1, class Op, class T>
__device__ __forceinline__ T join_lanes(Op const& op, T value, int count = warp_size) {
  int joined = 0;
#pragma unroll
  for (int step = 0; step < log2_warp_size; ++step) {
    int const bit = Rows << step < warp_size ? Rows << step : Rows << step >> log2_warp_size;
    joined |= bit;
    T const right = cuda::across_lanes(value, bit);
    if ((lane_id() & joined) == 0 && lane_id() + bit < count)
      value = op(value, right);
  }
  return value;
}

template <class Problem, class T = typename Problem::value_type>
__device__ __forceinline__ T reduce_row(Problem const& problem, Index first, int count) {
  T leaf = blank<T>();
  if (lane_id() < count)
    leaf = problem.load(first + lane_id());
  return cuda::join_lanes(problem, leaf, count);
}

// The root of `count` leaves, which fill at most Rows rows.
template <int Rows, class Problem, class T = typename Problem::value_type>
__device__ __forceinline__ T reduce_rows(Problem const& problem, Index first, int count) {
  if constexpr (Rows == 1) {
    return cuda::reduce_row(problem, first, count);
  } else {
    if (count == Rows * warp_size)
      return cuda::join_lanes<Rows>(problem, cuda::interleave_rows<Rows>(problem, first));
    T own_row = blank<T>();
    int row = 0;
#pragma unroll 1
    for (; row * warp_size < count; ++row) {
      T const root = cuda::reduce_row(problem, first + row * warp_size, count - row * warp_size);
      if (count <= warp_size)
        return root;
      own_row =
          cuda::choose(lane_id() == row, Lanes(lane_id(), warp_size).show(root).at(0), own_row);
    }
    return cuda::join_lanes(problem, own_row, row);
  }
}

} // namespace scansion::detail::cuda
