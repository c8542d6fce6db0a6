// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// How an engine learns where segments start.
//
// An engine works on one range of elements at a time, and keeps a bit for each. A Heads type has:
//
//   static constexpr bool searches;     whether locate() is costly enough to be done ahead
//   Index locate(Index element);        a cursor into the segments' own data
//   void mark(Range elements, Range cursors, GroupRank group, SetBits set);
//
// Every member of the group calls mark(), and together they call set(k, bits) for all heads: bit j
// of `bits` stands for element elements.begin + k + j, and no call straddles a 32-bit word.
// elements.begin is a multiple of 32. Element 0 starts a segment whether it is marked or not.
//
// Checks. Heads whose data can be wrong also have a member `check`, with a number of items `size`.
// An engine calls check(items, group) so that each item is checked at least once. It deals the
// items out evenly among its tiles, since any number of empty segments may lie in one. Where
// segments are of similar lengths, a tile so checks what it has just marked. A CPU still has that
// in cache. A GPU has not, and spares the second read by mark_and_check().

#include <scansion/backends/common/support/index.hpp>

#include <cstdint>
#include <cstring>
#include <type_traits>

namespace scansion::detail {

// The Heads of a plain scan.
struct NoHeads {
  static constexpr bool searches = false;
};

// A thread's rank in the group that shares a piece of work, and that group's size.
struct GroupRank {
  int rank = 0;
  int size = 1;
};

template <class Heads>
KOKKOS_FORCEINLINE_FUNCTION Range cursors_of(Heads const& heads, Range elements) {
  return {heads.locate(elements.begin), heads.locate(elements.end)};
}

template <class Heads, class = void>
inline constexpr bool has_check = false;

template <class Heads>
inline constexpr bool has_check<Heads, std::void_t<decltype(Heads::check)>> = true;

// How many items each of `tiles` tiles checks: whole packs of any type.
template <class Heads>
KOKKOS_FUNCTION Index checks_per_tile([[maybe_unused]] Heads const& heads,
                                      [[maybe_unused]] Index tiles) {
  constexpr Index unit = 16;
  if constexpr (has_check<Heads>)
    return unit * ceil_div(heads.check.size, unit * tiles);
  else
    return 0;
}

// Checks some items, if the heads have a check. Every member of the group calls.
template <class Heads>
KOKKOS_FORCEINLINE_FUNCTION void check_items([[maybe_unused]] Heads const& heads,
                                             [[maybe_unused]] Range items,
                                             [[maybe_unused]] GroupRank group) {
  if constexpr (has_check<Heads>) {
    if (items.size() > 0)
      heads.check(items, group);
  }
}

// The same for one tile's part.
template <class Heads>
KOKKOS_FORCEINLINE_FUNCTION void
check_part([[maybe_unused]] Heads const& heads, [[maybe_unused]] Index tile,
           [[maybe_unused]] Index per_tile, [[maybe_unused]] GroupRank group = {}) {
  if constexpr (has_check<Heads>)
    check_items(heads, piece(tile, per_tile, heads.check.size), group);
}

using HeadWord = std::uint32_t;
inline constexpr int head_word_bits = 32;

// The bits from position `k` to the end of its word.
KOKKOS_FORCEINLINE_FUNCTION HeadWord heads_from(HeadWord const* words, unsigned k) {
  return words[k / head_word_bits] >> (k % head_word_bits);
}

// set(k, bits), for bits that may reach into the next word.
template <class SetBits>
KOKKOS_FORCEINLINE_FUNCTION void set_across_words(SetBits const& set, unsigned k, HeadWord bits) {
  unsigned const shift = k % head_word_bits;
  std::uint64_t const both = std::uint64_t{bits} << shift;
  set(k - shift, static_cast<HeadWord>(both));
  if (auto const spilled = static_cast<HeadWord>(both >> head_word_bits); spilled != 0)
    set(k - shift + head_word_bits, spilled);
}

// The word whose bit j is flags[j], which is 0 or 1. A CPU makes such bytes with vector
// instructions or plain stores, and one multiplication then gathers eight.
KOKKOS_FORCEINLINE_FUNCTION HeadWord word_of(std::uint8_t const* flags) {
  constexpr std::uint64_t gather =
      __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 0x0102040810204080U : 0x8040201008040201U;
  auto const eight_from = [flags](int j) {
    std::uint64_t bytes = 0;
    memcpy(&bytes, flags + j, sizeof bytes);
    return static_cast<HeadWord>(bytes * gather >> 56) << j;
  };
  return eight_from(0) | eight_from(8) | eight_from(16) | eight_from(24);
}

// The heads of up to Capacity elements.
template <class Heads, int Capacity>
class HeadBits {
public:
  // One member of the group marks each stretch of words, so none needs an atomic.
  KOKKOS_FUNCTION void mark(Heads const& heads, Range elements, GroupRank group = {}) {
    if (group.rank == 0)
      first_ = elements.begin;
    Index const words = ceil_div(elements.size(), head_word_bits);
    Range const own = piece(group.rank, ceil_div(words, group.size), words);
    if (own.size() <= 0)
      return;
    for (Index w = own.begin; w < own.end; ++w)
      words_[w] = 0;
    Range const part{elements.begin + own.begin * head_word_bits,
                     lesser(elements.begin + own.end * head_word_bits, elements.end)};
    heads.mark(part, cursors_of(heads, part), GroupRank{}, SetBits{words_ + own.begin});
  }

  // Bit 0 tells whether `element` is a head; the next bits follow to the end of its word.
  KOKKOS_FORCEINLINE_FUNCTION HeadWord from(Index element) const {
    return heads_from(words_, static_cast<unsigned>(element - first_));
  }

  KOKKOS_FUNCTION HeadWord const* words() const { return words_; }

  // The last head in `range`, or no_index.
  KOKKOS_FUNCTION Index last_in(Range range) const {
    for (Index end = range.end; end > range.begin;) {
      Index const begin = greater(range.begin, (end - 1) / head_word_bits * head_word_bits);
      if (HeadWord const bits = from(begin) << (head_word_bits - (end - begin)); bits != 0)
        return end - 1 - count_leading_zeros(bits);
      end = begin;
    }
    return no_index;
  }

private:
  struct SetBits {
    HeadWord* words;

    KOKKOS_FORCEINLINE_FUNCTION void operator()(unsigned k, HeadWord bits) const {
      words[k / head_word_bits] |= bits << (k % head_word_bits);
    }
  };

  Index first_;
  HeadWord words_[Capacity / head_word_bits];
};

template <int Capacity>
class HeadBits<NoHeads, Capacity> {
public:
  KOKKOS_FUNCTION void mark(NoHeads /*heads*/, Range /*elements*/, GroupRank /*group*/ = {}) {}
  KOKKOS_FORCEINLINE_FUNCTION HeadWord from(Index /*element*/) const { return 0; }
  KOKKOS_FUNCTION HeadWord const* words() const { return nullptr; }
  KOKKOS_FUNCTION Index last_in(Range /*range*/) const { return no_index; }
};

} // namespace scansion::detail
