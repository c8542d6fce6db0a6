// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// How an engine learns where segments start.
//
// An engine works on one range of elements at a time, and keeps a bit for each. A Heads type has:
//
//   static constexpr bool searches;     whether locate() is costly enough to be done ahead
//   Index locate(Index element);        a cursor into the segments' own data
//   void mark(Range elements, Range cursors, Crew crew, SetBits set);
//
// Every member of the crew calls mark(), and together they call set(k, bits) for all heads: bit j
// of `bits` stands for element elements.begin + k + j, and no call straddles a 32-bit word.
// elements.begin is a multiple of 32. Element 0 starts a segment whether it is marked or not.

#include <scansion/backends/common/index.hpp>

#include <cstdint>
#include <type_traits>

namespace scansion::detail {

// The Heads of a plain scan.
struct NoHeads {
  static constexpr bool searches = false;
};

// Threads that share a piece of work.
struct Crew {
  int rank = 0;
  int size = 1;
};

using HeadWord = std::uint32_t;
inline constexpr int head_word_bits = 32;

// The bits from position `k` to the end of its word.
KOKKOS_FORCEINLINE_FUNCTION HeadWord heads_from(HeadWord const* words, unsigned k) {
  return words[k / head_word_bits] >> (k % head_word_bits);
}

// The heads of up to Capacity elements, marked and read by one thread.
template <class Heads, int Capacity>
class LocalHeads {
public:
  KOKKOS_FUNCTION LocalHeads(Heads const& heads, Range elements) : elements_(elements) {
    for (Index w = 0; w < ceil_div(elements.size(), head_word_bits); ++w)
      words_[w] = 0;
    Range const cursors{heads.locate(elements.begin), heads.locate(elements.end)};
    heads.mark(elements, cursors, Crew{}, SetBits{words_});
  }

  // Bit 0 tells whether `element` is a head; the next bits follow to the end of its word.
  KOKKOS_FORCEINLINE_FUNCTION HeadWord from(Index element) const {
    return heads_from(words_, static_cast<unsigned>(element - elements_.begin));
  }

  // The last head, or no_index.
  KOKKOS_FUNCTION Index last() const {
    for (Index w = ceil_div(elements_.size(), head_word_bits); w-- > 0;)
      if (words_[w] != 0)
        return elements_.begin + w * head_word_bits + bit_width(words_[w]) - 1;
    return no_index;
  }

private:
  struct SetBits {
    HeadWord* words;

    KOKKOS_FORCEINLINE_FUNCTION void operator()(unsigned k, HeadWord bits) const {
      words[k / head_word_bits] |= bits << (k % head_word_bits);
    }
  };

  Range elements_;
  HeadWord words_[Capacity / head_word_bits];
};

template <int Capacity>
class LocalHeads<NoHeads, Capacity> {
public:
  KOKKOS_FUNCTION LocalHeads(NoHeads /*heads*/, Range /*elements*/) {}

  KOKKOS_FORCEINLINE_FUNCTION HeadWord from(Index /*element*/) const { return 0; }
  KOKKOS_FUNCTION Index last() const { return no_index; }
};

} // namespace scansion::detail
