// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Scans and reductions over the threads of a Kokkos team.

#include <scansion/backends/select.hpp>
#include <scansion/collectives.hpp>

namespace scansion {

/// Scans and reductions over the threads of a Kokkos team, of any size and on any back end. The
/// calls are those of Collectives.
///
/// All threads make each call, and a thread's vector lanes pass the same values. Calls may follow
/// each other with no barrier between, are no barrier themselves, and leave the team's scratch
/// memory alone.
///
/// On CUDA a value may have up to 512 bytes. A kernel takes static shared memory for 33 values of
/// each type: once for plain sums, once for other operators and once for segments. A reduction of
/// numbers under a built-in operator takes up to 2 kB instead.
///
/// On the portable back end, a sum of numbers in a team with one vector lane uses Kokkos'
/// team_scan. Any other call takes one broadcast for each member, since Kokkos offers no other
/// exchange.
///
/// \verbatim
/// scansion::Team const team(member);
/// auto const [first, total] = team.exclusive_scan(count);
/// \endverbatim
///
/// With the counts 3, 1, 4 and 1, `first` is 0, 3, 4 and 8, and `total` is 9 in all four threads.
template <class Member>
class Team final : public Collectives<detail::TeamGroup<Member>> {
public:
  /// Only the first `count` values take part. With none, totals are arbitrary.
  KOKKOS_FORCEINLINE_FUNCTION explicit Team(Member const& member,
                                            std::int64_t count = detail::all_values)
      : Collectives<detail::TeamGroup<Member>>(detail::TeamGroup<Member>{member}, count),
        member_(member) {}

  /// Takes consecutive slots for each thread from a counter that teams share, with one atomic for
  /// the team. Returns the thread's first slot, and the number that the team took.
  ///
  /// \param counter  the number of slots taken so far, an integer
  /// \param slots    how many this thread wants
  ///
  /// With *counter = 10 and the slots 2, 0 and 3, threads get 10, 12 and 12, and *counter is 15.
  template <class Counter, class Slots>
  KOKKOS_FUNCTION Scanned<Counter> reserve(Counter* counter, Slots slots) const {
    static_assert(detail::is_integer<Counter>, "A counter of slots must be an integer.");
    auto const wanted = static_cast<Counter>(this->has_value() ? slots : Slots{});
    Scanned<Counter> const in_team = Team(member_).exclusive_scan(wanted);
    Counter first = 0;
    Kokkos::single(
        Kokkos::PerTeam(member_),
        [&](Counter& taken) { taken = Kokkos::atomic_fetch_add(counter, in_team.total); }, first);
    return {static_cast<Counter>(first + in_team.value), in_team.total};
  }

private:
  Member const& member_;
};

} // namespace scansion
