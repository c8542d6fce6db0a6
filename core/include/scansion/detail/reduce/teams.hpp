// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A reduction over a TeamPolicy. Kokkos launches the teams, with their scratch and vector lanes.
// Each team joins its threads' values pairwise, and a second kernel joins those of the teams.

#include <scansion/detail/reduce/reduce_functor.hpp>

#include <cstdint>

namespace scansion::detail {

// The threads of a team as a group. As in Kokkos, a thread's value is that of its first vector
// lane.
template <class Member>
struct FirstLanes {
  Member const& member;

  // For a count of at most the team's size.
  template <class Body>
  KOKKOS_FUNCTION void for_each(int count, Body const& body) const {
    if (member.team_rank() < count)
      Kokkos::single(Kokkos::PerThread(member), [&] { body(member.team_rank()); });
    member.team_barrier();
  }
};

template <class F>
using TeamShmemSize = decltype(std::declval<F const&>().team_shmem_size(1));

template <class F>
using ShmemSize = decltype(std::declval<F const&>().shmem_size(1));

template <class Functor, class Member>
struct ReduceTeam {
  using Values = typename Functor::Values;

  // Large values would take the fast scratch from the functor, or not fit.
  static constexpr int level = sizeof(Values) <= 128 ? 0 : 1;

  Functor functor;
  Values* of_teams;

  // In whole packs, so that the functor's own scratch is aligned as it would be alone.
  KOKKOS_FUNCTION static std::size_t scratch_bytes(int team_size) {
    return ceil_div(team_size * sizeof(Values) + alignof(Values), pack_bytes) * pack_bytes;
  }

  // Kokkos adds this to what the policy asks for at level 0.
  std::size_t team_shmem_size(int team_size) const {
    std::size_t const own = level == 0 ? scratch_bytes(team_size) : 0;
    if constexpr (is_valid<TeamShmemSize, decltype(functor.functor)>)
      return own + functor.functor.team_shmem_size(team_size);
    else if constexpr (is_valid<ShmemSize, decltype(functor.functor)>)
      return own + functor.functor.shmem_size(team_size);
    else
      return own;
  }

  KOKKOS_FUNCTION void operator()(Member const& member) const {
    GradualUnderflow<> const exact;
    auto* const raw = static_cast<char*>(
        member.team_scratch(int{level}).get_shmem(scratch_bytes(member.team_size())));
    auto* const of_threads = reinterpret_cast<Values*>(
        raw + (0 - reinterpret_cast<std::uintptr_t>(raw)) % alignof(Values));

    Values own = functor.identity();
    functor.call(own, member);

    FirstLanes<Member> const team{member};
    team.for_each(member.team_size(), [&](int rank) { of_threads[rank] = own; });
    detail::join_pairwise(
        team, [&](Values const& left, Values const& right) { return functor.join(left, right); },
        of_threads, member.team_size());
    team.for_each(1, [&](int /*only*/) { of_teams[member.league_rank()] = of_threads[0]; });
  }

  template <class Tag>
  KOKKOS_FUNCTION void operator()(Tag const& /*tag*/, Member const& member) const {
    (*this)(member);
  }
};

template <class Functor, class... Properties>
void reduce_over(Label const& label, Kokkos::TeamPolicy<Properties...> policy,
                 Functor const& functor, typename Functor::Addresses const& results) {
  using Exec = typename decltype(policy)::execution_space;
  using Member = typename decltype(policy)::member_type;
  using Kernel = ReduceTeam<Functor, Member>;
  using Values = typename Functor::Values;
  Functor::template require_callable<Exec, Member>();

  if constexpr (Kernel::level == 1) {
    std::size_t const per_team = policy.scratch_size(1, 0);
    std::size_t const per_thread = policy.scratch_size(1, 1) - per_team;
    policy.set_scratch_size(1, Kokkos::PerTeam(per_team + Kernel::scratch_bytes(1)),
                            Kokkos::PerThread(per_thread + sizeof(Values)));
  }
  Exec const exec = policy.space();
  Index const teams = policy.league_size();
  Scratch const partials = take_scratch<PartialScratch>(exec, teams * sizeof(Values));
  if (teams > 0)
    Kokkos::parallel_for((label / "reduce_teams").text(), policy, untracked([&] {
                           return Kernel{functor, partials.as<Values>()};
                         }));
  detail::reduce_leaves(label, exec, functor, StoredLeaves<Values>{partials.as<Values>(), teams},
                        results);
}

} // namespace scansion::detail
