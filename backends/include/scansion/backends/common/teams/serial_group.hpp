// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A Group in which every member folds all members' values for itself, from left to right.

#include <scansion/backends/common/kokkos/loops.hpp>
#include <scansion/backends/common/scan/carry.hpp>
#include <scansion/backends/common/support/operator_traits.hpp>
#include <scansion/backends/common/teams/nested_range.hpp>

namespace scansion::detail {

// Exchange::show(member, value, count, visit) calls visit(rank, that member's value) on every
// member, for each rank below `count` in turn. An Exchange that `can_sum` has a faster way for
// some sums of numbers. With PerLane, a member's vector lanes share its work.
template <class Member, class Exchange, bool PerLane = false>
struct SerialGroup {
  static constexpr int batch =
      runs_on_host<typename Member::execution_space> ? tuning::host_team_batch : 1;

  Member const& member;

  KOKKOS_FUNCTION int rank() const { return member.team_rank(); }
  KOKKOS_FUNCTION int size() const { return member.team_size(); }

  template <class C, class Op>
  KOKKOS_FUNCTION Folds<C> scan(C const& own, int count, Op const& op) const {
    Folds<C> folds{{}, own, own};
    if (!PerLane && size() == 1)
      return folds;
    if constexpr (Exchange::can_sum && is_sum_of_numbers<C, Op>) {
      if (Exchange::try_sum(member, own, count, folds))
        return folds;
    }
    Prefix<C> so_far;
    Exchange::show(member, own, count, [&](int other, C const& carry) {
      if (other == rank())
        folds.before = so_far;
      so_far.append(op, carry);
      if (other == rank())
        folds.inclusive = so_far.carry;
    });
    folds.total = so_far.carry;
    return folds;
  }

  template <Receivers, class T, class Op>
  KOKKOS_FUNCTION T reduce(T const& value, int count, Op const& op) const {
    return scan(Carry<T, false>{value}, count, op).total.value;
  }

  template <class T>
  KOKKOS_FUNCTION T next_flagged(bool flag, T const& value, T result) const {
    bool found = false;
    Exchange::show(member, Carry<T, true>{value, flag}, size(),
                   [&](int other, Carry<T, true> const& offer) {
                     if (other > rank() && offer.restarts && !found) {
                       result = offer.value;
                       found = true;
                     }
                   });
    return result;
  }

  KOKKOS_FUNCTION Folds<Carry<int, false>> tally(int number) const {
    return scan(Carry<int, false>{number}, size(), Add{});
  }

  // The first lane is the one whose values the others are shown.
  template <class Body>
  KOKKOS_FUNCTION void once(Body const& body) const {
    if constexpr (PerLane)
      Kokkos::single(Kokkos::PerThread(member), body);
    else
      body();
  }
};

// Calls work(range) on a host team of one, and work(group, range) on any other.
template <class Exchange, class Nested, class Work>
KOKKOS_FUNCTION auto work_as_serial_group(Nested const& nested, Work const& work) {
  using Traits = NestedTraits<Nested>;
  constexpr bool per_lane = Traits::level == Level::TeamVector;
  auto const& member = member_of(nested);
  Range range = bounds_of(nested);
  // The vector lanes of a device need the barriers even then.
  if (runs_on_host<typename Traits::member_type::execution_space> && !per_lane &&
      member.team_size() == 1)
    return work(range);
  member.team_broadcast(range.begin, 0);
  member.team_broadcast(range.end, member.team_size() - 1);
  auto const result =
      work(SerialGroup<typename Traits::member_type, Exchange, per_lane>{member}, range);
  member.team_barrier();
  return result;
}

} // namespace scansion::detail
