// SPDX-License-Identifier: BSD-3-Clause
// scansion::parallel_reduce over an MDRangePolicy and a TeamPolicy.

#include "reduce/oracle.hpp"

#include <scansion/parallel_reduce.hpp>

namespace scansion::test {

SCANSION_SUITE(ReducePolicies);

// The box from (-2, 3, 0) to (9, 20, 31), stored with the last index fastest.
struct AddBox {
  static constexpr int size = 11 * 17 * 31;

  double const* terms;

  KOKKOS_FUNCTION static int place(int i, int j, int k) { return ((i + 2) * 17 + j - 3) * 31 + k; }

  KOKKOS_FUNCTION void operator()(int i, int j, int k, double& sum) const {
    sum += terms[place(i, j, k)];
  }
};

TYPED_TEST(ReducePolicies, ABoxIsAddedInItsOrderWhateverItsTiles) {
  auto const values = rounding_values<double>(AddBox::size);
  auto const terms = upload<TypeParam>(values);
  auto const sum_over = [&](auto const& policy) {
    double sum = -1;
    scansion::parallel_reduce(policy, AddBox{terms.data()}, sum);
    return sum;
  };
  using Policy = Kokkos::MDRangePolicy<TypeParam, Kokkos::Rank<3>, Kokkos::IndexType<int>>;
  EXPECT_EQ(sum_over(Policy({-2, 3, 0}, {9, 20, 31})), pairwise(values));
  EXPECT_EQ(sum_over(Policy({-2, 3, 0}, {9, 20, 31}, {3, 2, 5})), pairwise(values));
  EXPECT_EQ(sum_over(Policy({-2, 3, 0}, {9, 3, 31}, {1, 1, 1})), 0);

  std::vector<double> first_index_fastest;
  for (int k = 0; k < 31; ++k)
    for (int j = 3; j < 20; ++j)
      for (int i = -2; i < 9; ++i)
        first_index_fastest.push_back(values[AddBox::place(i, j, k)]);
  using Left = Kokkos::Rank<3, Kokkos::Iterate::Left, Kokkos::Iterate::Left>;
  EXPECT_EQ(sum_over(Kokkos::MDRangePolicy<TypeParam, Left, Kokkos::IndexType<int>>({-2, 3, 0},
                                                                                    {9, 20, 31})),
            pairwise(first_index_fastest));
}

template <int Count>
struct SameParts {
  double parts[Count] = {};

  KOKKOS_FUNCTION void operator+=(SameParts const& other) {
    for (int k = 0; k < Count; ++k)
      parts[k] += other.parts[k];
  }
};

// Each thread adds its neighbor's term, which it finds in scratch of both levels.
struct AddThroughScratch {
  struct Tag {};

  double const* terms;

  template <class Member, int Count>
  KOKKOS_FUNCTION void operator()(Tag /*tag*/, Member const& member, SameParts<Count>& sum) const {
    int const size = member.team_size();
    int const rank = member.team_rank();
    auto* const fast =
        static_cast<double*>(member.team_scratch(0).get_shmem(size * sizeof(double)));
    auto* const slow =
        static_cast<double*>(member.team_scratch(1).get_shmem(size * sizeof(double)));
    Kokkos::single(Kokkos::PerThread(member), [&] {
      fast[rank] = slow[rank] = terms[member.league_rank() * size + (rank + 1) % size] / 2;
    });
    member.team_barrier();
    for (double& part : sum.parts)
      part += fast[(rank + size - 1) % size] + slow[(rank + size - 1) % size];
  }
};

template <class Exec, int Count>
void expect_sums_of_teams(int league, int team_size, int lanes) {
  auto const values = rounding_values<double>(Index{league} * team_size);
  auto const terms = upload<Exec>(values);
  Kokkos::TeamPolicy<Exec, AddThroughScratch::Tag> policy(league, team_size, lanes);
  for (int const level : {0, 1})
    policy.set_scratch_size(level, Kokkos::PerTeam(team_size * sizeof(double)));
  SameParts<Count> sum{{-1}};
  scansion::parallel_reduce("teams", policy, AddThroughScratch{terms.data()}, sum);

  std::vector<double> of_teams(std::max(league, 1));
  for (int team = 0; team < league; ++team) {
    auto const first = values.begin() + Index{team} * team_size;
    of_teams[team] = pairwise(std::vector<double>(first, first + team_size));
  }
  for (double const part : sum.parts)
    EXPECT_EQ(part, pairwise(of_teams)) << league << " teams of " << team_size << " x " << lanes;
}

TYPED_TEST(ReducePolicies, TeamsKeepTheirScratchAndAreJoinedPairwise) {
  constexpr bool on_host = detail::runs_on_host<TypeParam>;
  int const threads = std::min(TypeParam{}.concurrency(), 8);
  for (int const league : {0, 1, 5, 300}) {
    expect_sums_of_teams<TypeParam, 1>(league, 1, 1);
    expect_sums_of_teams<TypeParam, 1>(league, on_host ? threads : 96, 1);
    expect_sums_of_teams<TypeParam, 1>(league, on_host ? threads : 16, 8);
    expect_sums_of_teams<TypeParam, 20>(league, on_host ? threads : 32, 2);
  }
}

// A pair style in the shape of LAMMPS: a thread for each atom, and vector lanes for its neighbors.
struct CountNeighbors {
  static constexpr int atoms_per_team = 50;

  template <class Member>
  KOKKOS_FUNCTION void operator()(Member const& member, Index& pairs) const {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(member, int{atoms_per_team}), [&](int atom) {
      int found = 0;
      Kokkos::parallel_reduce(
          Kokkos::ThreadVectorRange(member, atom), [](int /*k*/, int& count) { ++count; }, found);
      Kokkos::single(Kokkos::PerThread(member), [&] { pairs += found; });
    });
  }
};

TYPED_TEST(ReducePolicies, KokkosMayChooseTheTeamSize) {
  Index pairs = -1;
  scansion::parallel_reduce(Kokkos::TeamPolicy<TypeParam>(77, Kokkos::AUTO, 4), CountNeighbors{},
                            pairs);
  EXPECT_EQ(pairs, 77 * (49 * 50 / 2));
}

} // namespace scansion::test
