// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Kokkos' nested ranges, and the groups of threads that work on them.
//
// A Group is what a back end supplies for the collectives. All its members make the same calls.
// The first `count` of them hold values, and the operator sees no others.
//
//   rank(), size()
//   scan(carry, count, op)               its Folds
//   reduce<Receivers>(value, count, op)
//   next_flagged(flag, value, otherwise) the value of the next higher member whose flag is set
//
// A group for a nested range also has:
//
//   batch                                adjacent items that a member takes at a time
//   tally(n)                             the Folds of a sum of numbers from 0 to `batch`
//   once(body)                           calls body() on the member's behalf

#include <scansion/backends/common/memory/span.hpp>

#include <type_traits>

namespace scansion::detail {

// The members that need the result of a reduction.
enum class Receivers { All, First };

// A base for the work of a nested compaction, which has keep(i) and emit(i, position).
struct Compacts {};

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

template <class Nested, class = void>
inline constexpr bool holds_member = false;

template <class Nested>
inline constexpr bool
    holds_member<Nested, std::void_t<decltype(member_of(std::declval<Nested>()))>> = true;

// The ThreadVectorRange from 0 to `count`, on the lanes of another. Where a range keeps no member,
// it reads none either, so any will do.
template <class Nested>
KOKKOS_FORCEINLINE_FUNCTION auto on_same_lanes([[maybe_unused]] Nested const& range, int count) {
  if constexpr (holds_member<Nested>) {
    return Kokkos::ThreadVectorRange(member_of(range), count);
  } else {
    RawArray<typename NestedTraits<Nested>::member_type, 1> unread{};
    return Kokkos::ThreadVectorRange(unread[0], count);
  }
}

// On a host, this is one thread's share of a team's range.
template <class Nested>
KOKKOS_FORCEINLINE_FUNCTION Range bounds_of(Nested const& range) {
  return {static_cast<Index>(range.start), static_cast<Index>(range.end)};
}

} // namespace scansion::detail
