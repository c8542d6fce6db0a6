// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The four ways to say where segments start.

#include <scansion/detail/segments/offset_check.hpp>
#include <scansion/detail/segments/offset_heads.hpp>
#include <scansion/detail/segments/tag_heads.hpp>
#include <scansion/detail/segments/uniform_heads.hpp>

namespace scansion {
namespace detail {

template <class Segments>
inline constexpr bool is_tagged = false;
template <class View, class Rule>
inline constexpr bool is_tagged<SegmentsByTags<View, Rule>> = true;

template <class Segments>
inline constexpr bool is_offsets = false;
template <class View>
inline constexpr bool is_offsets<SegmentsByOffsets<View>> = true;

template <class Segments>
Segments as_segments(Segments const& segments) {
  static_assert(is_tagged<Segments> || is_offsets<Segments> ||
                    std::is_same_v<Segments, UniformSegments>,
                "Describe segments with scansion::head_flags, keys, offsets or uniform.");
  return segments;
}

} // namespace detail

/// A segment starts at each element whose flag is not zero, and at element 0.
template <class View>
detail::SegmentsByTags<View, detail::NonzeroFlag> head_flags(View const& flags) {
  static_assert(detail::is_view_of_rank<View>(1) && std::is_arithmetic_v<typename View::value_type>,
                "Head flags must be a rank-1 Kokkos::View of an arithmetic type.");
  return {"head_flags", flags, {}};
}

/// A segment starts at element 0, and at each i for which equal(view(i - 1), view(i)) is false.
template <class View, class Equal = detail::Equal>
detail::SegmentsByTags<View, detail::NewKey<std::decay_t<Equal>>> keys(View const& view,
                                                                       Equal const& equal = {}) {
  static_assert(detail::is_view_of_rank<View>(1), "Keys must be a rank-1 Kokkos::View.");
  using Key = typename View::const_value_type;
  static_assert(std::is_invocable_r_v<bool, Equal const&, Key&, Key&>,
                "The equality of keys must be callable, as const, with two keys.");
  return {"keys", view, {equal}};
}

/// Segment s is [starts(s), starts(s + 1)). The offsets rise from 0 to the number of elements, and
/// may repeat. Every call refuses offsets that do otherwise.
template <class View>
detail::SegmentsByOffsets<View> offsets(View const& starts) {
  static_assert(detail::is_integer_view<View>(1),
                "Offsets must be a rank-1 Kokkos::View of integers.");
  return {starts};
}

/// Segments of `length` elements; the last may be short. Throws unless the length is positive.
inline detail::UniformSegments uniform(std::int64_t length) {
  if (length <= 0)
    detail::refuse("scansion::uniform", "the length is ", length, ", but must be positive");
  return {length};
}

/// Throws std::invalid_argument, naming the first bad one, unless `starts` are the offsets of
/// segments over `size` elements. Fences `exec`, and so throws where a scan on a device would
/// abort.
template <class Exec, class View>
void validate_offsets(Exec const& exec, View const& starts, std::int64_t size) {
  char const* const call = "scansion::validate_offsets";
  auto const all = detail::const_span(offsets(starts).offsets);
  detail::require_access<Exec, View>();
  if (all.size == 0 && size != 0)
    detail::refuse(call, "offsets has extent 0, but there are ", size, " elements");
  detail::OffsetRule<typename View::non_const_value_type> const rule{all, size};
  auto const bad = detail::reduce_indices<detail::FirstIndex>(call, exec, all.size, rule);
  if (bad.found())
    detail::refuse_for(call, rule, bad.index, detail::fetch(call, exec, &all[bad.index]));
}

} // namespace scansion
