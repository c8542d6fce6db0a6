// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Host teams. Their members read each other's values where they lie, on the threads' stacks.

#include <scansion/backends/common/teams/serial_group.hpp>

#include <cstdint>

namespace scansion::detail::host {

struct ShareAddresses {
  static constexpr int max_team_size = 64; // Kokkos' own limit
  static constexpr bool can_sum = false;

  template <class Member, class T, class Visit>
  KOKKOS_FUNCTION static void show(Member const& member, T const& value, int count,
                                   Visit const& visit) {
    if (member.team_size() > max_team_size)
      Kokkos::abort("scansion: a host team has at most 64 threads");
    T const* own_table[max_team_size];
    auto address = reinterpret_cast<std::uintptr_t>(own_table);
    member.team_broadcast(address, 0);
    auto* const table = reinterpret_cast<T const**>(address); // NOLINT(performance-no-int-to-ptr)
    table[member.team_rank()] = &value;
    member.team_barrier();
    for (int rank = 0; rank < count; ++rank)
      visit(rank, *table[rank]);
    member.team_barrier(); // the table and the values may now go
  }
};

template <class Member>
using TeamGroup = SerialGroup<Member, ShareAddresses>;

template <class Nested, class Work>
KOKKOS_FUNCTION auto nested(Nested const& range, Work const& work) {
  if constexpr (NestedTraits<Nested>::level == Level::ThreadVector)
    return work(bounds_of(range));
  else
    return work_as_serial_group<ShareAddresses>(range, work);
}

} // namespace scansion::detail::host
