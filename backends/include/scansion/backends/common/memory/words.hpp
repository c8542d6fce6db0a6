// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <scansion/backends/common/kokkos/versions.hpp>

#include <cstring>

namespace scansion::detail {

// A value as the words that shuffles, broadcasts and atomic accesses move.
template <class T, class Word = unsigned>
struct Words {
  static constexpr int size = (sizeof(T) + sizeof(Word) - 1) / sizeof(Word);
  Word words[size] = {};

  Words() = default;
  KOKKOS_FORCEINLINE_FUNCTION explicit Words(T const& value) {
    memcpy(words, static_cast<void const*>(&value), sizeof(T));
  }
  KOKKOS_FORCEINLINE_FUNCTION void copy_to(T& value) const {
    memcpy(static_cast<void*>(&value), words, sizeof(T));
  }
};

// `value` with each of its words replaced by move(word).
template <class Word, class T, class Move>
KOKKOS_FORCEINLINE_FUNCTION T move_words(T value, Move const& move) {
  Words<T, Word> parts(value);
  for (Word& word : parts.words)
    word = move(word);
  parts.copy_to(value);
  return value;
}

} // namespace scansion::detail
