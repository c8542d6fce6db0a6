// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// One result for each segment.
//
// All that scan.hpp says holds here too. An `out` with fewer elements than there are segments is
// refused.

#include <scansion/detail/segments/reduce_by_position.hpp>
#include <scansion/detail/segments/reduce_by_tags.hpp>
#include <scansion/scan.hpp>
#include <scansion/segments.hpp>

namespace scansion {

/// out(s) = the fold of segment s. An empty segment gets the identity of a built-in or a
/// standard operator, such as 0 under std::plus<>. Where there is none, out(s) keeps its value.
template <class Exec, class Segments, class In, class Out, class Op = Sum>
void segmented_reduce(Exec const& exec, Segments const& segments, In const& in, Out const& out,
                      Op const& op = {}) {
  detail::reduce_segments("scansion::segmented_reduce", detail::context_of(exec),
                          detail::as_segments(segments), in, out, op, detail::Inclusive{});
}

/// out(s) = init op the fold of segment s, and init for an empty one.
template <class Exec, class Segments, class In, class Out, class Op, class Init>
void segmented_reduce(Exec const& exec, Segments const& segments, In const& in, Out const& out,
                      Op const& op, Init const& init) {
  detail::reduce_segments("scansion::segmented_reduce", detail::context_of(exec),
                          detail::as_segments(segments), in, out, op, detail::inclusive_from(init));
}

/// The same for flags and keys, with the number of segments in `count`. A host scalar fences
/// `exec`. A rank-0 View does not, and gets the full count even if `out` is too short for it. `out`
/// then holds the first results, so the caller can grow it and call again.
template <class Exec, class Segments, class In, class Out, class Count, class Op = Sum>
void segmented_reduce_and_count(Exec const& exec, Segments const& segments, In const& in,
                                Out const& out, Count&& count, Op const& op = {}) {
  detail::reduce_and_count(detail::context_of(exec), detail::as_segments(segments), in, out,
                           std::forward<Count>(count), op, detail::Inclusive{});
}

template <class Exec, class Segments, class In, class Out, class Count, class Op, class Init>
void segmented_reduce_and_count(Exec const& exec, Segments const& segments, In const& in,
                                Out const& out, Count&& count, Op const& op, Init const& init) {
  detail::reduce_and_count(detail::context_of(exec), detail::as_segments(segments), in, out,
                           std::forward<Count>(count), op, detail::inclusive_from(init));
}

} // namespace scansion
