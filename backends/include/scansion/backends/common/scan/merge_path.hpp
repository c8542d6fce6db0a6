// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A segmented reduction that goes from segment to segment, where a scan goes from element to
// element. It forms no result but the last of each segment, and reads each offset once.
//
// Lay the segments end to end, each after a gap of `segment_cost` places that stands for its fixed
// cost, and cut that path into equal shares (the merge path of Merrill and Garland, 2016). Then no
// mix of lengths is slow. With a cost of 2, segments of 3, 0 and 5 elements make these shares:
//
//   . . a a a . . | . . b b b b b
//
// A Reducer, which is a thread or a warp, finishes the segments inside its share. Those that cross
// shares need a carry.
//
// The problem is a ScanProblem whose heads have start(segment), and whose sink is a Span with one
// element for each segment. Its size may be 0. A Reducer has:
//
//   first(range, test)     the first index that passes, for a test that passes from some index on
//   fold(problem, range)   for a range that is not empty
//   writes()               whether this thread stores the reducer's results

#include <scansion/backends/common/scan/problem.hpp>

namespace scansion::detail {

template <class Problem>
KOKKOS_FUNCTION Index path_length(Problem const& problem, Index segment_cost) {
  return problem.size + segment_cost * problem.sink.size;
}

// What a share cannot finish alone.
template <class T>
struct ShareEnds {
  Index segment = no_index; // one that began in an earlier share, and ends in this one
  T rest = blank<T>();      // the fold of its elements here
  Carry<T, true> carry{blank<T>(), true};

  // `before` covers all earlier shares.
  template <class Problem>
  KOKKOS_FUNCTION void finish_segment(Problem const& problem,
                                      Prefix<Carry<T, true>> const& before) const {
    if (segment != no_index)
      problem.sink[segment] = problem.form.resume(problem, problem(before.carry.value, rest));
  }
};

// The segment in which a place on the path lies.
SCANSION_DETAIL_MAY_CALL_HOST
template <class Problem, class Reducer>
KOKKOS_FUNCTION Index segment_at(Problem const& problem, Index place, Index segment_cost,
                                 Reducer const& reducer) {
  return reducer.first(Range{0, problem.sink.size}, [&](Index s) {
    return lesser(problem.heads.start(s + 1), problem.size) + segment_cost * (s + 1) > place;
  });
}

// Sets `stopped_at` to the segment in which the share ends, or to no_index at a bad offset. The
// loop only ever goes forward and ends with its share, so it stays within the arrays while bad
// offsets wait to be refused.
SCANSION_DETAIL_MAY_CALL_HOST
template <class Problem, class Reducer, class T = typename Problem::value_type>
KOKKOS_FUNCTION ShareEnds<T> reduce_share(Problem const& problem, Range share, Index segment_cost,
                                          Reducer const& reducer, Index& stopped_at) {
  using Op = Bare<typename Problem::op_type>;

  Index s = segment_at(problem, share.begin, segment_cost, reducer);
  Index const first = greater<Index>(lesser(problem.heads.start(s), problem.size), 0);
  Index i = greater(first, lesser(share.begin - segment_cost * (s + 1), problem.size));

  ShareEnds<T> ends;
  for (bool continues = i > first; s < problem.sink.size; ++s, continues = false) {
    Index const end = problem.heads.start(s + 1);
    Index const reach = share.end - segment_cost * (s + 1);
    Index const stop = lesser(end, reach);
    if (i < stop && end <= problem.size) {
      T const folded = reducer.fold(problem, Range{i, stop});
      if (end > reach) {
        ends.carry = {folded, !continues};
        stopped_at = s;
        return ends;
      }
      if (continues) {
        ends.segment = s;
        ends.rest = folded;
      } else if (reducer.writes()) {
        problem.sink[s] = problem.form.resume(problem, folded);
      }
    } else if (end < i || end > problem.size) {
      s = no_index;
      break;
    } else if (end > reach) {
      break;
    } else if constexpr (Problem::has_init || has_identity<Op, T>) {
      if (reducer.writes())
        problem.sink[s] = fold_of_nothing<T, Op>(problem.form);
    }
    i = end;
  }
  stopped_at = s;
  // No segment is open, so only bad offsets bring this to the operator. Even then it is an element.
  if (share.begin < share.end && share.end < path_length(problem, segment_cost) && problem.size > 0)
    ends.carry.value = problem.load(lesser(i, problem.size - 1));
  return ends;
}

} // namespace scansion::detail
