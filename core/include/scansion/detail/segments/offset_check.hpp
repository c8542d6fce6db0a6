// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The check that the offsets of segments rise from 0 to the number of elements.

#include <scansion/backends/common/kokkos/alarm.hpp>
#include <scansion/backends/common/scan/heads.hpp>
#include <scansion/detail/support/arguments.hpp>

namespace scansion::detail {

// Offsets, and the number of elements that they must span. Also the Fault of their Alarm.
template <class Offset>
struct OffsetRule {
  Span<Offset const> offsets;
  Index elements;

  // Whether offset s falls below the one before it, or is a wrong first or last one.
  KOKKOS_FUNCTION bool is_broken_at(Index s) const {
    Offset const offset = offsets[s];
    return (s == 0 ? offset != 0 : offset < offsets[s - 1]) ||
           (s == offsets.size - 1 && static_cast<Index>(offset) != elements);
  }

  KOKKOS_FUNCTION void explain(Sentence& out, Index s) const { explain(out, s, offsets[s]); }

  KOKKOS_FUNCTION void explain(Sentence& out, Index s, Offset offset) const {
    out.add("offsets(", s, ") is ", offset, ", but offsets must rise from 0 to ", elements);
  }

  // The body of a reduction that finds the first bad offset.
  KOKKOS_FUNCTION void operator()(Index s, FirstIndex& bad) const {
    if (is_broken_at(s) || static_cast<Index>(offsets[s]) > elements)
      bad.note(s);
  }
};

// The check as a scan's engine runs it: see Checks in heads.hpp.
template <class Offset>
struct OffsetCheck {
  Alarm<OffsetRule<Offset>> alarm;
  Index size; // the number of offsets, or 0 if another launch checks them

  KOKKOS_FUNCTION void operator()(Index s) const {
    if (alarm.fault.is_broken_at(s))
      alarm.raise(s);
  }

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Range part, GroupRank group) const {
    // Between the first and the last offset, it is enough to look for a fall.
    Range const inner{greater<Index>(part.begin, 1), lesser(part.end, size - 1)};
    Range const passed = group.size == 1 ? pass_stretches(inner) : pass_packs(inner, group);
    Index const others = part.size() - passed.size();
    for (Index k = group.rank; k < others; k += group.size)
      (*this)(part.begin + k < passed.begin ? part.begin + k : part.begin + k + passed.size());
  }

  KOKKOS_FORCEINLINE_FUNCTION void raise_at_first_fault(Range part) const {
    Index s = part.begin;
    while (s < part.end && !alarm.fault.is_broken_at(s))
      ++s;
    if (s < part.end)
      alarm.raise(s);
  }

private:
  // Checks `inner` by a loop that compilers vectorize, and returns what it has checked.
  KOKKOS_FUNCTION Range pass_stretches(Range inner) const {
    constexpr int stretch = 128;
    constexpr int quarter = stretch / 4;
    Offset const* const dense = dense_data<Offset const>(alarm.fault.offsets);
    if (dense == nullptr || inner.size() < stretch)
      return {inner.begin, inner.begin};
    for (Index next = inner.begin; next < inner.end; next += stretch) {
      Index const s = lesser(next, inner.end - stretch); // the last two may overlap
      // A fall sets the top bit of the difference, or else that of an operand.
      Offset const* const first = dense + s;
      auto const bits_at = [first](int j) {
        return wrapping(first[j]) | (wrapping(first[j]) - wrapping(first[j - 1]));
      };
      auto bits = wrapping(first[-1]);
      for (int j = 0; j < quarter; ++j)
        bits |= (bits_at(j) | bits_at(j + quarter)) |
                (bits_at(j + 2 * quarter) | bits_at(j + 3 * quarter));
      if (has_top_bit(static_cast<Offset>(bits)))
        raise_at_first_fault({s, s + stretch});
    }
    return inner;
  }

  // The same for whole packs, which a group loads side by side.
  KOKKOS_FORCEINLINE_FUNCTION Range pass_packs(Range inner, GroupRank group) const {
    constexpr int width = Pack<Offset>::size;
    constexpr int batch = 4; // loads in flight
    Offset const* const dense = dense_data<Offset const>(alarm.fault.offsets);
    Index const begin =
        dense == nullptr ? 0 : inner.begin + items_to_pack_edge(dense + inner.begin);
    if (dense == nullptr || inner.size() <= group.size || inner.end < begin + width ||
        !is_pack_aligned(dense + begin))
      return {inner.begin, inner.begin};

    int const packs = static_cast<int>((inner.end - begin) / width);
    bool falls = false;
    for (int first = group.rank; first < packs; first += batch * group.size) {
      for (int b = 0; b < batch; ++b) {
        Offset const* const at = dense + begin + lesser(first + b * group.size, packs - 1) * width;
        Pack<Offset> const pack = load_pack(at);
        for (int j = 0; j < width; ++j)
          falls |= pack.items[j] < (j > 0 ? pack.items[j - 1] : at[-1]);
      }
    }
    Range const passed{begin, begin + Index{packs} * width};
    if (falls)
      raise_at_first_fault(passed);
    return passed;
  }
};

// The check as a pass of its own, which fences and throws.
template <class Exec, class Offset>
void require_valid_offsets(Label const& call, Exec const& exec, Span<Offset const> offsets,
                           Index elements) {
  if (offsets.size == 0 && elements != 0)
    refuse(call, "offsets has extent 0, but there are ", elements, " elements");
  OffsetRule<Offset> const rule{offsets, elements};
  auto const bad = reduce_indices<FirstIndex>(call / "check_offsets", exec, offsets.size, rule);
  if (bad.found())
    refuse_for(call, rule, bad.index, detail::fetch(call, exec, &offsets[bad.index]));
}

} // namespace scansion::detail
