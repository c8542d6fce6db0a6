// SPDX-License-Identifier: BSD-3-Clause
#include "collectives/oracle.hpp"
#include "collectives/teams.hpp"

#include <scansion/nested.hpp>
#include <scansion/team.hpp>

namespace scansion::test {

SCANSION_SUITE(TeamCollectives);

constexpr int scratch_words = 64;

// Also counts the words of the team's scratch that the collectives changed.
template <class Exec, class Trial>
struct TeamTrial {
  Trial trial;
  Array<int, Exec> spoilt;

  KOKKOS_FUNCTION void operator()(Member<Exec> const& member) const {
    auto* const scratch = static_cast<int*>(member.team_shmem().get_shmem(scratch_words * 4));
    auto const words = Kokkos::TeamVectorRange(member, int{scratch_words});
    Kokkos::parallel_for(words, [&](int w) { scratch[w] = w; });
    member.team_barrier();
    trial.run(Team(member, trial.count()), member.league_rank());
    Kokkos::parallel_for(words,
                         [&](int w) { Kokkos::atomic_add(&spoilt(0), scratch[w] != w ? 1 : 0); });
  }
};

template <class Exec, class T, int Size, class Op>
void expect_team_results() {
  using Trial = CollectivesTrial<Exec, T, Size, Op>;
  for (TeamShape const shape : team_shapes<Exec>()) {
    int const all = shape.size * Size;
    for (int const count : std::set<int>{0, 1, all / 2 + 1, all - 1, INT32_MAX}) {
      TeamTrial<Exec, Trial> const kernel{Trial(2, shape.size, count), upload<Exec, int>({0})};
      run_teams<Exec>(2, shape, kernel, scratch_words * 4 + 16);
      ASSERT_TRUE(kernel.trial.holds()) << shape;
      ASSERT_EQ(download(kernel.spoilt)[0], 0) << shape;
    }
  }
}

TYPED_TEST(TeamCollectives, Integers) {
  expect_team_results<TypeParam, int, 1, Sum>();
  expect_team_results<TypeParam, std::int16_t, 2, Min>();
}

TYPED_TEST(TeamCollectives, OperandsKeepTheirOrder) {
  expect_team_results<TypeParam, Affine<std::uint64_t>, 1, Compose>();
  expect_team_results<TypeParam, Affine<std::uint8_t>, 3, Compose>();
}

// Each lane notes what it got. The calls cut a CUDA block in different ways, with no barrier
// between.
template <class Exec>
struct FloatingSums {
  enum Call {
    Below,
    Total,
    Highest,
    Sign,
    Series,
    SeriesTotal,
    Ones,
    RankSum,
    Lowest,
    InFirst,
    Calls
  };

  Array<double, Exec> results; // by rank, lane and call
  int lanes;

  KOKKOS_FUNCTION void operator()(Member<Exec> const& member) const {
    Team const team(member);
    double const rank = team.rank();
    auto const ranks = team.exclusive_scan(rank, 7);
    double const highest = team.inclusive_scan(rank, Max{}).total;
    double const zero = team.reduce(-0.0);
    auto const series = team.inclusive_scan(1 / (rank + 3));
    double const ones = nested_inclusive_scan(
        Kokkos::TeamVectorRange(member, 300), [](int) { return 1.0; }, [](int, double) {});
    double const sum = team.reduce(rank);
    double const lowest = team.reduce(static_cast<std::int8_t>(100 - team.rank() / 8), Min{});
    double const in_first = team.reduce_to_first(static_cast<float>(rank));
    double const got[] = {ranks.value,  ranks.total, highest, 1 / zero, series.value,
                          series.total, ones,        sum,     lowest,   rank == 0 ? in_first : 0};
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(member, lanes), [&](int lane) {
      for (int call = 0; call < Calls; ++call)
        results((team.rank() * lanes + lane) * Calls + call) = got[call];
    });
  }
};

TYPED_TEST(TeamCollectives, FloatingSumsInTeamsOfEverySize) {
  using Kernel = FloatingSums<TypeParam>;
  using Policy = Kokkos::TeamPolicy<TypeParam, Kokkos::LaunchBounds<1024>>;
  auto shapes = team_shapes<TypeParam>();
  if (!detail::runs_on_host<TypeParam>)
    shapes.insert(shapes.end(), {{7, 1},
                                 {9, 1},
                                 {40, 1},
                                 {248, 1},
                                 {257, 1},
                                 {264, 1},
                                 {512, 1},
                                 {513, 1},
                                 {1021, 1},
                                 {1024, 1},
                                 {15, 16},
                                 {33, 16}});
  for (TeamShape const shape : shapes) {
    SCOPED_TRACE(shape);
    std::vector<double> const unset(std::size_t{Kernel::Calls} * shape.size * shape.lanes);
    Kernel const kernel{upload<TypeParam>(unset), shape.lanes};
    Kokkos::parallel_for(Policy(1, shape.size, shape.lanes), kernel);
    auto const results = download(kernel.results);

    auto got = results.begin();
    double series = 0;
    for (int rank = 0; rank < shape.size; ++rank) {
      series += 1.0 / (rank + 3);
      ASSERT_EQ(got[Kernel::Below], 7 + rank * (rank - 1.0) / 2);
      ASSERT_EQ(got[Kernel::Total], shape.size * (shape.size - 1.0) / 2);
      ASSERT_EQ(got[Kernel::Highest], shape.size - 1);
      ASSERT_LT(got[Kernel::Sign], 0);
      ASSERT_NEAR(got[Kernel::Series], series, 1e-12);
      ASSERT_EQ(got[Kernel::SeriesTotal], (results.end() - Kernel::Calls)[Kernel::Series]);
      ASSERT_EQ(got[Kernel::Ones], 300);
      ASSERT_EQ(got[Kernel::RankSum], got[Kernel::Total]);
      int const lowest = 100 - (shape.size - 1) / 8;
      ASSERT_EQ(got[Kernel::Lowest], lowest);
      ASSERT_EQ(got[Kernel::InFirst], rank == 0 ? got[Kernel::Total] : 0);
      auto const first_lane = got;
      for (int lane = 0; lane < shape.lanes; ++lane, got += Kernel::Calls)
        ASSERT_TRUE(std::equal(got, got + Kernel::Calls, first_lane)) << "in lane " << lane;
    }
  }
}

// One team scans 0, 1, 2, ... tile by tile, and each member notes the total.
template <class Exec>
struct ScanRow {
  Array<int, Exec> offsets;
  Array<int, Exec> totals;

  KOKKOS_FUNCTION void operator()(Member<Exec> const& member) const {
    int const length = static_cast<int>(offsets.size());
    RunningPrefix<int> running{0};
    for (int first = 0; first < length; first += member.team_size()) {
      int const i = first + member.team_rank();
      int const offset = Team(member, length - first).exclusive_scan(i, prefix_from(running)).value;
      if (i < length)
        offsets(i) = offset;
    }
    totals(member.team_rank()) = running.value;
  }
};

TYPED_TEST(TeamCollectives, ARowOfAnyLength) {
  for (TeamShape const shape : team_shapes<TypeParam>()) {
    for (int const length : {0, 32, 300}) {
      std::vector<int> row(length);
      std::iota(row.begin(), row.end(), 0);
      ScanRow<TypeParam> const kernel{upload<TypeParam>(row),
                                      upload<TypeParam>(std::vector<int>(shape.size, -1))};
      run_teams<TypeParam>(1, shape, kernel);
      ASSERT_TRUE(same(download(kernel.offsets), serial_scan(row, Sum{}, Form::Exclusive, 0)));
      ASSERT_TRUE(same(download(kernel.totals), std::vector(shape.size, length * (length - 1) / 2)))
          << shape;
    }
  }
}

template <class Exec>
struct WithoutInit {
  Array<int, Exec> results;

  KOKKOS_FUNCTION void operator()(Member<Exec> const& member) const {
    Team const team(member);
    int const rank = team.rank();
    results(3 * rank) = team.exclusive_scan(2).value;
    results(3 * rank + 1) = team.exclusive_scan(-rank, Min{}).value;
    results(3 * rank + 2) = team.segmented_exclusive_scan(head(rank % 2 == 0), 3, Prod{}).value;
  }
};

TYPED_TEST(TeamCollectives, ExclusiveScansStartFromTheIdentity) {
  for (TeamShape const shape : team_shapes<TypeParam>()) {
    std::vector<int> expected;
    for (int rank = 0; rank < shape.size; ++rank)
      expected.insert(expected.end(),
                      {2 * rank, rank == 0 ? INT32_MAX : 1 - rank, 1 + rank % 2 * 2});
    WithoutInit<TypeParam> const kernel{upload<TypeParam>(std::vector<int>(expected.size(), -1))};
    run_teams<TypeParam>(1, shape, kernel);
    ASSERT_TRUE(same(download(kernel.results), expected)) << shape;
  }
}

// Thread r wants r % 3 slots, and writes its rank into them.
template <class Exec>
struct TakeSlots {
  Array<std::size_t, Exec> counter;
  Array<int, Exec> slots;

  KOKKOS_FUNCTION void operator()(Member<Exec> const& member) const {
    int const wanted = member.team_rank() % 3;
    auto const taken = Team(member).reserve(counter.data(), wanted);
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(member, wanted), [&](int k) {
      Kokkos::atomic_add(&slots(taken.value + k),
                         member.team_rank() + 1000 * static_cast<int>(taken.total));
    });
  }
};

TYPED_TEST(TeamCollectives, ReservedSlotsFollowTheRanks) {
  constexpr int teams = 5;
  for (TeamShape const shape : team_shapes<TypeParam>()) {
    std::vector<int> ranks;
    for (int rank = 0; rank < shape.size; ++rank)
      ranks.insert(ranks.end(), rank % 3, rank);
    std::vector<int> expected(7);
    for (int team = 0; team < teams; ++team)
      for (int const rank : ranks)
        expected.push_back(rank + 1000 * static_cast<int>(ranks.size()));
    TakeSlots<TypeParam> const kernel{upload<TypeParam, std::size_t>({7}),
                                      upload<TypeParam>(std::vector<int>(expected.size()))};
    run_teams<TypeParam>(teams, shape, kernel);
    ASSERT_EQ(download(kernel.counter)[0], expected.size()) << shape;
    ASSERT_TRUE(same(download(kernel.slots), expected)) << shape;
  }
}

} // namespace scansion::test
