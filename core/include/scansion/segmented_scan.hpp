// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Scans that start again at each segment.
//
// All that scan.hpp says holds here too. `init` enters once for each segment. Work is split by
// elements, so the time hardly depends on the lengths of the segments.

#include <scansion/scan.hpp>
#include <scansion/segments.hpp>

namespace scansion {

/// out(i) = in(h) op ... op in(i), where h is the start of the segment of i.
template <class Exec, class Segments, class In, class Out, class Op = Sum>
void segmented_inclusive_scan(Exec const& exec, Segments const& segments, In const& in,
                              Out const& out, Op const& op = {}) {
  detail::scan_views("scansion::segmented_inclusive_scan", detail::context_of(exec),
                     detail::as_segments(segments), in, out, op, detail::Inclusive{});
}

/// out(i) = init op in(h) op ... op in(i).
template <class Exec, class Segments, class In, class Out, class Op, class Init>
void segmented_inclusive_scan(Exec const& exec, Segments const& segments, In const& in,
                              Out const& out, Op const& op, Init const& init) {
  detail::scan_views("scansion::segmented_inclusive_scan", detail::context_of(exec),
                     detail::as_segments(segments), in, out, op, detail::inclusive_from(init));
}

/// out(h) = init, and out(i) = init op in(h) op ... op in(i - 1).
template <class Exec, class Segments, class In, class Out, class Init, class Op = Sum>
void segmented_exclusive_scan(Exec const& exec, Segments const& segments, In const& in,
                              Out const& out, Init const& init, Op const& op = {}) {
  detail::scan_views("scansion::segmented_exclusive_scan", detail::context_of(exec),
                     detail::as_segments(segments), in, out, op, detail::exclusive_from(init));
}

} // namespace scansion
