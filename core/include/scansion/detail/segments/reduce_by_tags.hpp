// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Reductions by flags and by keys. Those do not number their segments, so a plain scan counts the
// heads as it folds.

#include <scansion/detail/scan/scan_views.hpp>
#include <scansion/detail/segments/input_copy.hpp>
#include <scansion/detail/segments/kinds.hpp>
#include <scansion/detail/support/totals.hpp>

namespace scansion::detail {

template <class T>
struct Numbered {
  T value; // from the last head on
  Index heads;
};

template <class Op>
struct JoinNumbered {
  Op op;

  SCANSION_DETAIL_MAY_CALL_HOST
  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION T operator()(T const& left, T const& right) const {
    return static_cast<T>(op(left, right));
  }

  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION Numbered<T> operator()(Numbered<T> const& left,
                                                     Numbered<T> const& right) const {
    return {right.heads > 0 ? right.value : (*this)(left.value, right.value),
            left.heads + right.heads};
  }
};

template <class Op>
inline constexpr bool is_reproducible<JoinNumbered<Op>> = is_reproducible<Op>;

template <class T, class Source, class Heads>
struct NumberedSource : CostLike<Source> {
  Source source;
  Heads heads;

  KOKKOS_FORCEINLINE_FUNCTION Numbered<T> operator[](Index i) const {
    return {static_cast<T>(source[i]), heads.is_head(i) ? 1 : 0};
  }
};

template <class T, class Heads, class Op, class Form>
struct StoreNumberedTails {
  Heads heads;
  JoinNumbered<Op> join;
  Form form;
  Span<T> out;

  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, Numbered<T> const& result) const {
    if ((i + 1 == heads.tags.size || heads.is_head(i + 1)) && result.heads <= out.size)
      out[result.heads - 1] = form.resume(join, result.value);
  }
};

template <class Count>
struct StoreHeadCount {
  Count count;

  template <class T>
  KOKKOS_FUNCTION void operator()(Numbered<T> const& total) const {
    count(total.heads);
  }
};

template <class T, class Source, class Heads, class Op, class Form, class Count>
auto numbered_problem(Source const& input, Heads const& heads, Op const& op, Form const& form,
                      Span<T> const& output, Count const& count) {
  JoinNumbered<std::decay_t<Op>> const join{op};
  return scan_problem<Numbered<T>>(
      input.size, NumberedSource<T, Source, Heads>{{}, input, heads}, join, Inclusive{}, NoHeads{},
      StoreNumberedTails<T, Heads, std::decay_t<Op>, Form>{heads, join, form, output},
      StoreHeadCount<Count>{count});
}

// The Fault of an output with fewer elements than there are segments.
struct ShortOutput {
  Index extent;

  KOKKOS_FUNCTION void explain(Sentence& out, Index segments) const {
    out.add("out has extent ", extent, ", but there are ", segments, " segments");
  }
};

// Takes the place of a count that the caller does not want.
struct RequireRoom {
  Alarm<ShortOutput> alarm;
  Index* address = nullptr;

  KOKKOS_FUNCTION void operator()(Index segments) const {
    if (segments > alarm.fault.extent)
      alarm.raise(segments);
  }
};

// Writes as many results as `out` holds, and calls count(the number of segments).
template <class Exec, class Segments, class In, class Out, class Op, class Start, class Count>
void reduce_tagged(Label const& call, Context<Exec> const& context, Segments const& segments,
                   In const& in, Out const& out, Op const& op, Start const& start,
                   Count const& count) {
  require_scan_types<Exec, In, Out, Op>();
  auto const form = checked_form<typename Out::non_const_value_type, Op>(call, start);
  auto const given = source_of<Exec>(in);
  Index const room = lesser(given.size, greater<Index>(out.extent(0), 1));
  auto const output = checked_output(call, "in", given, "out", out, room);
  auto const heads = segments.template checked_heads<Exec>(call, given.size, output);
  if (count.address != nullptr) {
    require_apart(call, "out", output, "count", Placement(count.address));
    require_apart(call, "count", Placement(count.address), segments.name, heads.tags);
    if constexpr (!is_generated<In>)
      require_apart(call, "count", Placement(count.address), "in", given);
  }

  Scratch copy;
  if (given.size > 0)
    run_scan(call, context,
             numbered_problem(apart_from_output(call, context, given, output, copy), heads,
                              fastest_form_of<typename Out::value_type>(op), form, output, count));
  else if (count.address != nullptr)
    report_total(call, context.exec, count, Index{0});
}

template <class Exec, class View, class Rule, class In, class Out, class Op, class Start>
void reduce_segments(Label const& call, Context<Exec> const& context,
                     SegmentsByTags<View, Rule> const& segments, In const& in, Out const& out,
                     Op const& op, Start const& start) {
  require_scan_types<Exec, In, Out, Op>();
  with_alarm(call, context, ShortOutput{static_cast<Index>(out.extent(0))}, [&](auto const& alarm) {
    reduce_tagged(call, context, segments, in, out, op, start, RequireRoom{alarm});
  });
}

struct HeadCount {
  Index heads = 0;

  KOKKOS_FUNCTION void merge(HeadCount const& other) { heads += other.heads; }
};

template <class Heads>
struct CountHead {
  Heads heads;

  KOKKOS_FUNCTION void operator()(Index i, HeadCount& count) const {
    count.heads += heads.is_head(i) ? 1 : 0;
  }
};

template <class Exec, class Segments, class In, class Out, class Count, class Op, class Start>
void reduce_and_count(Context<Exec> const& context, Segments const& segments, In const& in,
                      Out const& out, Count&& count, Op const& op, Start const& start) {
  static_assert(is_tagged<Segments>,
                "Only head flags and keys give a count; that of other segments is known.");
  require_scan_types<Exec, In, Out, Op>();
  Label const call = "scansion::segmented_reduce_and_count";
  // A call that fences anyway can refuse a short `out` before it writes.
  if constexpr (!is_view_of_rank<std::decay_t<Count>>(0)) {
    Index const size = source_of<Exec>(in).size;
    if (auto const output = writable_span(out); output.size < size) {
      auto const heads = segments.template checked_heads<Exec>(call, size, output);
      using Body = CountHead<std::remove_const_t<decltype(heads)>>;
      Index const needed =
          reduce_indices<HeadCount>(call / "count_segments", context.exec, size, Body{heads}).heads;
      if (needed > output.size)
        refuse_for(call, ShortOutput{output.size}, needed);
    }
  }
  detail::deliver<Index>(call, "count", context, std::forward<Count>(count), [&](auto store_at) {
    reduce_tagged(call, context, segments, in, out, op, start, store_at);
  });
}

} // namespace scansion::detail
