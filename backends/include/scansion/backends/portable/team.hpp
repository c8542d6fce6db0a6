// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Teams and vector lanes with nothing but Kokkos' own collectives.
//
// Kokkos offers no exchange between two threads short of the caller's scratch memory, and its
// team_scan only adds. So all else takes time in proportion to the size of the team.

#include <scansion/backends/common/memory/words.hpp>
#include <scansion/backends/common/teams/serial_group.hpp>

#include <cstdint>

namespace scansion::detail::portable {

// A wider value could overrun Kokkos' buffer, and land in the caller's scratch.
using BroadcastWord = std::uint64_t;

// Kokkos does not tell a kernel its vector length. A single lane gets both of two indices. A
// parallel_for would show that too, but ends in a barrier for each thread.
template <class Member>
KOKKOS_FUNCTION bool has_one_lane(Member const& member) {
  int visits = 0;
  int second_visits = 0;
  Kokkos::parallel_reduce(
      Kokkos::ThreadVectorRange(member, 2), [&](int /*i*/, int& sum) { sum += visits++; },
      second_visits);
  return second_visits == 1;
}

struct BroadcastInTurn {
  static constexpr bool can_sum = true;

  // By Kokkos' team_scan, where that works: on a GPU it assumes one lane for each thread. On a host
  // it starts from +0.0, and so loses the sign of a floating zero.
  template <class Member, class T>
  KOKKOS_FUNCTION static bool try_sum(Member const& member, Carry<T, false> const& own, int count,
                                      Folds<Carry<T, false>>& folds) {
    if constexpr (sizeof(T) > sizeof(BroadcastWord) ||
                  (runs_on_host<typename Member::execution_space> && !is_integer<T>)) {
      return false;
    } else {
      if (!can_team_scan(member.team_size()) || !has_one_lane(member))
        return false;
      int const rank = member.team_rank();
      auto const term = rank < count ? own.value : zero<T>();
      if constexpr (is_integer<T>)
        folds.before = {{static_cast<T>(member.team_scan(wrapping(term)))}, rank == 0};
      else
        folds.before = {{member.team_scan(term)}, rank == 0};
      folds.inclusive = rank == 0 ? own : detail::join(Add{}, folds.before.carry, own);
      folds.total = folds.inclusive;
      member.team_broadcast(folds.total.value, greater(count, 1) - 1);
      return true;
    }
  }

  template <class Member, class T, class Visit>
  KOKKOS_FUNCTION static void show(Member const& member, T const& value, int count,
                                   Visit const& visit) {
    SCANSION_DETAIL_UNROLL(1) // more would only take registers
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

// The lanes vote on 64 indices at a time: a sum of single bits gives each lane all the answers.
template <class Nested, class Work>
KOKKOS_FUNCTION auto compact_in_lanes(Nested const& range, Work const& work) {
  using I = typename Work::result_type;
  using Votes = std::uint64_t;
  constexpr int votes_per_word = 64;
  Range const bounds = bounds_of(range);
  I kept_so_far = 0;
  for (Index first = bounds.begin; first < bounds.end; first += votes_per_word) {
    auto const voters =
        on_same_lanes(range, static_cast<int>(lesser<Index>(bounds.end - first, votes_per_word)));
    auto const index = [first](int k) { return static_cast<I>(first + k); };
    Votes kept = 0;
    Kokkos::parallel_reduce(
        voters, [&](int k, Votes& own) { own += Votes{work.keep(index(k)) ? 1U : 0U} << k; }, kept);
    Kokkos::parallel_for(voters, [&](int k) {
      if ((kept >> k & 1U) != 0)
        work.emit(index(k), static_cast<I>(kept_so_far + count_ones(kept & ((Votes{1} << k) - 1))));
    });
    kept_so_far += count_ones(kept);
  }
  return kept_so_far;
}

template <class Nested, class Work>
KOKKOS_FUNCTION auto nested(Nested const& range, Work const& work) {
  if constexpr (NestedTraits<Nested>::level != Level::ThreadVector)
    return work_as_serial_group<BroadcastInTurn>(range, work);
  else if constexpr (std::is_base_of_v<Compacts, Work>)
    return compact_in_lanes(range, work);
  else
    return work_in_first_lane(range, work);
}

} // namespace scansion::detail::portable
