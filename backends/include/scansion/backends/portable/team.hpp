// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Teams and vector lanes with nothing but Kokkos' broadcasts and reductions.
//
// Kokkos offers no exchange between two threads short of the caller's scratch memory, and its
// team_scan only adds. So these take time in proportion to the size of the team.

#include <scansion/backends/common/memory/words.hpp>
#include <scansion/backends/common/teams/serial_group.hpp>

#include <cstdint>

namespace scansion::detail::portable {

// A wider value could overrun Kokkos' buffer, and land in the caller's scratch.
using BroadcastWord = std::uint64_t;

struct BroadcastInTurn {
  template <class Member, class T, class Visit>
  KOKKOS_FUNCTION static void show(Member const& member, T const& value, int count,
                                   Visit const& visit) {
    for (int rank = 0; rank < count; ++rank)
      visit(rank, move_words<BroadcastWord>(value, [&](BroadcastWord word) {
              member.team_broadcast(word, rank);
              return word;
            }));
  }
};

template <class Member>
using TeamGroup = SerialGroup<Member, BroadcastInTurn>;

// The lane that gets the first index does all the work, and a sum over the range hands the result
// to the others.
template <class Nested, class Work>
KOKKOS_FUNCTION auto work_in_first_lane(Nested const& range, Work const& work) {
  using I = typename Nested::index_type;
  Range const bounds = bounds_of(range);
  auto result = work(Range{bounds.begin, bounds.begin});
  if (bounds.size() <= 0)
    return result;
  Kokkos::parallel_for(range, [&](I i) {
    if (i == range.start)
      result = work(bounds);
  });
  return move_words<BroadcastWord>(result, [&](BroadcastWord word) {
    BroadcastWord first_lanes = 0;
    Kokkos::parallel_reduce(
        range, [&](I i, BroadcastWord& sum) { sum += i == range.start ? word : 0; }, first_lanes);
    return first_lanes;
  });
}

template <class Nested, class Work>
KOKKOS_FUNCTION auto nested(Nested const& range, Work const& work) {
  if constexpr (NestedTraits<Nested>::level == Level::ThreadVector)
    return work_in_first_lane(range, work);
  else
    return work_as_serial_group<BroadcastInTurn>(range, work);
}

} // namespace scansion::detail::portable
