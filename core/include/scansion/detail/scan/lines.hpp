// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A View of rank 2 or 3 as the lines along one of its axes.

#include <scansion/detail/scan/scan_views.hpp>
#include <scansion/detail/segments/uniform_heads.hpp>

#include <array>

namespace scansion::detail {

// Extents or strides: along a line, from line to line, and from one row of lines to the next.
struct Dimensions {
  Index along;
  Index inner;
  Index outer;
};

// As a source and as a sink, the lines laid end to end.
template <class T>
struct Lines {
  T* data;
  Dimensions extents;
  Dimensions strides;

  KOKKOS_FORCEINLINE_FUNCTION T& at(Index along, Index inner, Index outer) const {
    return data[along * strides.along + inner * strides.inner + outer * strides.outer];
  }
  KOKKOS_FORCEINLINE_FUNCTION T& operator[](Index i) const {
    Index const line = i / extents.along;
    return at(i % extents.along, line % extents.inner, line / extents.inner);
  }
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, T const& result) const {
    (*this)[i] = result;
  }

  Index count() const { return extents.inner * extents.outer; }
  Index size() const { return extents.along * count(); }

  // Whether each line starts where the last ended, so that all are one Span.
  bool is_flat() const {
    Index const line = extents.along * strides.along;
    return (extents.inner == 1 || strides.inner == line) &&
           (extents.outer == 1 || strides.outer == line * extents.inner);
  }
  Span<T> flat() const { return {data, size(), strides.along}; }

  Placement placement() const {
    Placement where(data);
    where.set_axis(0, extents.along, strides.along);
    where.set_axis(1, extents.inner, strides.inner);
    where.set_axis(2, extents.outer, strides.outer);
    return where;
  }
};

// With enough lines there is nothing to hand on between threads. A work item scans `width` adjacent
// lines in step, so that it follows memory when the lines run across it.
template <class Exec, class In, class T, class Op, class Form>
struct ScanLineBundle {
  static constexpr int max_width = greater<int>(1, TuningFor<Exec>::line_bundle_bytes / sizeof(T));
  static constexpr int depth = greater<int>(1, TuningFor<Exec>::line_bytes_in_flight / sizeof(T));

  // For its operator, form, source and sink.
  ScanProblem<T, Lines<In>, Op, Form, UniformHeads, Lines<T>, IgnoreTotal> problem;
  Index width;

  KOKKOS_FUNCTION Index bundles_per_row() const {
    return ceil_div(problem.sink.extents.inner, width);
  }

  KOKKOS_FUNCTION void operator()(Index bundle) const {
    Lines<In> const in = problem.source;
    Lines<T> const out = problem.sink;
    Index const outer = bundle / bundles_per_row();
    Range const lines = piece(bundle % bundles_per_row(), width, out.extents.inner);
    int const count = max_width == 1 ? 1 : static_cast<int>(lines.size());
    RawArray<T, max_width> running{};
    for (Index first = 0; first < out.extents.along; first += depth) {
      for (int w = 0; w < count; ++w) {
        RawArray<T, depth> loaded;
        for (int d = 0; d < depth; ++d) {
          In& element = in.at(lesser(first + d, out.extents.along - 1), lines.begin + w, outer);
          loaded[d] = static_cast<T>(element); // NOLINT(bugprone-signed-char-misuse)
        }
        for (int d = 0; d < depth; ++d)
          if (first + d < out.extents.along)
            out.at(first + d, lines.begin + w, outer) =
                problem.advance(running[w], loaded[d], first + d == 0);
      }
    }
  }
};

template <class Exec, class In, class T, class Op, class Form>
void scan_lines(Label const& call, Context<Exec> const& context, Lines<In> const& in,
                Lines<T> const& out, Op const& op, Form const& form) {
  UniformHeads const heads{out.extents.along, out.size()};
  if (in.is_flat() && out.is_flat())
    return run_scan(call, context,
                    scan_problem<T>(out.size(), in.flat(), op, form, heads, out.flat()));

  auto const problem = scan_problem<T>(out.size(), in, op, form, heads, out);
  if constexpr (!is_reproducible<Op>) {
    using Bundle = ScanLineBundle<Exec, In, T, std::decay_t<Op>, Form>;
    bool const across_memory = out.strides.inner < out.strides.along;
    Bundle const bundle{problem, across_memory ? Bundle::max_width : 1};
    Index const bundles = bundle.bundles_per_row() * out.extents.outer;
    if (TuningFor<Exec>::prefers_line_bundles(bundles, across_memory,
                                              available_threads(context.exec)))
      return for_each_index(call / "scan_lines", context.exec, bundles, bundle);
  }
  run_scan(call, context, problem);
}

// With an axis known only at run time, GCC warns about the bounds of Kokkos' own array.
template <class View>
std::array<Index, 3> extents_of(View const& view) {
  auto const at = [](auto extent) { return static_cast<Index>(extent); };
  return {at(view.extent(0)), at(view.extent(1)), View::rank == 3 ? at(view.extent(2)) : 1};
}

template <class Exec, class In, class Out, class Op, class Start>
void scan_axis(Label const& call, Context<Exec> const& context, int axis, In const& in,
               Out const& out, Op const& op, Start const& start) {
  static_assert((is_view_of_rank<In>(2) && is_view_of_rank<Out>(2)) ||
                    (is_view_of_rank<In>(3) && is_view_of_rank<Out>(3)),
                "A scan along an axis takes two Views of rank 2, or two of rank 3.");
  require_access<Exec, In>();
  require_scan_values<Exec, In, Out, Op>();
  using T = typename Out::value_type;
  auto const form = checked_form<T, Op>(call, start);
  constexpr int rank = static_cast<int>(In::rank);
  if (axis < 0 || axis >= rank)
    refuse(call, "the axis is ", axis, ", but the Views have rank ", rank);

  std::array<Index, 3> const extents = extents_of(in);
  std::array<Index, 3> const room = extents_of(out);
  std::array<Index, 3> in_strides{};
  std::array<Index, 3> out_strides{};
  for (std::size_t k = 0; k < std::size_t{rank}; ++k) {
    if (room[k] < extents[k])
      refuse(call, "out has extent ", room[k], " on axis ", k, ", but in has ", extents[k]);
    in_strides[k] = extents[k] > 1 ? static_cast<Index>(in.stride(k)) : 0;
    out_strides[k] = extents[k] > 1 ? static_cast<Index>(out.stride(k)) : 0;
  }
  if (in.size() == 0)
    return;

  // Lines follow the output's memory, unless the grouping must not depend on its layout.
  int outer = axis == 0 ? 1 : 0;
  int inner = 3 - axis - outer;
  if (extents[inner] == 1 ||
      (!is_reproducible<Op> && extents[outer] > 1 && out_strides[outer] < out_strides[inner]))
    std::swap(inner, outer);
  auto const ordered = [&](auto const& x) { return Dimensions{x[axis], x[inner], x[outer]}; };
  Lines<typename In::const_value_type> const input{in.data(), ordered(extents),
                                                   ordered(in_strides)};
  Lines<T> const output{out.data(), ordered(extents), ordered(out_strides)};

  for (int k = 0; k < rank; ++k)
    if (extents[k] > 1 && out_strides[k] == 0)
      refuse(call, "out has stride 0 on axis ", k, ", so its elements overlap each other");
  bool const in_place = std::is_same_v<typename In::non_const_value_type, T> &&
                        static_cast<void const*>(in.data()) == out.data() &&
                        in_strides == out_strides;
  if (!in_place)
    require_apart(call, "out", output.placement(), "in", input.placement());
  scan_lines(call, context, input, output, fastest_form_of<T>(op), form);
}

} // namespace scansion::detail
