// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The orders in which vertices are colored. Each is a function of the degrees and the ids alone.

#include <scansion/backends/common/greedy_problem.hpp>
#include <scansion/detail/radix_sort.hpp>

#include <cstdint>

namespace scansion::detail {

// A fixed pseudo-random permutation of [0, size).
class TieShuffle {
public:
  explicit TieShuffle(int size)
      : size_(static_cast<unsigned>(size)), bits_(greater(bit_width(size_), 2)) {}

  KOKKOS_FUNCTION int operator()(Index position) const {
    // Following a permutation of a larger range until it comes back permutes the smaller one.
    auto x = static_cast<unsigned>(position);
    do
      x = scramble(x);
    while (x >= size_);
    return static_cast<int>(x);
  }

private:
  // One-to-one on numbers of `bits_` bits, as each step is.
  KOKKOS_FUNCTION unsigned scramble(unsigned x) const {
    for (int round = 0; round < 3; ++round) {
      x = (x * 0x9e3779b1U + 0x7f4a7c15U) & ((1U << bits_) - 1);
      x ^= x >> (bits_ / 2);
    }
    return x;
  }

  unsigned size_;
  int bits_;
};

struct OrderScratch {
  static constexpr char const* label = "scansion::scratch::vertex_order";
  static constexpr bool drained = true;
};

struct LargestDegreeFirst {
  unsigned const* degrees;
  unsigned ceiling; // not below any degree

  KOKKOS_FUNCTION unsigned operator()(int v) const { return ceiling - degrees[v]; }
};

struct ListVertices {
  int* vertices;
  TieShuffle shuffle;
  bool shuffle_ties;

  KOKKOS_FUNCTION void operator()(Index i) const {
    vertices[i] = shuffle_ties ? shuffle(i) : static_cast<int>(i);
  }
};

struct SortedVertices {
  Scratch memory;
  Sequence sequence;
};

// The vertices by falling degree, none above `ceiling`. Ties go by id, or by a TieShuffle of the
// ids.
template <class Exec>
SortedVertices sort_by_degree(char const* label, Exec const& exec, int size,
                              unsigned const* degrees, Index ceiling, bool shuffle_ties) {
  Index const table_size = radix_table_size<Exec>(size);
  Scratch const memory =
      take_scratch<OrderScratch>(exec, table_size * sizeof(Index) + size * (2 * sizeof(int)));
  auto* const table = memory.as<Index>();
  int* vertices = reinterpret_cast<int*>(table + table_size);
  int* spare = vertices + size;

  for_each_index(label, exec, size, ListVertices{vertices, TieShuffle(size), shuffle_ties});
  radix_sort(label, exec, vertices, spare, size,
             LargestDegreeFirst{degrees, static_cast<unsigned>(ceiling)}, bit_width(ceiling),
             table);
  return {memory, {vertices, true, shuffle_ties}};
}

} // namespace scansion::detail
