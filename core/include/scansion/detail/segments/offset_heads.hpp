// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Segments given by where each starts.

#include <scansion/backends/common/memory/span.hpp>
#include <scansion/backends/common/scan/heads.hpp>
#include <scansion/backends/common/tuning.hpp>
#include <scansion/detail/support/arguments.hpp>

namespace scansion::detail {

// An offset only ever sets a head bit inside the range at hand, so an engine stays within its
// arrays while bad offsets wait to be refused.
template <class Offset>
struct OffsetHeads {
  static constexpr bool searches = true;

  Span<Offset const> offsets;

  KOKKOS_FUNCTION Index start(Index segment) const { return static_cast<Index>(offsets[segment]); }

  KOKKOS_FUNCTION Index locate(Index element) const {
    return lower_bound(offsets, Range{0, offsets.size}, element);
  }

  // Whether segments far outnumber the elements, and so are mostly empty. A search for each element
  // is then less work than a look at each offset.
  KOKKOS_FUNCTION static bool is_crowded(Range elements, Range cursors) {
    return cursors.size() > tuning::crowded_segments_per_element * elements.size();
  }

  // Calls visit(segment, element) for each segment whose last element is among `elements`.
  template <class Visit>
  KOKKOS_FUNCTION void for_each_tail(Range elements, Range cursors, GroupRank group,
                                     Visit const& visit) const {
    Range const ends{greater<Index>(cursors.begin, 1), lesser(cursors.end + 1, offsets.size)};
    if (is_crowded(elements, cursors)) {
      for (Index i = elements.begin + group.rank; i < elements.end; i += group.size)
        if (Index const s = lower_bound(offsets, ends, i + 1);
            s < ends.end && static_cast<Index>(offsets[s]) == i + 1)
          visit(s - 1, i);
      return;
    }
    constexpr int batch = 4; // loads in flight
    for (Index first = ends.begin + group.rank; first < ends.end; first += batch * group.size) {
      Range segments[batch];
      for (int b = 0; b < batch; ++b) {
        Index const s = lesser(first + b * group.size, ends.end - 1);
        segments[b] = {static_cast<Index>(offsets[s - 1]), static_cast<Index>(offsets[s])};
      }
      for (int b = 0; b < batch; ++b)
        if (Index const s = first + b * group.size, end = segments[b].end;
            s < ends.end && greater(segments[b].begin, elements.begin) < end && end <= elements.end)
          visit(s - 1, end - 1);
    }
  }

  template <class SetBits>
  KOKKOS_FUNCTION void mark(Range elements, Range cursors, GroupRank group, SetBits set) const {
    if (is_crowded(elements, cursors))
      mark_by_search(elements, cursors, group, set);
    else if (group.size == 1 && tuning::short_segment * cursors.size() > elements.size())
      mark_by_bytes(elements, cursors, set);
    else
      mark_in_batches(elements, cursors, group, set);
  }

  // A member takes 64 bytes of offsets at a time, and sets the bits that share a word together. It
  // may read a few offsets outside the cursors, which name no element of the range. Returns whether
  // any offset that it read is below the one before it.
  template <class SetBits>
  KOKKOS_FUNCTION bool mark_in_batches(Range elements, Range cursors, GroupRank group,
                                       SetBits set) const {
    constexpr int packs = 4;
    constexpr int width = Pack<Offset>::size;
    constexpr Index batch = packs * width;
    Offset const* const dense = dense_data<Offset const>(offsets);
    auto const count = static_cast<std::uint64_t>(elements.size());

    bool falls = false;
    for (Index s = (cursors.begin / batch + group.rank) * batch; s < cursors.end;
         s += group.size * batch) {
      Offset previous = offsets[greater<Index>(s - 1, 0)];
      Pack<Offset> starts[packs];
      if (is_pack_aligned(dense) && s + batch <= offsets.size) {
        for (int p = 0; p < packs; ++p)
          starts[p] = load_pack(dense + s + p * Index{width});
      } else {
        for (int b = 0; b < batch; ++b)
          starts[b / width].items[b % width] = offsets[lesser(s + b, offsets.size - 1)];
      }

      unsigned word = 0;
      HeadWord bits = 0;
      for (int b = 0; b < batch; ++b) {
        Offset const start = starts[b / width].items[b % width];
        falls |= start < previous;
        previous = start;
        auto const distance =
            static_cast<std::uint64_t>(start) - static_cast<std::uint64_t>(elements.begin);
        if (distance >= count)
          continue;
        auto const k = static_cast<unsigned>(distance);
        if (k / head_word_bits != word) {
          set(word * head_word_bits, bits);
          word = k / head_word_bits;
          bits = 0;
        }
        bits |= HeadWord{1} << (k % head_word_bits);
      }
      set(word * head_word_bits, bits);
    }
    return falls;
  }

  // For one thread and short segments: each offset sets a byte, and the bytes are then packed.
  template <class SetBits>
  KOKKOS_FUNCTION void mark_by_bytes(Range elements, Range cursors, SetBits set) const {
    constexpr int stretch = 256;
    constexpr int batch = 8;
    Span<Offset const> const starts = offsets;
    Index s = cursors.begin;
    for (Index first = elements.begin; first < elements.end; first += stretch) {
      auto const count = static_cast<std::uint64_t>(lesser<Index>(stretch, elements.end - first));
      auto const place = [first](Offset start) {
        return static_cast<std::uint64_t>(start) - static_cast<std::uint64_t>(first);
      };
      std::uint8_t flags[stretch] = {};
      // If the last of a batch lies in the stretch, so do the others, unless the offsets are bad.
      for (; starts.stride == 1 && s + batch <= cursors.end; s += batch) {
        if (place(starts.data[s + batch - 1]) >= count)
          break;
        for (int b = 0; b < batch; ++b)
          flags[place(starts.data[s + b]) % stretch] = 1;
      }
      for (; s < cursors.end && place(starts[s]) < count; ++s)
        flags[place(starts[s])] = 1;
      for (unsigned k = 0; k < count; k += head_word_bits)
        set(static_cast<unsigned>(first - elements.begin) + k, word_of(flags + k));
    }
  }

  template <class SetBits>
  KOKKOS_FUNCTION void mark_by_search(Range elements, Range cursors, GroupRank group,
                                      SetBits set) const {
    for (Index i = elements.begin + group.rank; i < elements.end; i += group.size) {
      Index const s = lower_bound(offsets, cursors, i);
      set(static_cast<unsigned>(i - elements.begin),
          s < cursors.end && static_cast<Index>(offsets[s]) == i);
    }
  }
};

template <class View>
struct SegmentsByOffsets {
  View offsets;

  Index count(Index /*size*/) const { return greater<Index>(offsets.extent(0), 1) - 1; }

  template <class Exec>
  OffsetHeads<typename View::non_const_value_type> checked_heads(Label const& call, Index size,
                                                                 Placement const& out) const {
    require_access<Exec, View>();
    auto const all = const_span(offsets);
    if (size > 0 && all.size < 2)
      refuse(call, "offsets has extent ", all.size, ", so no segment holds the ", size,
             " elements of in");
    require_apart(call, "out", out, "offsets", all);
    return {all};
  }
};

} // namespace scansion::detail
