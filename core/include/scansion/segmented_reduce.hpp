// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// One result for each segment.
//
// All that scan.hpp says holds here too. Flags and keys show their number of segments only to the
// kernel, so results beyond the extent of `out` are dropped.

#include <scansion/detail/reduce_by_position.hpp>
#include <scansion/detail/reduce_by_tags.hpp>
#include <scansion/scan.hpp>
#include <scansion/segments.hpp>

namespace scansion {

/// out(s) = the fold of segment s. An empty segment gets the identity of a built-in operator; under
/// any other, its result is left as it was.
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
                          detail::as_segments(segments), in, out, op,
                          detail::starting_from<detail::InclusiveFrom, Out>(init));
}

/// The same for flags and keys, with the number of segments in `count`. A host scalar fences
/// `exec`, and then an `out` that is too short is refused. A rank-0 View does not fence.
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
                           std::forward<Count>(count), op,
                           detail::starting_from<detail::InclusiveFrom, Out>(init));
}

} // namespace scansion
