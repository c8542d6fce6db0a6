// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A segmented reduction is a segmented scan that keeps the last result of each segment.

#include <scansion/detail/scan_views.hpp>
#include <scansion/detail/totals.hpp>
#include <scansion/segments.hpp>

namespace scansion::detail {

// The sink for heads that know their segments' numbers: offsets and uniform lengths.
template <class T>
struct StoreTails : PicksResults {
  Span<T> out;

  template <class Heads, class Results>
  KOKKOS_FUNCTION void pick(Heads const& heads, Range elements, Range cursors, Crew crew,
                            Results&& results) const {
    heads.for_each_tail(elements, cursors, crew, [&](Index s, Index i) { out[s] = results[i]; });
  }
};

// A launch of its own, since any number of empty segments may lie in one tile.
template <class Offset, class T>
struct FillEmptySegments {
  Span<Offset const> offsets;
  Span<T> out;
  T value;

  KOKKOS_FUNCTION void operator()(Index s) const {
    if (offsets[s] == offsets[s + 1])
      out[s] = value;
  }
};

// Flags and keys do not number their segments, so the scan counts the heads as it goes.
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
  KOKKOS_FORCEINLINE_FUNCTION T apply(T const& left, T const& right) const {
    return static_cast<T>(op(left, right));
  }

  template <class T>
  KOKKOS_FORCEINLINE_FUNCTION Numbered<T> operator()(Numbered<T> const& left,
                                                     Numbered<T> const& right) const {
    return {right.heads > 0 ? right.value : apply(left.value, right.value),
            left.heads + right.heads};
  }
};

template <class Op>
inline constexpr bool is_reproducible<JoinNumbered<Op>> = is_reproducible<Op>;

template <class T, class Source, class Heads>
struct NumberedSource {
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
    if ((i + 1 < heads.tags.size && !heads.is_head(i + 1)) || result.heads > out.size)
      return;
    if constexpr (Form::has_init)
      out[result.heads - 1] = join.apply(form.init, result.value);
    else
      out[result.heads - 1] = result.value;
  }
};

template <class Count>
struct StoreHeadCount {
  StoreAt<Count> count;

  template <class T>
  KOKKOS_FUNCTION void operator()(Numbered<T> const& total) const {
    count(total.heads);
  }
};

struct InputScratch {
  static constexpr char const* label = "scansion::scratch::input";
  static constexpr bool drained = false;
};

template <class T>
struct CopyElement {
  Span<T const> from;
  T* to;

  KOKKOS_FUNCTION void operator()(Index i) const { to[i] = from[i]; }
};

// Results land on elements that other threads have yet to read, so a reduction in place reads a
// copy. `copy` keeps that alive.
template <class Exec, class Source, class T>
Source apart_from_output(char const* call, Context<Exec> const& context, Source const& input,
                         Span<T> const& output, [[maybe_unused]] Scratch& copy) {
  if constexpr (std::is_same_v<Source, Span<T const>>) {
    if (input.size > 0 && is_same_array(output, input)) {
      copy = take_scratch<InputScratch>(context, input.size * sizeof(T));
      for_each_index(call, context.exec, input.size, CopyElement<T>{input, copy.as<T>()});
      return {copy.as<T>(), input.size};
    }
  }
  return input;
}

template <class Exec, class Offset, class T, class Op, class Form>
void fill_empty_segments([[maybe_unused]] char const* call, [[maybe_unused]] Exec const& exec,
                         [[maybe_unused]] OffsetHeads<Offset> const& heads,
                         [[maybe_unused]] Span<T> const& out, Op const& /*op*/,
                         [[maybe_unused]] Form const& form) {
  using Fill = FillEmptySegments<Offset, T>;
  if constexpr (Form::has_init)
    for_each_index(call, exec, out.size, Fill{heads.offsets, out, form.init});
  else if constexpr (has_identity<Bare<Op>, T>)
    for_each_index(call, exec, out.size, Fill{heads.offsets, out, identity_of<Bare<Op>, T>()});
}

template <class Exec, class Segments, class In, class Out, class Op, class Form,
          class Count = Index>
void reduce_segments(char const* call, Context<Exec> const& context, Segments const& segments,
                     In const& in, Out const& out, Op const& given_op, Form const& form,
                     [[maybe_unused]] StoreAt<Count> count = {}) {
  require_scan_types<Exec, In, Out, Op>();
  using T = typename Out::value_type;
  auto const& op = fastest_form_of<T>(given_op);
  auto const given = source_of<Exec>(in);
  Index const size = given.size;

  auto results = static_cast<Index>(out.extent(0));
  if constexpr (is_tagged<Segments>)
    results = lesser(size, greater<Index>(results, 1));
  else
    results = segments.count(size);
  auto const output = checked_output(call, "in", given, "out", out, results);
  auto const heads = segments.template checked_heads<Exec>(call, size, output);
  if constexpr (is_tagged<Segments>) {
    if (count.address != nullptr) {
      require_apart(call, "out", output, "count", Placement(count.address));
      require_apart(call, "count", Placement(count.address), segments.name, heads.tags);
      if constexpr (!is_generated<In>)
        require_apart(call, "count", Placement(count.address), "in", given);
    }
  }

  Scratch copy;
  auto const input = apart_from_output(call, context, given, output, copy);
  if constexpr (is_tagged<Segments>) {
    using Heads = std::remove_const_t<decltype(heads)>;
    using Plain = std::decay_t<decltype(op)>;
    JoinNumbered<Plain> const join{op};
    if (size > 0)
      run_scan(call, context,
               scan_problem<Numbered<T>>(
                   size,
                   NumberedSource<T, std::remove_const_t<decltype(input)>, Heads>{input, heads},
                   join, Inclusive{}, NoHeads{},
                   StoreNumberedTails<T, Heads, Plain, Form>{heads, join, form, output},
                   StoreHeadCount<Count>{count}));
    else if (count.address != nullptr)
      report_total(call, context.exec, count, Index{0});
  } else {
    if constexpr (is_offsets<Segments>)
      fill_empty_segments(call, context.exec, heads, output, op, form);
    if (size > 0)
      run_scan(call, context,
               scan_problem<T>(size, input, op, form, heads, StoreTails<T>{{}, output}));
  }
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

template <class Exec, class Segments, class In, class Out, class Count, class Op, class Form>
void reduce_and_count(Context<Exec> const& context, Segments const& segments, In const& in,
                      Out const& out, Count&& count, Op const& op, Form const& form) {
  static_assert(is_tagged<Segments>,
                "Only head flags and keys give a count; that of other segments is known.");
  require_scan_types<Exec, In, Out, Op>();
  char const* const call = "scansion::segmented_reduce_and_count";
  // A call that fences anyway can refuse a short `out` before it writes.
  if constexpr (!is_view_of_rank<std::decay_t<Count>>(0)) {
    Index const size = source_of<Exec>(in).size;
    if (auto const output = writable_span(out); output.size < size) {
      auto const heads = segments.template checked_heads<Exec>(call, size, output);
      using Body = CountHead<std::remove_const_t<decltype(heads)>>;
      Index const needed = reduce_indices<HeadCount>(call, context.exec, size, Body{heads}).heads;
      if (needed > output.size)
        refuse(call, "out has extent ", output.size, ", but there are ", needed, " segments");
    }
  }
  deliver<Index>(call, "count", context, std::forward<Count>(count), [&](auto store_at) {
    reduce_segments(call, context, segments, in, out, op, form, store_at);
  });
}

} // namespace scansion::detail
