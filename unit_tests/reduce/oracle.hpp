// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The grouping that reductions promise, and the values and sizes they are tried on.

#include "scan/oracle.hpp"

#include <cmath>

namespace scansion::test {

// Neighbors are joined, level after level. An odd one out moves up as it is.
template <class T, class Op = Sum>
T pairwise(std::vector<T> level, Op op = {}) {
  for (std::size_t size = level.size(); size > 1; size = (size + 1) / 2)
    for (std::size_t k = 0; k < size; k += 2)
      level[k / 2] = k + 1 < size ? op(level[k], level[k + 1]) : level[k];
  return level.front();
}

template <class T>
std::vector<T> first_values(std::vector<T> const& values, Index count) {
  return {values.begin(), values.begin() + count};
}

// Their sums round, so each grouping has bits of its own.
template <class T>
std::vector<T> rounding_values(Index size) {
  std::mt19937_64 random(3);
  std::vector<T> values(size);
  for (T& value : values)
    value = static_cast<T>(std::ldexp(static_cast<double>(random() >> 11) - 0x1p52,
                                      static_cast<int>(random() % 8) - 52));
  return values;
}

// Rows, batches and tiles are powers of two. The other sizes leave several of them partly filled.
inline std::set<Index> tree_edge_sizes(Index limit) {
  std::set<Index> sizes;
  for (Index edge = 2; edge <= limit; edge *= 2)
    sizes.insert({edge - 1, edge, edge + 1, edge * 7 / 10});
  return sizes;
}

} // namespace scansion::test
