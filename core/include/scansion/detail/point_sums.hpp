// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The sums of a scatter plan: a segmented reduction that gathers its input.
//
// How a sum is grouped depends on the plan alone, and so is the same on every back end. Points have
// few corners as a rule, and then one thread adds up each from left to right. If any has many, the
// scan engine's fixed grouping shares the work out instead.

#include <scansion/detail/incidence.hpp>
#include <scansion/detail/offset_heads.hpp>

namespace scansion::detail {

inline constexpr Index most_corners_for_one_thread = 512; // part of the results' bits

// What the corners contribute, from some component on.
template <class T>
struct Contributions {
  T const* data;
  Index element_stride;
  Index corner_stride; // 0 if all corners of an element get the same
  Index component_stride;
  ElementShape shape;
  int const* corners;

  KOKKOS_FORCEINLINE_FUNCTION T const* address(Index i) const {
    int const number = corners[i];
    return data + shape.element_of(number) * element_stride +
           shape.corner_of(number) * corner_stride;
  }

  KOKKOS_FORCEINLINE_FUNCTION T operator[](Index i) const { return *address(i); }

  Contributions from(Index component) const {
    Contributions rest = *this;
    rest.data += component * component_stride;
    return rest;
  }
};

template <class T>
struct Totals {
  Span<T> first; // component
  Index component_stride;
  bool keep; // what they hold, and add to it

  Totals from(Index component) const {
    Totals rest = *this;
    rest.first.data += component * component_stride;
    return rest;
  }
};

template <class In, class T, int Width>
struct SumAtPoint {
  Index const* offsets;
  Contributions<In> in;
  Totals<T> totals;

  KOKKOS_FUNCTION void operator()(Index point) const {
    Range const corners{offsets[point], offsets[point + 1]};
    if (totals.keep && corners.size() == 0)
      return;
    // Loaded first, so that the wait overlaps that for the contributions.
    T* const total = &totals.first[point];
    T before[Width] = {};
    for (int k = 0; k < Width && totals.keep; ++k)
      before[k] = total[k * totals.component_stride];

    T sums[Width] = {};
    for (Index i = corners.begin; i < corners.end; ++i) {
      In const* const contribution = in.address(i);
      for (int k = 0; k < Width; ++k)
        sums[k] += static_cast<T>(contribution[k * in.component_stride]);
    }
    for (int k = 0; k < Width; ++k)
      total[k * totals.component_stride] = static_cast<T>(before[k] + sums[k]);
  }
};

template <class T>
struct AddTails : PicksResults {
  Span<T> totals;

  template <class Heads, class Results>
  KOKKOS_FUNCTION void pick(Heads const& heads, Range elements, Range cursors, Crew crew,
                            Results&& results) const {
    heads.for_each_tail(elements, cursors, crew,
                        [&](Index s, Index i) { totals[s] += results[i]; });
  }
};

template <class Exec, class In, class T>
void sum_by_threads(char const* call, Exec const& exec, Index const* offsets,
                    Contributions<In> const& in, Totals<T> const& totals, Index components) {
  Index k = 0;
  for (; k + 3 <= components; k += 3)
    for_each_uneven_index(call, exec, totals.first.size,
                          SumAtPoint<In, T, 3>{offsets, in.from(k), totals.from(k)});
  for (; k < components; ++k)
    for_each_uneven_index(call, exec, totals.first.size,
                          SumAtPoint<In, T, 1>{offsets, in.from(k), totals.from(k)});
}

// For size > 0 corners.
template <class Exec, class In, class T>
void sum_by_scan(char const* call, Context<Exec> const& context, Index const* offsets, Index size,
                 Contributions<In> const& in, Totals<T> const& totals, Index components) {
  OffsetHeads<Index> const heads{{offsets, totals.first.size + 1}};
  for (Index k = 0; k < components; ++k) {
    Span<T> const column = totals.from(k).first;
    if (!totals.keep)
      detail::fill(call, context.exec, column, T());
    run_scan(call, context,
             scan_problem<T>(size, in.from(k), Reproducible<Sum>{}, Inclusive{}, heads,
                             AddTails<T>{{}, column}));
  }
}

} // namespace scansion::detail
