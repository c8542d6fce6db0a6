// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Kokkos' nested ranges, and the groups of threads that work on them.
//
// A Group is what a back end supplies for the collectives. All its members make the same calls.
// The first `count` of them hold values, and the operator sees no others.
//
//   rank(), size()
//   scan(carry, count, op)               its Folds
//   reduce(value, count, op)
//   next_flagged(flag, value, otherwise) the value of the next higher member whose flag is set
//
// A group for a nested range also has:
//
//   batch                                adjacent items that a member takes at a time
//   tally(n)                             the Folds of a sum of numbers from 0 to `batch`
//   once(body)                           calls body() on the member's behalf

#include <scansion/backends/common/support/index.hpp>

#include <type_traits>

namespace scansion::detail {

enum class Level { None, TeamThread, TeamVector, ThreadVector };

// The types behind Kokkos::TeamThreadRange and its kin have these names from 3.4 to 5.x. On a host,
// a TeamVectorRange is a TeamThreadRange.
template <class Nested>
struct NestedTraits {
  static constexpr Level level = Level::None;
};

template <Level Which, class Member>
struct TraitsAt {
  static constexpr Level level = Which;
  using member_type = Member;
};

template <class I, class Member>
struct NestedTraits<Kokkos::Impl::TeamThreadRangeBoundariesStruct<I, Member>>
    : TraitsAt<Level::TeamThread, Member> {};

template <class I, class Member>
struct NestedTraits<Kokkos::Impl::TeamVectorRangeBoundariesStruct<I, Member>>
    : TraitsAt<Level::TeamVector, Member> {};

template <class I, class Member>
struct NestedTraits<Kokkos::Impl::ThreadVectorRangeBoundariesStruct<I, Member>>
    : TraitsAt<Level::ThreadVector, Member> {};

template <class Nested>
using IfNested = std::enable_if_t<NestedTraits<Nested>::level != Level::None, int>;

// On a host, older versions of Kokkos name the field `thread`.
template <class Nested>
KOKKOS_FORCEINLINE_FUNCTION auto member_of(Nested const& range) -> decltype((range.member)) {
  return range.member;
}

template <class Nested>
KOKKOS_FORCEINLINE_FUNCTION auto member_of(Nested const& range) -> decltype((range.thread)) {
  return range.thread;
}

// On a host, this is one thread's share of a team's range.
template <class Nested>
KOKKOS_FORCEINLINE_FUNCTION Range bounds_of(Nested const& range) {
  return {static_cast<Index>(range.start), static_cast<Index>(range.end)};
}

} // namespace scansion::detail
