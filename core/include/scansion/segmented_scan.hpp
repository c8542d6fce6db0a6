// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Scans that start again at each segment. The rules of scan.hpp hold here too. Work is split by
/// elements, so the time hardly depends on the lengths of the segments.

#include <scansion/scan.hpp>
#include <scansion/segments.hpp>

namespace scansion {

/// An inclusive scan of each segment: out(i) = in(h) op ... op in(i), where the segment of i starts
/// at h.
///
/// \param exec      an execution space instance, or a Workspace
/// \param segments  head_flags, keys, offsets or uniform, from segments.hpp
/// \param in        a rank-1 View, or generated(n, f)
/// \param out       a rank-1 View at least as long as `in`, which may be `in` itself
/// \param op        any associative functor
///
/// Refuses what inclusive_scan does, segments that do not cover `in`, and an `out` that overlaps
/// their View.
///
/// \code
/// // starts = {0, 2, 2, 5}
/// // in = {3, 1, 4, 1, 5}
/// scansion::segmented_inclusive_scan(exec, scansion::offsets(starts), in, out);
/// // out == {3, 4, 4, 5, 10}
/// \endcode
template <class Exec, class Segments, class In, class Out, class Op = Sum>
void segmented_inclusive_scan(Exec const& exec, Segments const& segments, In const& in,
                              Out const& out, Op const& op = {}) {
  detail::scan_views("scansion::segmented_inclusive_scan", detail::context_of(exec),
                     detail::as_segments(segments), in, out, op, detail::Inclusive{});
}

/// The same, and each segment starts from `init`: out(i) = init op in(h) op ... op in(i).
template <class Exec, class Segments, class In, class Out, class Op, class Init>
void segmented_inclusive_scan(Exec const& exec, Segments const& segments, In const& in,
                              Out const& out, Op const& op, Init const& init) {
  detail::scan_views("scansion::segmented_inclusive_scan", detail::context_of(exec),
                     detail::as_segments(segments), in, out, op, detail::inclusive_from(init));
}

/// An exclusive scan of each segment: out(h) = init, and
/// out(i) = init op in(h) op ... op in(i - 1).
///
/// \code
/// // flags = {1, 0, 1, 0, 0}
/// // in = {3, 1, 4, 1, 5}
/// scansion::segmented_exclusive_scan(exec, scansion::head_flags(flags), in, out, 0);
/// // out == {0, 3, 0, 4, 5}
/// \endcode
template <class Exec, class Segments, class In, class Out, class Init, class Op = Sum>
void segmented_exclusive_scan(Exec const& exec, Segments const& segments, In const& in,
                              Out const& out, Init const& init, Op const& op = {}) {
  detail::scan_views("scansion::segmented_exclusive_scan", detail::context_of(exec),
                     detail::as_segments(segments), in, out, op, detail::exclusive_from(init));
}

} // namespace scansion
