// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// One result for each segment. The rules of scan.hpp hold here too.
///
/// The identity of Min and Max is the type's bound in std::numeric_limits, or an infinity. A
/// reduction in place first copies `in` to scratch memory.

#include <scansion/detail/segments/reduce_by_position.hpp>
#include <scansion/detail/segments/reduce_by_tags.hpp>
#include <scansion/scan.hpp>
#include <scansion/segments.hpp>

namespace scansion {

/// Combines the elements of each segment: out(s) = in(h) op ... op in(t), where segment s runs from
/// h to t. An empty segment gets the identity of a built-in or a standard operator, such as 0 under
/// std::plus<>. Where there is none, out(s) keeps its value.
///
/// \param exec      an execution space instance, or a Workspace
/// \param segments  head_flags, keys, offsets or uniform, from segments.hpp
/// \param in        a rank-1 View, or generated(n, f)
/// \param out       a rank-1 View with an element for each segment, which may be `in` itself
/// \param op        any associative functor
///
/// Refuses an `out` that is too short or overlaps an argument in another way, and segments that do
/// not cover `in`.
///
/// \code
/// // starts = {0, 2, 2, 5}
/// // in = {3, 1, 4, 1, 5}
/// scansion::segmented_reduce(exec, scansion::offsets(starts), in, out);
/// // out == {4, 0, 10}
/// \endcode
template <class Exec, class Segments, class In, class Out, class Op = Sum>
void segmented_reduce(Exec const& exec, Segments const& segments, In const& in, Out const& out,
                      Op const& op = {}) {
  detail::reduce_segments("scansion::segmented_reduce", detail::context_of(exec),
                          detail::as_segments(segments), in, out, op, detail::Inclusive{});
}

/// The same, and each segment starts from `init`, which is also the result of an empty one.
template <class Exec, class Segments, class In, class Out, class Op, class Init>
void segmented_reduce(Exec const& exec, Segments const& segments, In const& in, Out const& out,
                      Op const& op, Init const& init) {
  detail::reduce_segments("scansion::segmented_reduce", detail::context_of(exec),
                          detail::as_segments(segments), in, out, op, detail::inclusive_from(init));
}

/// segmented_reduce by flags or keys, which also stores the number of segments in `count`.
///
/// \param count  a host variable, which fences `exec`, or a rank-0 View, which does not
///
/// A View gets the full count even if `out` is too short for it. `out` then holds the first
/// results, so the caller can grow it and call again.
///
/// \code
/// // cell = {7, 7, 2, 2, 2}
/// // in = {3, 1, 4, 1, 5}
/// int count = 0;
/// scansion::segmented_reduce_and_count(exec, scansion::keys(cell), in, out, count);
/// // out == {4, 10}
/// // count == 2
/// \endcode
template <class Exec, class Segments, class In, class Out, class Count, class Op = Sum>
void segmented_reduce_and_count(Exec const& exec, Segments const& segments, In const& in,
                                Out const& out, Count&& count, Op const& op = {}) {
  detail::reduce_and_count(detail::context_of(exec), detail::as_segments(segments), in, out,
                           std::forward<Count>(count), op, detail::Inclusive{});
}

/// The same, and each segment starts from `init`.
template <class Exec, class Segments, class In, class Out, class Count, class Op, class Init>
void segmented_reduce_and_count(Exec const& exec, Segments const& segments, In const& in,
                                Out const& out, Count&& count, Op const& op, Init const& init) {
  detail::reduce_and_count(detail::context_of(exec), detail::as_segments(segments), in, out,
                           std::forward<Count>(count), op, detail::inclusive_from(init));
}

} // namespace scansion
