// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The heads of a call's segments, with the check that offsets need.

#include <scansion/detail/segments/offset_check.hpp>
#include <scansion/detail/segments/offset_heads.hpp>

namespace scansion::detail {

template <class Offset>
struct CheckedOffsetHeads : OffsetHeads<Offset> {
  OffsetCheck<Offset> check;

  // mark(), which checks the offsets that it reads. Returns what is left to check of `items`.
  template <class SetBits>
  KOKKOS_FUNCTION Range mark_and_check(Range elements, Range cursors, GroupRank group, SetBits set,
                                       Range items) const {
    if (this->is_crowded(elements, cursors)) {
      this->mark_by_search(elements, cursors, group, set);
      return items;
    }
    if (this->mark_in_batches(elements, cursors, group, set))
      check.raise_at_first_fault(cursors);

    // The first and the last offset need more than a look for a fall.
    Range const checked{greater<Index>(cursors.begin, 1), lesser(cursors.end, check.size - 1)};
    if (checked.begin <= items.begin)
      return {greater(items.begin, checked.end), items.end};
    if (items.end <= checked.end)
      return {items.begin, lesser(items.end, checked.begin)};
    return items;
  }
};

// Calls run(heads), whose kernels check them. Flags, keys and uniform lengths cannot be wrong.
template <class Exec, class Heads, class Run>
void with_checked(Label const& /*call*/, Context<Exec> const& /*context*/, Heads const& heads,
                  Index /*elements*/, Run const& run) {
  run(heads);
}

template <class Exec, class Offset, class Run>
void with_checked(Label const& call, Context<Exec> const& context, OffsetHeads<Offset> const& heads,
                  Index elements, Run const& run) {
  with_alarm(call, context, OffsetRule<Offset>{heads.offsets, elements}, [&](auto const& alarm) {
    run(CheckedOffsetHeads<Offset>{heads, {alarm, heads.offsets.size}});
  });
}

// A scan has threads for its elements alone. If offsets far outnumber those, or there is no element
// at all, the check gets a launch of its own. Returns the heads for the scan.
template <class Exec, class Heads>
Heads check_apart_if_crowded([[maybe_unused]] Label const& call, [[maybe_unused]] Exec const& exec,
                             Heads heads, [[maybe_unused]] Index elements) {
  if constexpr (has_check<Heads>) {
    if (Heads::is_crowded(Range{0, elements}, Range{0, heads.check.size})) {
      for_each_index(call / "check_offsets", exec, heads.check.size, heads.check);
      heads.check.size = 0;
    }
  }
  return heads;
}

} // namespace scansion::detail
