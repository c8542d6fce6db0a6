// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The kinds of segments that a call takes.

#include <scansion/detail/segments/offset_check.hpp>
#include <scansion/detail/segments/offset_heads.hpp>
#include <scansion/detail/segments/tag_heads.hpp>
#include <scansion/detail/segments/uniform_heads.hpp>

namespace scansion::detail {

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

} // namespace scansion::detail
