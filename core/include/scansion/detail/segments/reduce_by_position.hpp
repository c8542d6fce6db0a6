// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Reductions by offsets and by uniform lengths: along the merge path, or else a segmented
// scan whose sink picks the last result of each.

#include <scansion/detail/scan/scan_views.hpp>
#include <scansion/detail/segments/input_copy.hpp>
#include <scansion/detail/segments/kinds.hpp>

namespace scansion::detail {

template <class T>
struct StoreTails : PicksResults {
  Span<T> out;

  template <class Heads, class Results>
  KOKKOS_FUNCTION void pick(Heads const& heads, Range elements, Range cursors, GroupRank group,
                            Results&& results) const {
    heads.for_each_tail(elements, cursors, group, [&](Index s, Index i) { out[s] = results[i]; });
  }
};

// A launch of its own, since any number of empty segments may lie in one tile. It reads every
// offset, and so checks them too.
template <class Offset, class T, bool Fills>
struct FillEmptySegments {
  OffsetCheck<Offset> check;
  Span<T> out;
  T value;

  KOKKOS_FUNCTION void operator()(Index s) const {
    Span<Offset const> const& offsets = check.alarm.fault.offsets;
    Offset const begin = offsets[s];
    Offset const end = offsets[s + 1];
    if (Fills && begin == end)
      out[s] = value;
    if (end < begin || s == 0 || s + 1 == out.size)
      check(check.alarm.fault.is_broken_at(s) ? s : s + 1);
  }
};

// Returns the heads for the scan.
template <class Exec, class Problem, class Offset>
OffsetHeads<Offset> fill_empty_segments(Label const& call, Exec const& exec, Problem const& problem,
                                        CheckedOffsetHeads<Offset> const& heads) {
  using T = typename Problem::value_type;
  using Op = Bare<typename Problem::op_type>;
  using Fill = FillEmptySegments<Offset, T, Problem::has_init || has_identity<Op, T>>;
  for_each_index(call / "fill_empty_segments", exec, problem.sink.size,
                 Fill{heads.check, problem.sink, fold_of_nothing<T, Op>(problem.form)});
  return heads;
}

template <class Exec, class Problem>
UniformHeads fill_empty_segments(Label const& /*call*/, Exec const& /*exec*/,
                                 Problem const& /*problem*/, UniformHeads const& heads) {
  return heads;
}

template <class Exec, class Problem>
void reduce_by_scan(Label const& call, Context<Exec> const& context, Problem const& problem) {
  using T = typename Problem::value_type;
  auto const heads = fill_empty_segments(call, context.exec, problem, problem.heads);
  if (problem.size > 0)
    run_scan(call, context,
             scan_problem<T>(problem.size, problem.source, problem.op, problem.form, heads,
                             StoreTails<T>{{}, problem.sink}));
}

template <class Exec, class Problem>
void fold_segments(Label const& call, Context<Exec> const& context, Problem const& problem) {
  run_segmented_reduction(call, context, problem,
                          [&](auto const& same) { reduce_by_scan(call, context, same); });
}

template <class Exec, class Segments, class In, class Out, class Op, class Start>
void reduce_segments(Label const& call, Context<Exec> const& context, Segments const& segments,
                     In const& in, Out const& out, Op const& op, Start const& start) {
  require_scan_types<Exec, In, Out, Op>();
  using T = typename Out::value_type;
  auto const form = checked_form<T, Op>(call, start);
  auto const given = source_of<Exec>(in);
  auto const output = checked_output(call, "in", given, "out", out, segments.count(given.size));
  auto const heads = segments.template checked_heads<Exec>(call, given.size, output);

  Scratch copy;
  auto const input = apart_from_output(call, context, given, output, copy);
  with_checked(call, context, heads, given.size, [&](auto const& checked) {
    if (output.size > 0)
      fold_segments(
          call, context,
          scan_problem<T>(given.size, input, fastest_form_of<T>(op), form, checked, output));
  });
}

} // namespace scansion::detail
