// SPDX-License-Identifier: BSD-3-Clause
// Scans and compaction over the three nested ranges. A row belongs to a team, or to one thread of
// it.

#include "collectives/teams.hpp"
#include "scan/oracle.hpp"

#include <scansion/nested.hpp>
#include <scansion/parallel_scan.hpp>
#include <scansion/team.hpp>

namespace scansion::test {

SCANSION_SUITE(Nested);

using detail::Level;
using SmallMap = Affine<std::uint16_t>;

struct Returned {
  SmallMap folded;
  SmallMap from_init;
  int kept;
  int counted;
  int last_rank; // which another caller wrote
};

template <class Exec, Level Which>
struct NestedRows {
  Array<int, Exec> starts;
  Array<SmallMap, Exec> maps;
  Array<SmallMap, Exec> inclusive;
  Array<SmallMap, Exec> exclusive;
  Array<int, Exec> kept;
  Array<int, Exec> ranks;
  Array<int, Exec> visits;
  Array<Returned, Exec> returned; // by row and lane
  int callers;

  KOKKOS_FUNCTION static auto range_of(Member<Exec> const& member, int begin, int end) {
    if constexpr (Which == Level::TeamThread)
      return Kokkos::TeamThreadRange(member, begin, end);
    else if constexpr (Which == Level::TeamVector)
      return Kokkos::TeamVectorRange(member, begin, end);
    else
      return Kokkos::ThreadVectorRange(member, begin, end);
  }

  KOKKOS_FUNCTION void operator()(Member<Exec> const& member) const {
    bool const own_row = Which == Level::ThreadVector;
    int const row = own_row ? member.league_rank() * member.team_size() + member.team_rank()
                            : member.league_rank();
    if (row + 1 >= static_cast<int>(starts.size()))
      return; // a barrier in a vector-level call would now hang
    auto const range = range_of(member, starts(row), starts(row + 1));
    auto const load = [&](int i) { return maps(i); };
    auto const keep = [&](int i) {
      Kokkos::atomic_add(&visits(i), 1);
      return maps(i).a % 3 == 0;
    };
    Returned mine;
    mine.folded = nested_inclusive_scan(
        range, load, [&](int i, SmallMap const& map) { inclusive(i) = map; }, Compose{});
    mine.from_init = nested_exclusive_scan(
        range, load, [&](int i, SmallMap const& map) { exclusive(i) = map; }, SmallMap(77),
        Compose{});
    mine.kept = nested_compact(range, keep, [&](int i, int at) { kept(starts(row) + at) = i; });
    auto const count = [&](int i, int& rank, bool is_final) {
      if (is_final)
        ranks(i) = rank;
      ++rank;
    };
    scansion::parallel_scan(range, count, mine.counted);
    mine.last_rank = starts(row) < starts(row + 1) ? ranks(starts(row + 1) - 1) : -1;
    scansion::parallel_scan(range, [](int /*i*/, int& rank, bool /*is_final*/) { ++rank; });
    Kokkos::parallel_for(range_of(member, 0, callers),
                         [&](int k) { returned(row * callers + k) = mine; });
  }
};

template <class Exec, Level Which>
void expect_serial_rows(TeamShape shape) {
  std::vector<int> starts{0};
  for (int const length : {0, 3, 8, 13, 1, 31, 32, 33, 63, 64, 65, 257, 0, 700})
    starts.push_back(starts.back() + length);
  int const rows = static_cast<int>(starts.size()) - 1;
  int const callers = shape.size * shape.lanes;
  auto const maps = random_values<SmallMap>(starts.back());
  auto const zeros = [&] { return upload<Exec>(std::vector<int>(maps.size())); };
  NestedRows<Exec, Which> const kernel{upload<Exec>(starts),
                                       upload<Exec>(maps),
                                       upload<Exec>(maps),
                                       upload<Exec>(maps),
                                       zeros(),
                                       zeros(),
                                       zeros(),
                                       upload<Exec>(std::vector<Returned>(rows * callers)),
                                       callers};
  run_teams<Exec>(rows, shape, kernel);

  std::vector<char> heads(maps.size() + 1);
  for (int const start : starts)
    heads[start] = 1;
  auto const inclusive = serial_scan(maps, Compose{}, Form::Inclusive, SmallMap(77), heads);
  ASSERT_TRUE(same(download(kernel.inclusive), inclusive));
  ASSERT_TRUE(same(download(kernel.exclusive),
                   serial_scan(maps, Compose{}, Form::Exclusive, SmallMap(77), heads)));
  std::vector<int> const ones(maps.size(), 1);
  ASSERT_TRUE(same(download(kernel.ranks), serial_scan(ones, Sum{}, Form::Exclusive, 0, heads)));
  // As in Kokkos, each vector lane runs the body of a TeamThreadRange.
  int const visits = Which == Level::TeamThread ? shape.lanes : 1;
  ASSERT_TRUE(same(download(kernel.visits), std::vector<int>(maps.size(), visits)));

  std::vector<int> kept(maps.size());
  auto const returned = download(kernel.returned);
  for (int row = 0; row < rows; ++row) {
    int const length = starts[row + 1] - starts[row];
    int count = 0;
    for (int i = starts[row]; i < starts[row + 1]; ++i)
      if (maps[i].a % 3 == 0)
        kept[starts[row] + count++] = i;
    for (int k = 0; k < callers; ++k) {
      Returned const& got = returned[row * callers + k];
      ASSERT_EQ(got.kept, count);
      ASSERT_EQ(got.counted, length);
      ASSERT_EQ(got.last_rank, length - 1);
      ASSERT_TRUE(length == 0 || got.folded == inclusive[starts[row + 1] - 1]);
      ASSERT_EQ(got.from_init, length == 0 ? SmallMap(77) : Compose{}(SmallMap(77), got.folded));
    }
  }
  ASSERT_TRUE(same(download(kernel.kept), kept));
}

template <class Exec, Level Which>
void expect_serial_rows() {
  for (TeamShape const shape : team_shapes<Exec>()) {
    SCOPED_TRACE(shape);
    expect_serial_rows<Exec, Which>(shape);
  }
}

TYPED_TEST(Nested, TeamThreadRange) {
  expect_serial_rows<TypeParam, Level::TeamThread>();
}

TYPED_TEST(Nested, TeamVectorRange) {
  expect_serial_rows<TypeParam, Level::TeamVector>();
}

TYPED_TEST(Nested, DivergentThreadVectorRanges) {
  expect_serial_rows<TypeParam, Level::ThreadVector>();
}

// Unlike a functor's, a lambda's body is compiled for the host whatever the space.
std::vector<int> totals_by_lambda() {
  using Exec = Kokkos::DefaultExecutionSpace;
  auto const totals = upload<Exec, int>({0, 0});
  run_teams<Exec>(
      1, {1, 1}, KOKKOS_LAMBDA(Member<Exec> const& member) {
        totals(0) = Team(member).exclusive_scan(5).total;
        totals(1) = nested_inclusive_scan(
            Kokkos::ThreadVectorRange(member, 32), [](int i) { return i; }, [](int, int) {});
      });
  return download(totals);
}

TEST(NestedLambda, CompilesForBothSides) {
  EXPECT_TRUE(same(totals_by_lambda(), {5, 496}));
}

} // namespace scansion::test
