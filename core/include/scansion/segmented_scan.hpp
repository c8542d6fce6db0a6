// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Scans that start again at each segment.
//
// All that scan.hpp says holds here too. `init` enters once for each segment. Work is split by
// elements, so the time hardly depends on the lengths of the segments.

#include <scansion/detail/flag_heads.hpp>
#include <scansion/detail/offset_heads.hpp>
#include <scansion/detail/scan_views.hpp>

namespace scansion {
namespace detail {

template <class Segments>
inline constexpr bool is_segments = false;
template <class View>
inline constexpr bool is_segments<SegmentsByFlags<View>> = true;
template <class View>
inline constexpr bool is_segments<SegmentsByOffsets<View>> = true;

template <class Segments>
Segments as_segments(Segments const& segments) {
  static_assert(is_segments<Segments>,
                "Describe segments with scansion::head_flags(view) or scansion::offsets(view).");
  return segments;
}

} // namespace detail

/// A segment starts at each element whose flag is not zero, and at element 0.
template <class View>
detail::SegmentsByFlags<View> head_flags(View const& flags) {
  static_assert(detail::is_view_of_rank<View>(1) && std::is_arithmetic_v<typename View::value_type>,
                "Head flags must be a rank-1 Kokkos::View of an arithmetic type.");
  return {flags};
}

/// Segment s is [starts(s), starts(s + 1)). The offsets rise from 0 to the number of elements, and
/// may repeat. Scans do not check that; validate_offsets does.
template <class View>
detail::SegmentsByOffsets<View> offsets(View const& starts) {
  static_assert(detail::is_integer_view<View>(1),
                "Offsets must be a rank-1 Kokkos::View of integers.");
  return {starts};
}

/// Throws std::invalid_argument, naming the first bad one, unless `starts` are the offsets of
/// segments over `size` elements. Fences `exec`.
template <class Exec, class View>
void validate_offsets(Exec const& exec, View const& starts, std::size_t size) {
  char const* const call = "scansion::validate_offsets";
  auto const all = detail::const_span(offsets(starts).offsets);
  detail::require_access<Exec, View>();
  if (all.size == 0 && size > 0)
    detail::refuse(call, "offsets has extent 0, but there are ", size, " elements");
  auto const bad = detail::first_bad_offset(call, exec, all, static_cast<detail::Index>(size));
  if (bad.found())
    detail::refuse(call, "offsets(", bad.index, ") is ",
                   +detail::fetch(call, exec, &all[bad.index]),
                   ", but offsets must rise from 0 to ", size);
}

/// out(i) = in(h) op ... op in(i), where h is the start of the segment of i.
template <class Exec, class Segments, class In, class Out, class Op = Sum>
void segmented_inclusive_scan(Exec const& exec, Segments const& segments, In const& in,
                              Out const& out, Op const& op = {}) {
  detail::scan_views("scansion::segmented_inclusive_scan", exec, detail::as_segments(segments), in,
                     out, op, detail::Inclusive{});
}

/// out(i) = init op in(h) op ... op in(i).
template <class Exec, class Segments, class In, class Out, class Op, class Init>
void segmented_inclusive_scan(Exec const& exec, Segments const& segments, In const& in,
                              Out const& out, Op const& op, Init const& init) {
  detail::scan_views("scansion::segmented_inclusive_scan", exec, detail::as_segments(segments), in,
                     out, op, detail::starting_from<detail::InclusiveFrom, Out>(init));
}

/// out(h) = init, and out(i) = init op in(h) op ... op in(i - 1).
template <class Exec, class Segments, class In, class Out, class Init, class Op = Sum>
void segmented_exclusive_scan(Exec const& exec, Segments const& segments, In const& in,
                              Out const& out, Init const& init, Op const& op = {}) {
  detail::scan_views("scansion::segmented_exclusive_scan", exec, detail::as_segments(segments), in,
                     out, op, detail::starting_from<detail::ExclusiveFrom, Out>(init));
}

} // namespace scansion
