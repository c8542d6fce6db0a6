// SPDX-License-Identifier: BSD-3-Clause
// What a call across ranks sends, allocates and throws.

#include "ranks.hpp"
#include "support/events.hpp"

#include <functional>

namespace scansion::test {

SCANSION_SUITE(MannersAcrossRanks);

template <class Exec>
struct Calls {
  static constexpr Index size = 1000;

  Array<Halves, Exec> in = upload<Exec>(std::vector<Halves>(size, 1));
  Array<char, Exec> flags = upload<Exec>(std::vector<char>(size, 0));
  Array<Index, Exec> starts = upload<Exec>(std::vector<Index>(size + 1, -1));
  Array<Halves, Exec> out = upload<Exec>(std::vector<Halves>(size, 0));
  Kokkos::View<Index, typename Exec::memory_space> total{"total"};
  MPI_Comm comm = MPI_COMM_WORLD;
  bool has_bad_data = false;

  void scan() const { mpi::exclusive_scan(Exec{}, comm, in, out, 1, ComposeHalves{}); }
  void segmented() const {
    mpi::segmented_inclusive_scan(Exec{}, comm, head_flags(flags), in, out);
  }
  void to_offsets() const { mpi::counts_to_offsets(Exec{}, comm, in, starts, total); }
};

TYPED_TEST(MannersAcrossRanks, OneSmallCollectiveAndNoAllocation) {
  using Own = Calls<TypeParam>;
  Own const calls;
  for (auto const call : {&Own::scan, &Own::segmented, &Own::to_offsets}) {
    (calls.*call)();
    traffic = {};
    Events const events = watch([&] { (calls.*call)(); });
    EXPECT_EQ(traffic.collectives, rank_count() > 1 ? 1 : 0);
    EXPECT_LE(traffic.bytes_a_rank, 16);
    EXPECT_EQ(events.allocations, std::vector<std::string>{});
    EXPECT_FALSE(events.kernels.empty());
    for (std::string const& label : events.kernels)
      EXPECT_EQ(label.rfind("scansion::mpi::", 0), 0U) << label;
  }
}

// Each rank in turn spoils its arguments.
template <class Exec, class Spoil, class Call>
void expect_refused_everywhere(std::string const& cause, Spoil spoil, Call call) {
  for (int culprit = 0; culprit < rank_count(); ++culprit) {
    Calls<Exec> const whole;
    Calls<Exec> given = whole;
    if (own_rank() == culprit)
      spoil(given);
    std::string const hearsay = "rank " + std::to_string(culprit) + " refused its arguments";
    EXPECT_TRUE(
        refused(own_rank() == culprit ? cause : hearsay, [&] { std::invoke(call, given); }));
    EXPECT_TRUE(same(download(whole.out), std::vector<Halves>(whole.size, 0)));
    EXPECT_TRUE(same(download(whole.starts), std::vector<Index>(whole.size + 1, -1)));
    whole.segmented();
    EXPECT_EQ(download(whole.out)[0], own_rank() * whole.size + 1);
  }
}

TYPED_TEST(MannersAcrossRanks, BadInputOnOneRankIsRefusedOnAll) {
  using Own = Calls<TypeParam>;
  expect_refused_everywhere<TypeParam>(
      "scansion::mpi::exclusive_scan: out has extent 9",
      [](Own& calls) { calls.out = slice(calls.out, 0, 9); }, &Own::scan);
  expect_refused_everywhere<TypeParam>(
      "overlaps", [](Own& calls) { calls.in = slice(calls.out, 1, 9); }, &Own::segmented);
  expect_refused_everywhere<TypeParam>(
      "head_flags has extent 0", [](Own& calls) { calls.flags = {}; }, &Own::segmented);
  expect_refused_everywhere<TypeParam>(
      "offsets has extent 1000", [](Own& calls) { calls.starts = slice(calls.starts, 0, 1000); },
      &Own::to_offsets);
  expect_refused_everywhere<TypeParam>(
      "the View for total is not allocated", [](Own& calls) { calls.total = {}; },
      &Own::to_offsets);
  expect_refused_everywhere<TypeParam>(
      "the size is -1", [](Own& calls) { calls.in = {}; },
      [](Own const& calls) {
        mpi::segmented_exclusive_scan(
            TypeParam{}, calls.comm, head_flags(calls.flags),
            generated(static_cast<Index>(calls.in.size()) - 1, Rereads{calls.in.data()}), calls.out,
            1, ComposeHalves{});
      });
}

TYPED_TEST(MannersAcrossRanks, BadDataOnOneRankIsRefusedOnAll) {
  using Own = Calls<TypeParam>;
  auto const spoil = [](Own& calls) { calls.has_bad_data = true; };
  auto const with_counts = [](std::vector<int> const& bad) {
    return [=](Own const& calls) {
      auto const counts = upload<TypeParam>(calls.has_bad_data ? bad : std::vector{1, 2, 3});
      mpi::counts_to_offsets(TypeParam{}, MPI_COMM_WORLD, counts, calls.out);
    };
  };
  expect_refused_everywhere<TypeParam>(
      "offsets(2) is 2, which is less", spoil, [](Own const& calls) {
        auto const starts = upload<TypeParam, int>({0, calls.has_bad_data ? 4 : 1, 2});
        mpi::segmented_inclusive_scan(TypeParam{}, MPI_COMM_WORLD, offsets(starts), calls.in,
                                      calls.out);
      });
  if (rank_count() == 1) // a lone rank makes the local call
    return;
  expect_refused_everywhere<TypeParam>("counts(1) is negative", spoil, with_counts({3, -1, 4}));
  expect_refused_everywhere<TypeParam>("the sum up to counts(2) passes 4294967295", spoil,
                                       with_counts({INT32_MAX, INT32_MAX, 9}));
}

TYPED_TEST(MannersAcrossRanks, OffsetsThatOverflowOnlyTogether) {
  auto const counts = upload<TypeParam, unsigned>({3'000'000'000U});
  auto const out = upload<TypeParam, unsigned>({7, 7});
  auto const call = [&] { mpi::counts_to_offsets(TypeParam{}, MPI_COMM_WORLD, counts, out); };
  if (rank_count() == 1) {
    call();
    EXPECT_TRUE(same(download(out), {0, 3'000'000'000U}));
  } else {
    EXPECT_TRUE(refused("the sum up to rank 1 passes 4294967295", call));
    EXPECT_TRUE(same(download(out), {7, 7}));
  }
}

// As when memory runs out.
TEST(FailuresAcrossRanks, AnyOtherFailureReachesAll) {
  int const culprit = rank_count() / 2;
  std::string heard;
  try {
    detail::mpi::together<int>("call", MPI_COMM_WORLD, [&](auto& ranks) {
      if (own_rank() == culprit)
        throw std::runtime_error("the cause");
      ranks.share(1, [](int /*rank*/, int /*summary*/) { ADD_FAILURE(); });
    });
  } catch (std::runtime_error const& error) {
    heard = error.what();
  }
  EXPECT_EQ(heard, own_rank() == culprit ? "the cause"
                                         : "call: rank " + std::to_string(culprit) + " failed");
}

TYPED_TEST(MannersAcrossRanks, RefusesAnUnusableCommunicator) {
  Calls<TypeParam> calls;
  calls.comm = MPI_COMM_NULL;
  EXPECT_TRUE(refused("comm is MPI_COMM_NULL", [&] { calls.scan(); }));
  if (rank_count() == 1)
    return;
  MPI_Comm half = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, own_rank() % 2, 0, &half);
  MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, 1 - own_rank() % 2, 0, &calls.comm);
  EXPECT_TRUE(refused("intercommunicator", [&] { calls.scan(); }));
  MPI_Comm_free(&calls.comm);
  MPI_Comm_free(&half);
}

} // namespace scansion::test
