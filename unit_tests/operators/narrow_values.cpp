// SPDX-License-Identifier: BSD-3-Clause
// An init or a total that its destination cannot hold is refused.

#include "collectives/teams.hpp"
#include "support/refusals.hpp"

#include <scansion/scansion.hpp>

#include <cmath>

namespace scansion::test {

SCANSION_SUITE(NarrowValues);

TEST(Fits, AtTheEdgesOfEachType) {
  using detail::fits;
  EXPECT_TRUE(fits<int>(std::int64_t{INT32_MIN}) && fits<int>(std::uint64_t{INT32_MAX}));
  EXPECT_FALSE(fits<int>(std::int64_t{INT32_MIN} - 1) || fits<int>(UINT32_MAX));
  EXPECT_FALSE(fits<std::uint64_t>(-1) || fits<std::int64_t>(UINT64_MAX));
  EXPECT_TRUE(fits<int>(-2147483648.) && fits<int>(2147483647.) && fits<unsigned>(-0.));
  EXPECT_FALSE(fits<int>(2147483648.F) || fits<int>(0.5) || fits<int>(NAN) || fits<unsigned>(-1.));
  EXPECT_FALSE(fits<std::int64_t>(0x1p63) || fits<std::uint64_t>(0x1p64));
  EXPECT_TRUE(fits<float>(0.1) && fits<float>(HUGE_VAL) && fits<float>(INT64_MAX));
  EXPECT_FALSE(fits<float>(1e300) || fits<float>(-1e300));
}

TYPED_TEST(NarrowValues, InitInEveryCall) {
  TypeParam const exec;
  auto const data = upload<TypeParam, int>({1, 2});
  Kokkos::View<int**, typename TypeParam::memory_space> const table(data.data(), 1, 2);
  constexpr std::int64_t large = 5'000'000'000;
  EXPECT_TRUE(refused("scansion::exclusive_scan: init is 9223372036854775807, which does not fit",
                      [&] { exclusive_scan(exec, data, data, INT64_MAX); }));
  EXPECT_TRUE(refused("scansion::inclusive_scan: init is inf",
                      [&] { inclusive_scan(exec, data, data, Min{}, INFINITY); }));
  EXPECT_TRUE(refused("init is 5e+09", [&] { reverse_exclusive_scan(exec, data, data, 5e9); }));
  EXPECT_TRUE(refused("init is 0.5", [&] { exclusive_scan(exec, data, data, 0.5); }));
  EXPECT_TRUE(
      refused("init is 5000000000", [&] { axis_exclusive_scan(exec, 1, table, table, large); }));
  EXPECT_TRUE(refused("init is 5000000000",
                      [&] { segmented_exclusive_scan(exec, uniform(1), data, data, large); }));
  EXPECT_TRUE(refused("init is 5000000000",
                      [&] { segmented_reduce(exec, uniform(1), data, data, Sum{}, large); }));
  EXPECT_TRUE(refused("init is 5000000000", [&] {
    segmented_reduce(exec, keys(upload<TypeParam, int>({1, 1})), data, data, Sum{}, large);
  }));
  EXPECT_TRUE(same(download(data), {1, 2}));

  exclusive_scan(exec, data, data, 7.);
  EXPECT_TRUE(same(download(data), {7, 8}));
}

TYPED_TEST(NarrowValues, InitOfABitwiseOperatorIsAPatternOfBits) {
  auto const data = upload<TypeParam, unsigned>({6, 3});
  exclusive_scan(TypeParam{}, data, data, ~0, BitAnd{});
  EXPECT_TRUE(same(download(data), {UINT32_MAX, 6}));
  EXPECT_TRUE(refused("init is 4294967296", [&] {
    exclusive_scan(TypeParam{}, data, data, std::int64_t{1} << 32, BitAnd{});
  }));
}

template <class Exec>
struct ScanFromInit {
  bool nested;
  std::int64_t init;
  int* result;

  KOKKOS_FUNCTION void operator()(Member<Exec> const& member) const {
    if (nested)
      *result = nested_exclusive_scan(
          Kokkos::TeamThreadRange(member, 1), [](int /*i*/) { return 1; },
          [](int /*i*/, int /*sum*/) {}, init);
    else
      *result = Team(member).inclusive_scan(1, Sum{}, init).value;
  }
};

TYPED_TEST(NarrowValues, InitInsideAKernel) {
  auto const result = upload<TypeParam, int>({0});
  for (bool const nested : {false, true}) {
    auto const scan_from = [&](std::int64_t init) {
      run_teams<TypeParam>(1, {1, 1}, ScanFromInit<TypeParam>{nested, init, result.data()});
    };
    scan_from(7);
    EXPECT_EQ(download(result)[0], 8);
    expect_abort<TypeParam>("does not fit the type of its values",
                            [&] { scan_from(5'000'000'000); });
  }
}

struct AddBillions {
  KOKKOS_FUNCTION void operator()(int /*i*/, std::int64_t& sum, bool /*is_final*/) const {
    sum += 1'000'000'000;
  }
};

struct KeepAll {
  KOKKOS_FUNCTION bool operator()(Index /*i*/) const { return true; }
  KOKKOS_FUNCTION void operator()(Index /*i*/, Index /*position*/) const {}
};

TYPED_TEST(NarrowValues, TotalsInViews) {
  TypeParam const exec;
  auto const counts = upload<TypeParam, int>({2'000'000'000, 1'000'000'000});
  auto const offsets = upload<TypeParam>(std::vector<std::int64_t>(3));
  auto const slot = upload<TypeParam, int>({0});
  auto const total = Kokkos::subview(slot, 0);
  counts_to_offsets(exec, slice(counts, 0, 1), offsets, total);
  EXPECT_EQ(download(slot)[0], 2'000'000'000);

  expect_refused_in_kernel<TypeParam>(
      "scansion::counts_to_offsets: the total 3000000000 does not fit",
      [&] { counts_to_offsets(exec, counts, offsets, total); });
  expect_refused_in_kernel<TypeParam>(
      "scansion::parallel_scan: the total 3000000000 does not fit",
      [&] { scansion::parallel_scan(Kokkos::RangePolicy<TypeParam>(0, 3), AddBillions{}, total); });
  expect_refused_in_kernel<TypeParam>("scansion::compact: the count 300 does not fit", [&] {
    compact(exec, 300, KeepAll{}, KeepAll{},
            Kokkos::View<std::uint8_t, Kokkos::HostSpace>("count"));
  });
}

} // namespace scansion::test
