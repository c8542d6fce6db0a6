// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Segments of one length.

#include <scansion/backends/common/scan/heads.hpp>
#include <scansion/detail/support/overlap.hpp>

namespace scansion::detail {

struct UniformHeads {
  static constexpr bool searches = false;

  Index length;
  Index size;

  KOKKOS_FUNCTION Index start(Index segment) const { return lesser(segment * length, size); }

  // The first segment that starts at or after `element`.
  KOKKOS_FUNCTION Index locate(Index element) const { return ceil_div(element, length); }

  template <class SetBits>
  KOKKOS_FUNCTION void mark(Range elements, Range cursors, GroupRank group, SetBits set) const {
    if (length >= head_word_bits) {
      for (Index s = cursors.begin + group.rank; s < cursors.end; s += group.size)
        set(static_cast<unsigned>(s * length - elements.begin), 1);
      return;
    }
    // Every word holds the same pattern, shifted.
    int const period = static_cast<int>(length);
    HeadWord pattern = 1;
    for (int shift = period; shift < head_word_bits; shift *= 2)
      pattern |= pattern << shift;
    int const count = static_cast<int>(elements.size());
    int const phase = static_cast<int>(elements.begin % period);
    for (int k = group.rank * head_word_bits; k < count; k += group.size * head_word_bits) {
      HeadWord const in_range = ~HeadWord{0} >> greater(k + head_word_bits - count, 0);
      set(k, pattern << (period - (phase + k) % period) % period & in_range);
    }
  }

  // Calls visit(segment, element) for each segment whose last element is among `elements`.
  template <class Visit>
  KOKKOS_FUNCTION void for_each_tail(Range elements, Range /*cursors*/, GroupRank group,
                                     Visit const& visit) const {
    Index const end = elements.end == size ? locate(size) : elements.end / length;
    for (Index s = elements.begin / length + group.rank; s < end; s += group.size)
      visit(s, lesser((s + 1) * length, size) - 1);
  }
};

struct UniformSegments {
  Index length;

  Index count(Index size) const { return size == 0 ? 0 : (size - 1) / length + 1; }

  template <class Exec>
  UniformHeads checked_heads(Label const& /*call*/, Index size, Placement const& /*out*/) const {
    return {lesser(length, greater<Index>(size, 1)), size};
  }
};

} // namespace scansion::detail
