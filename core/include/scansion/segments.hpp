// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// The four ways to say where segments start. Each of these cuts five elements into 2, 2 and 1:
///
/// \code
/// // in = {3, 1, 4, 1, 5}
/// // flags = {1, 0, 1, 0, 1}
/// // cell = {7, 7, 2, 2, 7}
/// // starts = {0, 2, 4, 5}
/// scansion::segmented_inclusive_scan(exec, scansion::head_flags(flags), in, by_flags);
/// // by_flags == {3, 4, 4, 5, 5}
/// scansion::segmented_inclusive_scan(exec, scansion::keys(cell), in, by_keys);
/// // by_keys == {3, 4, 4, 5, 5}
/// scansion::segmented_inclusive_scan(exec, scansion::offsets(starts), in, by_offsets);
/// // by_offsets == {3, 4, 4, 5, 5}
/// scansion::segmented_inclusive_scan(exec, scansion::uniform(2), in, by_length);
/// // by_length == {3, 4, 4, 5, 5}
/// \endcode

#include <scansion/detail/segments/kinds.hpp>
#include <scansion/operators.hpp>

namespace scansion {

/// A segment starts at each element whose flag is not zero, and at element 0.
///
/// \param flags  a rank-1 View of numbers or bool; a call refuses fewer flags than elements
template <class View>
detail::SegmentsByTags<View, detail::NonzeroFlag> head_flags(View const& flags) {
  static_assert(detail::is_view_of_rank<View>(1) && std::is_arithmetic_v<typename View::value_type>,
                "Head flags must be a rank-1 Kokkos::View of an arithmetic type.");
  return {"head_flags", flags, {}};
}

/// A segment is a run of equal keys. One starts at element 0, and at each i for which
/// equal(view(i - 1), view(i)) is false.
///
/// \param view   a rank-1 View of keys; a call refuses fewer keys than elements
/// \param equal  compares two adjacent keys, by == unless given
template <class View, class Equal = detail::Equal>
detail::SegmentsByTags<View, detail::NewKey<std::decay_t<Equal>>> keys(View const& view,
                                                                       Equal const& equal = {}) {
  static_assert(detail::is_view_of_rank<View>(1), "Keys must be a rank-1 Kokkos::View.");
  using Key = typename View::const_value_type;
  static_assert(std::is_invocable_r_v<bool, Equal const&, Key&, Key&>,
                "The equality of keys must be callable, as const, with two keys.");
  return {"keys", view, {equal}};
}

/// Segment s holds the elements from starts(s) up to, but not including, starts(s + 1).
///
/// \param starts  a rank-1 View of integers, one more than there are segments
///
/// They must rise from 0 to the number of elements, and repeat where a segment is empty. Every call
/// refuses offsets that do otherwise.
template <class View>
detail::SegmentsByOffsets<View> offsets(View const& starts) {
  static_assert(detail::is_integer_view<View>(1),
                "Offsets must be a rank-1 Kokkos::View of integers.");
  return {starts};
}

/// Segments of `length` elements; the last may be short. Refuses a length that is not positive.
inline detail::UniformSegments uniform(std::int64_t length) {
  if (length <= 0)
    detail::refuse("scansion::uniform", "the length is ", length, ", but must be positive");
  return {length};
}

/// Checks offsets ahead of a scan. It fences `exec`, and so throws where a scan on a device would
/// abort.
///
/// \param starts  as for offsets()
/// \param size    the number of elements
///
/// Throws std::invalid_argument that names the first bad offset. For {0, 4, 2, 6} and 6 elements:
///
/// \verbatim
/// scansion::validate_offsets: offsets(2) is 2, but offsets must rise from 0 to 6
/// \endverbatim
template <class Exec, class View>
void validate_offsets(Exec const& exec, View const& starts, std::int64_t size) {
  detail::require_access<Exec, View>();
  detail::require_valid_offsets("scansion::validate_offsets", exec,
                                detail::const_span(offsets(starts).offsets), size);
}

} // namespace scansion
