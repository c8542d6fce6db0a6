// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// One thread's share of a scan: the carry of a range, and its results.

#include <scansion/backends/common/kokkos/shares.hpp>
#include <scansion/backends/common/scan/problem.hpp>

namespace scansion::detail {

// The inner loops, an element at a time. The host back end has others with the same interface.
struct ScalarLoops {
  // The fold of a range that is not empty.
  template <class Problem>
  KOKKOS_FORCEINLINE_FUNCTION typename Problem::value_type fold(Problem const& problem,
                                                                Range range) const {
    auto folded = problem.load(range.begin);
    for (Index i = range.begin + 1; i < range.end; ++i)
      folded = problem(folded, problem.load(i));
    return folded;
  }

  // Writes the results of `range`, and returns the running value after it.
  template <class Problem, class Marks, class T>
  KOKKOS_FUNCTION T scan(Problem const& problem, Range range, Marks const& heads, T running) const {
    LocalCopy<Problem> local = problem;
    auto const step = [&](Index i, bool head) {
      T const result = local.advance(running, local.load(i), head);
      local.store(i, result);
      if constexpr (Problem::must_rise) {
        if (problem.form.falls(result, running))
          problem.form.refuse_fall(i, result, running);
      }
    };
    Index i = range.begin;
    if (i == 0 && range.end > 0)
      step(i++, true);
    for (; i < range.end; ++i)
      step(i, (heads.from(i) & 1U) != 0);
    return running;
  }
};

SCANSION_DETAIL_MAY_CALL_HOST
template <class Problem, class Marks, class Loops>
KOKKOS_FUNCTION typename Problem::carry_type carry_of(Problem const& problem, Range range,
                                                      Marks const& heads, Loops const& loops) {
  Index const last_head = heads.last_in(range);
  bool const restarts = last_head != no_index;
  return Problem::carry_type::of(
      loops.fold(problem, Range{restarts ? last_head : range.begin, range.end}), restarts);
}

// Writes the results of `range`, and the total if the range is the last. Returns the running value.
SCANSION_DETAIL_MAY_CALL_HOST
template <class Problem, class Marks, class Loops, class T>
KOKKOS_FUNCTION T scan_range(Problem const& problem, Range range, Marks const& heads,
                             Loops const& loops, T const& running) {
  T const after = loops.scan(problem, range, heads, running);
  if (range.end == problem.size)
    problem.total(after);
  return after;
}

} // namespace scansion::detail
