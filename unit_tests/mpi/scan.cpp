// SPDX-License-Identifier: BSD-3-Clause
#include "ranks.hpp"

#include <scansion/fixed_point.hpp>

namespace scansion::test {

SCANSION_SUITE(ScanAcrossRanks);

template <class Exec, Form form, class T, class Op>
void expect_serial_parts(Op op, std::vector<T> const& values, Spread const& spread,
                         MPI_Comm comm = MPI_COMM_WORLD) {
  T const init = random_values<T>(1, 2)[0];
  auto const in = upload<Exec>(spread.own(values));
  auto const out = upload<Exec>(std::vector<T>(in.size() + 1, init));
  if constexpr (form == Form::Inclusive)
    mpi::inclusive_scan(Exec{}, comm, in, out, op);
  else if constexpr (form == Form::InclusiveFromInit)
    mpi::inclusive_scan(Exec{}, comm, in, out, op, init);
  else
    mpi::exclusive_scan(Exec{}, comm, in, out, init, op);
  auto expected = spread.own(serial_scan(values, op, form, init));
  expected.push_back(init);
  EXPECT_TRUE(same(download(out), expected)) << spread;
}

using Map = Affine<std::uint32_t>;

TYPED_TEST(ScanAcrossRanks, KeepsTheOrderOnAnySpread) {
  for (Index const size : {0, 1, 2, 5, 33, 1000, 100'003}) {
    auto const values = random_values<Map>(size);
    for (Spread const& spread : spreads(size)) {
      expect_serial_parts<TypeParam, Form::Inclusive>(Compose{}, values, spread);
      expect_serial_parts<TypeParam, Form::InclusiveFromInit>(Compose{}, values, spread);
      expect_serial_parts<TypeParam, Form::Exclusive>(Compose{}, values, spread);
    }
  }
}

TYPED_TEST(ScanAcrossRanks, PartsOfEveryEdgeSize) {
  for (Index const part : edge_sizes<Halves>(1 << 16)) {
    Index const size = part * rank_count();
    expect_serial_parts<TypeParam, Form::Exclusive>(ComposeHalves{}, random_values<Halves>(size),
                                                    even_spread(size));
  }
}

TYPED_TEST(ScanAcrossRanks, FollowsTheCommunicator) {
  MPI_Comm reversed_half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, own_rank() % 2, -own_rank(), &reversed_half);
  expect_serial_parts<TypeParam, Form::Exclusive>(ComposeHalves{}, random_values<Halves>(999),
                                                  even_spread(999, reversed_half), reversed_half);
  MPI_Comm_free(&reversed_half);
}

// Each rank's fold is the last result of its own reproducible scan, whose bits other tests hold to
// a model.
TYPED_TEST(ScanAcrossRanks, ReproducibleJoinsTheRanksFromLeftToRight) {
  constexpr Index size = 200'001;
  auto values = random_values<float>(size);
  for (float& x : values)
    x /= 7;
  auto const local = [&](Spread const& part, float init) {
    auto const data = upload<TypeParam>(part.own(values));
    inclusive_scan(TypeParam{}, data, data, reproducible(Sum{}), init);
    return download(data);
  };
  Spread const spread = even_spread(size);
  float before = 0;
  for (int rank = 0; rank < spread.rank; ++rank)
    before += local({spread.cuts, rank}, 0).back();

  auto const data = upload<TypeParam>(spread.own(values));
  mpi::inclusive_scan(TypeParam{}, MPI_COMM_WORLD, data, data, reproducible(Sum{}), 0);
  EXPECT_TRUE(same(download(data), local(spread, before)));
}

TYPED_TEST(ScanAcrossRanks, FixedPointSumsDoNotDependOnTheSplit) {
  using Fixed = FixedPoint<20>;
  constexpr Index size = 50'001;
  std::vector<Fixed> values;
  for (double const x : random_values<double>(size))
    values.emplace_back(x / 7);
  auto const all = sums(values);
  for (Spread const& spread : spreads(size)) {
    auto const data = upload<TypeParam>(spread.own(values));
    mpi::inclusive_scan(TypeParam{}, MPI_COMM_WORLD, data, data);
    EXPECT_TRUE(same(download(data), spread.own(all))) << spread;
  }
}

TYPED_TEST(ScanAcrossRanks, OffsetsPassTheRangeOfTheCounts) {
  for (Index const size : {0, 1, 4, 70'001}) {
    auto const counts = random_values<std::uint32_t>(size);
    std::vector<Index> all{0};
    for (auto const count : counts)
      all.push_back(all.back() + count);

    for (Spread const& spread : spreads(size)) {
      auto const in = upload<TypeParam>(spread.own(counts));
      std::vector<Index> const expected(all.begin() + spread.begin(),
                                        all.begin() + spread.end() + 1);
      // Each rank asks in each way once, and its neighbors in another.
      for (int turn = 0; turn < 3; ++turn) {
        auto const out = upload<TypeParam>(std::vector<Index>(expected.size(), -1));
        if (int const way = (turn + spread.rank) % 3; way == 0) {
          mpi::counts_to_offsets(TypeParam{}, MPI_COMM_WORLD, in, out);
        } else if (way == 1) {
          Index total = -1;
          mpi::counts_to_offsets(TypeParam{}, MPI_COMM_WORLD, in, out, total);
          EXPECT_EQ(total, all.back()) << spread;
        } else {
          auto const total = upload<TypeParam>(std::vector<Index>{-1});
          mpi::counts_to_offsets(TypeParam{}, MPI_COMM_WORLD, in, out, Kokkos::subview(total, 0));
          EXPECT_EQ(download(total)[0], all.back()) << spread;
        }
        EXPECT_TRUE(same(download(out), expected)) << spread;
      }
    }
  }
}

} // namespace scansion::test
