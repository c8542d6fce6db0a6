// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The sums of a scatter plan: a segmented reduction that gathers its input.
//
// A point's corners are added from left to right. A hub's are first cut into chunks from its own
// start, which other threads add up. So the bits of a total depend on that point's corners alone.

#include <scansion/backends/common/kokkos/strict_loop.hpp>
#include <scansion/detail/elements/incidence.hpp>

namespace scansion::detail {

inline constexpr Index corners_per_chunk = 256; // part of the results' bits

// What the corners contribute, from some component on.
template <class T>
struct Contributions {
  T const* data;
  Index element_stride;
  Index corner_stride; // 0 if all corners of an element get the same
  Index component_stride;
  ElementShape shape;
  int const* corners;

  template <class Sums>
  KOKKOS_FORCEINLINE_FUNCTION void add(Range range, Sums& sums) const {
    for (Index i = range.begin; i < range.end; ++i) {
      int const number = corners[i];
      sums.add(data + shape.element_of(number) * element_stride +
                   shape.corner_of(number) * corner_stride,
               component_stride);
    }
  }

  Contributions from(Index component) const {
    Contributions rest = *this;
    rest.data += component * component_stride;
    return rest;
  }
};

template <class T>
struct Totals {
  Span<T> first; // the first component of each total
  Index component_stride;
  bool keep; // whether to add to what the totals hold

  Totals from(Index component) const {
    Totals rest = *this;
    rest.first.data += component * component_stride;
    return rest;
  }
};

// A sum that no compiler may regroup with the next.
using AddInOrder = Reproducible<Add>;

template <class T, int Width>
struct Components {
  T values[Width] = {};

  template <class In>
  KOKKOS_FORCEINLINE_FUNCTION void add(In const* first, Index stride) {
    for (int k = 0; k < Width; ++k)
      values[k] = AddInOrder{}(values[k], static_cast<T>(first[k * stride]));
  }
};

// Among the positions of a whole chunk is exactly one multiple k * corners_per_chunk, so its sums
// can have slot k.
template <class In, class T, int Width>
struct SumChunk {
  Span<Index const> offsets;
  Contributions<In> in;
  Components<T, Width>* chunks;

  KOKKOS_FUNCTION void operator()(Index slot) const {
    Index const inside = slot * corners_per_chunk;
    Index const next = lower_bound(offsets, Range{1, offsets.size}, inside + 1);
    Index const begin = inside - (inside - offsets[next - 1]) % corners_per_chunk;
    if (begin + corners_per_chunk > offsets[next])
      return;
    Components<T, Width> sums;
    in.add({begin, begin + corners_per_chunk}, sums);
    chunks[slot] = sums;
  }
};

template <class In, class T, int Width>
struct SumPoint : SumChunk<In, T, Width> {
  Totals<T> totals;

  KOKKOS_FUNCTION void operator()(Index point) const {
    Range corners{this->offsets.data[point], this->offsets.data[point + 1]};
    if (totals.keep && corners.size() == 0)
      return;
    // Loaded first, so that the wait overlaps that for the contributions.
    T* const total = &totals.first[point];
    T before[Width] = {};
    for (int k = 0; k < Width && totals.keep; ++k)
      before[k] = total[k * totals.component_stride];

    Components<T, Width> sums;
    for (; corners.size() >= corners_per_chunk; corners.begin += corners_per_chunk)
      sums.add(this->chunks[ceil_div(corners.begin, corners_per_chunk)].values, 1);
    this->in.add(corners, sums);
    for (int k = 0; k < Width; ++k)
      total[k * totals.component_stride] = AddInOrder{}(before[k], sums.values[k]);
  }
};

struct ChunkScratch {
  static constexpr char const* label = "scansion::scratch::chunk_sums";
  static constexpr bool fenced_on_return = false;
};

// Without a whole chunk at any point, `num_slots` may be 0.
template <int Width, class Exec, class In, class T>
void sum_points(Label const& call, Context<Exec> const& context, Span<Index const> offsets,
                Index num_slots, Contributions<In> const& in, Totals<T> const& totals) {
  using Sums = Components<T, Width>;
  Scratch const memory =
      num_slots == 0 ? Scratch{} : take_scratch<ChunkScratch>(context, num_slots * sizeof(Sums));
  SumChunk<In, T, Width> const chunks{offsets, in, memory.as<Sums>()};
  if (num_slots > 0)
    for_each_index_keeping_subnormals(call / "sum_chunks", context.exec, num_slots, chunks);
  for_each_index_keeping_subnormals(call / "sum_points", context.exec, totals.first.size,
                                    SumPoint<In, T, Width>{chunks, totals});
  if (num_slots > 0)
    hand_back_scratch(call, context.exec);
}

} // namespace scansion::detail
