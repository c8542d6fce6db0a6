// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Segments given by where each starts.

#include <scansion/backends/common/heads.hpp>
#include <scansion/backends/common/parallel.hpp>
#include <scansion/detail/arguments.hpp>

namespace scansion::detail {

// An offset only ever sets a head bit inside the range at hand, so bad offsets give wrong heads and
// nothing worse.
template <class Offset>
struct OffsetHeads {
  static constexpr bool searches = true;

  Span<Offset const> offsets;

  KOKKOS_FUNCTION Index locate(Index element) const {
    return lower_bound(offsets, Range{0, offsets.size}, element);
  }

  template <class SetBits>
  KOKKOS_FUNCTION void mark(Range elements, Range cursors, Crew crew, SetBits set) const {
    // Past this many, mostly empty, segments an element, a search for each element is less work.
    constexpr Index crowded = 16;
    if (cursors.size() > crowded * elements.size())
      mark_by_search(elements, cursors, crew, set);
    else
      mark_by_walk(elements, cursors, crew, set);
  }

  // A member takes 64 bytes of offsets at a time, and sets the bits that share a word together. It
  // may read a few offsets outside the cursors, which name no element of the range.
  template <class SetBits>
  KOKKOS_FUNCTION void mark_by_walk(Range elements, Range cursors, Crew crew, SetBits set) const {
    constexpr int packs = 4;
    constexpr int width = Pack<Offset>::size;
    constexpr Index batch = packs * width;
    Offset const* const dense = dense_data<Offset const>(offsets);
    auto const count = static_cast<std::uint64_t>(elements.size());

    for (Index s = (cursors.begin / batch + crew.rank) * batch; s < cursors.end;
         s += crew.size * batch) {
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
        auto const distance = static_cast<std::uint64_t>(starts[b / width].items[b % width]) -
                              static_cast<std::uint64_t>(elements.begin);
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
  }

  template <class SetBits>
  KOKKOS_FUNCTION void mark_by_search(Range elements, Range cursors, Crew crew, SetBits set) const {
    for (Index i = elements.begin + crew.rank; i < elements.end; i += crew.size) {
      Index const s = lower_bound(offsets, cursors, i);
      set(static_cast<unsigned>(i - elements.begin),
          s < cursors.end && static_cast<Index>(offsets[s]) == i);
    }
  }
};

template <class View>
struct SegmentsByOffsets {
  View offsets;
};

template <class Exec, class View, class T>
OffsetHeads<typename View::non_const_value_type>
checked_heads(char const* call, Exec const& /*exec*/, SegmentsByOffsets<View> const& segments,
              Span<T> const& out) {
  require_access<Exec, View>();
  auto const offsets = const_span(segments.offsets);
  if (out.size > 0 && offsets.size < 2)
    refuse(call, "offsets has extent ", offsets.size, ", so no segment holds the ", out.size,
           " elements of in");
  require_apart(call, "out", out, "offsets", offsets);
  return {offsets};
}

template <class Offset>
struct FindBadOffset {
  Span<Offset const> offsets;
  Index size;

  KOKKOS_FUNCTION void operator()(Index s, FirstIndex& bad) const {
    auto const offset = static_cast<Index>(offsets[s]);
    bool const in_order = s == 0 ? offset == 0 : offset >= static_cast<Index>(offsets[s - 1]);
    if (!in_order || offset > size || (s == offsets.size - 1 && offset != size))
      bad.note(s);
  }
};

// The first offset that keeps them from rising from 0 to `size`.
template <class Exec, class Offset>
FirstIndex first_bad_offset(char const* call, Exec const& exec, Span<Offset const> offsets,
                            Index size) {
  return reduce_indices<FirstIndex>(call, exec, offsets.size, FindBadOffset<Offset>{offsets, size});
}

} // namespace scansion::detail
