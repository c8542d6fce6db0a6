// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// How one rank's segments meet those of its neighbors.

#include <scansion/detail/scan/inputs.hpp>
#include <scansion/detail/segments/offset_heads.hpp>
#include <scansion/detail/segments/tag_heads.hpp>

namespace scansion::detail::mpi {

// Whether a rank's first element is a head may depend on the rank before. Each kind of Heads has:
//
//   ends_of(heads, size)               what the neighbors need to tell
//   starts_segment(heads, left, right) whether it is, from the ends of two adjacent ranks
//   heads_after(heads, skipped)        the heads of the elements from `skipped` on

template <class Tag>
struct EndTags {
  Tag first;
  Tag last;
};

template <class Tag, class Rule>
KOKKOS_FUNCTION EndTags<Tag> ends_of(TagHeads<Tag, Rule> const& heads, Index size) {
  return {heads.tags[0], heads.tags[size - 1]};
}

template <class Tag, class Rule>
bool starts_segment(TagHeads<Tag, Rule> const& heads, EndTags<Tag> const& left,
                    EndTags<Tag> const& right) {
  if constexpr (std::is_same_v<Rule, NonzeroFlag>)
    return heads.rule(left.last, right.first);
  else // directly, so that an equality which only a device can call fails to compile
    return !heads.rule.equal(left.last, right.first);
}

template <class Tag, class Rule>
TagHeads<Tag, Rule> heads_after(TagHeads<Tag, Rule> const& heads, Index skipped) {
  return {part_of(heads.tags, {skipped, heads.tags.size}), heads.rule};
}

struct FirstIsHead {
  bool holds;
};

template <class Offset>
KOKKOS_FUNCTION FirstIsHead ends_of(OffsetHeads<Offset> const& heads, Index /*size*/) {
  Index const segment = heads.locate(0);
  return FirstIsHead{segment < heads.offsets.size && heads.start(segment) == 0};
}

template <class Offset>
bool starts_segment(OffsetHeads<Offset> const& /*heads*/, FirstIsHead /*left*/, FirstIsHead right) {
  return right.holds;
}

template <class Offset>
struct ShiftedOffsetHeads {
  static constexpr bool searches = true;

  OffsetHeads<Offset> heads;
  Index shift;

  KOKKOS_FUNCTION Index locate(Index element) const { return heads.locate(element + shift); }

  template <class SetBits>
  KOKKOS_FUNCTION void mark(Range elements, Range cursors, GroupRank group, SetBits set) const {
    heads.mark({elements.begin + shift, elements.end + shift}, cursors, group, set);
  }
};

template <class Offset>
ShiftedOffsetHeads<Offset> heads_after(OffsetHeads<Offset> const& heads, Index skipped) {
  return {heads, skipped};
}

// The first and the last head after element 0.
struct InnerHeads {
  Index first = no_index;
  Index last = 0;

  KOKKOS_FUNCTION void merge(InnerHeads const& other) {
    first = lesser(first, other.first);
    last = greater(last, other.last);
  }
};

// Reads `window` chunks from the start, and then those that are `gap` further on.
template <class Heads>
struct FindInnerHeads {
  static constexpr Index chunk = 128;

  Heads heads;
  Index size;
  Index window;
  Index gap;

  struct Note {
    InnerHeads* found;
    Index begin;

    KOKKOS_FUNCTION void operator()(unsigned k, HeadWord bits) const {
      Index const at = begin + k;
      if (bits &= at == 0 ? ~HeadWord{1} : ~HeadWord{0}; bits != 0)
        found->merge(
            {at + count_trailing_zeros(bits), at + head_word_bits - 1 - count_leading_zeros(bits)});
    }
  };

  KOKKOS_FUNCTION void operator()(Index k, InnerHeads& found) const {
    Range const elements = piece(k < window ? k : k + gap, chunk, size);
    heads.mark(elements, cursors_of(heads, elements), GroupRank{}, Note{&found, elements.begin});
  }
};

// Looks at both ends, ever further in, so that short segments cost no pass over the array. Fences.
template <class Exec, class Heads>
InnerHeads find_inner_heads(Label const& call, Exec const& exec, Heads const& heads, Index size) {
  using Find = FindInnerHeads<Heads>;
  constexpr Index growth = 32;
  Index const chunks = ceil_div(size, Find::chunk);
  for (Index window = growth;; window *= growth) {
    Index const gap = greater<Index>(chunks - 2 * window, 0);
    auto const found = reduce_indices<InnerHeads>(call / "find_heads", exec, chunks - gap,
                                                  Find{heads, size, window, gap});
    if (gap == 0 || (found.first < window * Find::chunk && found.last >= window * Find::chunk))
      return found;
  }
}

} // namespace scansion::detail::mpi
