// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Vertices sorted by a key.

#include <scansion/backends/common/coloring/greedy_problem.hpp>
#include <scansion/detail/sort/radix_sort.hpp>

#include <cstdint>

namespace scansion::detail {

// A pseudo-random permutation of [0, size), fixed by its seed.
class RandomPermutation {
public:
  explicit RandomPermutation(int size, unsigned seed = 0)
      : size_(static_cast<unsigned>(size)), bits_(greater(bit_width(size_), 2)),
        increment_(0x7f4a7c15U + seed) {}

  // Following a permutation of a larger range until it comes back permutes the smaller one.
  KOKKOS_FUNCTION int operator()(Index position) const {
    auto x = static_cast<unsigned>(position);
    do
      x = scramble(x);
    while (x >= size_);
    return static_cast<int>(x);
  }

  KOKKOS_FUNCTION int position_of(Index item) const {
    auto x = static_cast<unsigned>(item);
    do
      x = unscramble(x);
    while (x >= size_);
    return static_cast<int>(x);
  }

private:
  static constexpr int rounds = 3;
  static constexpr unsigned factor = 0x9e3779b1U;
  static constexpr unsigned inverse_factor = 0x0e8b2f51U;
  static_assert(factor * inverse_factor == 1);

  // One-to-one on numbers of `bits_` bits, as each step is.
  KOKKOS_FUNCTION unsigned scramble(unsigned x) const {
    for (int round = 0; round < rounds; ++round) {
      x = (x * factor + increment_) & ((1U << bits_) - 1);
      x ^= x >> (bits_ / 2);
    }
    return x;
  }

  KOKKOS_FUNCTION unsigned unscramble(unsigned x) const {
    for (int round = 0; round < rounds; ++round) {
      unsigned const shifted = x >> (bits_ / 2);
      x ^= shifted ^ shifted >> (bits_ / 2);
      x = (x - increment_) * inverse_factor & ((1U << bits_) - 1);
    }
    return x;
  }

  unsigned size_;
  int bits_;
  unsigned increment_;
};

struct OrderScratch {
  static constexpr char const* label = "scansion::scratch::vertex_order";
  static constexpr bool fenced_on_return = true;
};

struct KeyScratch {
  static constexpr char const* label = "scansion::scratch::vertex_keys";
  static constexpr bool fenced_on_return = true;
};

// One functor for both directions, so that one sort is compiled.
template <class Unsigned>
struct SortKey {
  Unsigned const* keys;
  Unsigned flip;
  Unsigned first; // the key that sorts first, flipped
  int bits;

  KOKKOS_FUNCTION Unsigned operator()(int item) const { return (keys[item] ^ flip) - first; }
};

inline SortKey<unsigned> rising(unsigned const* keys, unsigned highest) {
  return {keys, 0, 0, bit_width(highest)};
}

template <class Unsigned>
SortKey<Unsigned> falling(Unsigned const* keys, Unsigned highest, Unsigned lowest = 0) {
  return {keys, ~Unsigned{0}, ~highest, bit_width(highest - lowest)};
}

enum class Ties { ById, Shuffled };

struct ListVertices {
  int* vertices;
  RandomPermutation random_order;
  Ties ties;

  KOKKOS_FUNCTION void operator()(Index i) const {
    vertices[i] = ties == Ties::Shuffled ? random_order(i) : static_cast<int>(i);
  }
};

struct SortedVertices {
  Scratch memory;
  VertexOrder order;
};

// A list of `size` > 0 vertices, with the room to sort it. It lasts until the next one is made.
template <class Exec>
class VertexSorter {
public:
  VertexSorter(Exec const& exec, Index size)
      : exec_(exec), size_(size),
        memory_(take_scratch<OrderScratch>(exec, radix_table_size<Exec>(size) * sizeof(Index) +
                                                     size * (2 * sizeof(int)))),
        vertices_(reinterpret_cast<int*>(memory_.as<Index>() + radix_table_size<Exec>(size))),
        spare_(vertices_ + size) {}

  // For the caller to fill.
  int* vertices() const { return vertices_; }

  // Stable.
  template <class Unsigned>
  void sort(Label const& label, SortKey<Unsigned> const& key) {
    radix_sort(label, exec_, vertices_, spare_, size_, key, key.bits, memory_.as<Index>());
  }

  SortedVertices result() const { return {memory_, {vertices_}}; }

private:
  Exec const& exec_;
  Index size_;
  Scratch memory_; // starts with the sort's table
  int* vertices_;
  int* spare_;
};

template <class Exec, class Unsigned>
SortedVertices sort_vertices(Label const& label, Exec const& exec, int size,
                             SortKey<Unsigned> const& key, Ties ties = Ties::ById) {
  VertexSorter sorter(exec, size);
  for_each_index(label / "list_vertices", exec, size,
                 ListVertices{sorter.vertices(), RandomPermutation(size), ties});
  sorter.sort(label / "sort_vertices", key);
  return sorter.result();
}

} // namespace scansion::detail
