// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The problem that every back end's binning solves: a stable sort of the indices 0, 1, ... by their
// keys, and where each key's indices start.

#include <scansion/backends/common/kokkos/alarm.hpp>

#include <cstdint>

namespace scansion::detail {

// What a binning sorts. Word holds every key and the number of keys.
template <class Word>
struct alignas(2 * sizeof(Word)) KeyedIndex {
  Word key;
  Word index;
};

struct KeyOfItem {
  template <class Word>
  KOKKOS_FORCEINLINE_FUNCTION Word operator()(KeyedIndex<Word> const& item) const {
    return item.key;
  }
};

// The keys in memory. Also the Fault of a key that is no bin.
template <class Key>
struct StoredKeys {
  Span<Key const> keys;
  Index num_bins;

  KOKKOS_FORCEINLINE_FUNCTION bool is_bin(Key key) const {
    return static_cast<std::uint64_t>(key) < static_cast<std::uint64_t>(num_bins);
  }

  // A key that has been refused counts as 0, so that kernels stay within their arrays.
  KOKKOS_FORCEINLINE_FUNCTION Index bin_of(Key key) const {
    return is_bin(key) ? static_cast<Index>(key) : 0;
  }

  template <class Word>
  KOKKOS_FORCEINLINE_FUNCTION KeyedIndex<Word> item(Index i) const {
    return {static_cast<Word>(bin_of(keys[i])), static_cast<Word>(i)};
  }

  // The bits in which two valid keys may differ.
  int bits() const { return lesser<int>(bit_width(num_bins - 1), 8 * sizeof(Key)); }

  KOKKOS_FUNCTION void explain(Sentence& out, Index i) const {
    out.add("keys(", i, ") is ", +keys[i], ", but there are ", num_bins, " bins, numbered from 0");
  }
};

// The first reading of the keys, which checks them. Later passes read `stored`. So a functor is
// asked once, and cannot give the pass that places another key than the pass that counts.
template <class Input, class Key>
struct KeyReader {
  Input input;
  Key* copy; // what `stored` reads, or null if that is the input itself
  StoredKeys<Key> stored;
  Alarm<StoredKeys<Key>> alarm;

  // A step of its own, so that a thread can have several loads in flight.
  KOKKOS_FORCEINLINE_FUNCTION Key load(Index i) const { return input[i]; }

  KOKKOS_FORCEINLINE_FUNCTION Index key_of(Index i, Key loaded) const {
    if (copy != nullptr)
      copy[i] = loaded;
    if (!stored.is_bin(loaded))
      alarm.raise(i);
    return stored.bin_of(loaded);
  }
};

// There is at least one key and one bin. order(position, index) takes each result.
template <class Word, class Reader, class Offset, class Order>
struct BinProblem {
  using word_type = Word;
  using offset_type = Offset;
  using Item = KeyedIndex<Word>;

  Reader reader;
  Span<Offset> offsets;
  Order order;

  Index size() const { return reader.stored.keys.size; }
  Index num_bins() const { return reader.stored.num_bins; }
};

// A sort finds where each bin that is not empty ends. With zeros for the others, a scan under this
// operator gives the offsets.
struct FartherEnd {
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION T operator()(T left, T right) const {
    return greater(left, right);
  }
};

struct BinScratch {
  static constexpr char const* label = "scansion::scratch::binning";
  static constexpr bool fenced_on_return = false;
};

} // namespace scansion::detail
