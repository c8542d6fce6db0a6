// SPDX-License-Identifier: BSD-3-Clause
// Operators and value types as users write them.

#include "scan/oracle.hpp"

#include <scansion/scansion.hpp>

#include <functional>

// A library with catch-all functions of plain names, which argument-dependent lookup finds.
namespace greedy_names {

// NOLINTBEGIN(bugprone-macro-parentheses)
#define SCANSION_CATCH_ALL(name)                                                                   \
  template <class... Arguments>                                                                    \
  void name(Arguments&&...) = delete
// NOLINTEND(bugprone-macro-parentheses)
SCANSION_CATCH_ALL(add);
SCANSION_CATCH_ALL(append);
SCANSION_CATCH_ALL(backwards);
SCANSION_CATCH_ALL(combine);
SCANSION_CATCH_ALL(conceal);
SCANSION_CATCH_ALL(deliver);
SCANSION_CATCH_ALL(fetch);
SCANSION_CATCH_ALL(fill);
SCANSION_CATCH_ALL(fits);
SCANSION_CATCH_ALL(fold);
SCANSION_CATCH_ALL(join);
SCANSION_CATCH_ALL(launch);
SCANSION_CATCH_ALL(multiply);
SCANSION_CATCH_ALL(nested);
SCANSION_CATCH_ALL(prefetch_l2);
SCANSION_CATCH_ALL(scan);
SCANSION_CATCH_ALL(transfer);
SCANSION_CATCH_ALL(winner);

struct Length {
  int meters;

  bool operator==(Length const& other) const { return meters == other.meters; }
};

struct Add {
  KOKKOS_FUNCTION Length operator()(Length a, Length b) const { return {a.meters + b.meters}; }
  KOKKOS_FUNCTION Length operator()(std::int64_t /*i*/) const { return {1}; }
};

} // namespace greedy_names

namespace scansion::test {

SCANSION_SUITE(OperatorKinds);

// The result of the empty segment in 0, 2, 2, 3.
template <class Exec, class T, class Op>
T fold_of_empty_segment(Op op, T const& filler) {
  auto const out = upload<Exec>(std::vector<T>(3, filler));
  segmented_reduce(Exec{}, offsets(upload<Exec, int>({0, 2, 2, 3})),
                   upload<Exec>(std::vector<T>(3, filler)), out, op);
  return download(out)[1];
}

TEST(StandardOperators, HaveTheirIdentities) {
  using Host = Kokkos::DefaultHostExecutionSpace;
  EXPECT_EQ(fold_of_empty_segment<Host>(std::plus<>{}, 7), 0);
  EXPECT_EQ(fold_of_empty_segment<Host>(reproducible(std::multiplies<double>{}), 7.), 1); // NOLINT
  EXPECT_EQ((detail::identity_of<std::bit_and<>, int>()), -1);
  EXPECT_EQ((detail::identity_of<std::bit_or<>, int>()), 0);
  EXPECT_EQ((detail::identity_of<std::bit_xor<>, int>()), 0);
  EXPECT_TRUE((detail::identity_of<std::logical_and<>, bool>()));
  EXPECT_FALSE((detail::identity_of<std::logical_or<>, bool>()));
#ifdef SCANSION_DETAIL_HAS_CUDA_STD
  EXPECT_EQ(fold_of_empty_segment<Kokkos::Cuda>(::cuda::std::plus<>{}, 7), 0);
#endif
}

enum class Phase : std::int16_t { Solid, Liquid };
enum Loose { Low, High }; // NOLINT(performance-enum-size): it must have no fixed type

// Converts to and from double, but has no infinity.
struct FixedPoint {
  int sixteenths;

  FixedPoint() = default;
  KOKKOS_FUNCTION explicit FixedPoint(double x) : sixteenths(static_cast<int>(16 * x)) {}
  KOKKOS_FUNCTION explicit operator double() const { return sixteenths / 16.; }
  KOKKOS_FUNCTION bool operator<(FixedPoint other) const { return sixteenths < other.sixteenths; }
  KOKKOS_FUNCTION bool operator!=(FixedPoint other) const { return sixteenths != other.sixteenths; }
};

TYPED_TEST(OperatorKinds, MinStartsFromTheTypesOwnLimitOrFromNothing) {
  EXPECT_EQ(fold_of_empty_segment<TypeParam>(Min{}, Phase::Liquid), Phase{INT16_MAX});
  EXPECT_EQ(fold_of_empty_segment<TypeParam>(Min{}, FixedPoint(2)).sixteenths, 32);
  static_assert(!detail::has_identity<Min, Loose>);
#if defined(__SIZEOF_INT128__) && !defined(KOKKOS_ENABLE_SYCL)
  __extension__ using Wide = __int128;
  EXPECT_TRUE(fold_of_empty_segment<TypeParam>(Min{}, Wide{7}) == std::numeric_limits<Wide>::max());
#endif
  using Half = Kokkos::Experimental::half_t;
  EXPECT_EQ(static_cast<float>(detail::identity_of<Max, Half>()), -INFINITY);
}

struct Tally {
  int count;

  KOKKOS_FUNCTION void operator+=(Tally const& other) { count += other.count; }
  KOKKOS_FUNCTION void operator*=(Tally const& other) { count *= other.count; }
  bool operator==(Tally const& other) const { return count == other.count; }
};

TYPED_TEST(OperatorKinds, SumAndProdNeedOnlyTheCompoundAssignment) {
  auto const data = upload<TypeParam, Tally>({{1}, {2}, {4}});
  inclusive_scan(TypeParam{}, data, data);
  EXPECT_TRUE(same(download(data), {{1}, {3}, {7}}));
  EXPECT_EQ(Prod{}(Tally{3}, Tally{5}), Tally{15});
}

TYPED_TEST(OperatorKinds, FunctionsBesideTheOperatorAreLeftAlone) {
  using greedy_names::Add;
  using greedy_names::Length;
  auto const data = upload<TypeParam>(std::vector<Length>(3));
  reverse_inclusive_scan(TypeParam{}, generated(3, Add{}), data, Add{}, Length{0});
  EXPECT_TRUE(same(download(data), {{3}, {2}, {1}}));
  segmented_inclusive_scan(TypeParam{}, uniform(2), data, data, reproducible(Add{}));
  EXPECT_TRUE(same(download(data), {{3}, {5}, {1}}));
  segmented_reduce(TypeParam{}, offsets(upload<TypeParam, int>({0, 3})), data, data, Add{});
  EXPECT_EQ(download(data)[0], Length{9});
}

// On a device such a value does not compile.
TEST(LargeValues, ReproducibleScansOf32Kilobytes) {
  using Large = Affine<std::uint64_t, 4094>;
  static_assert(sizeof(Large) == 32 << 10);
  expect_serial_results<Kokkos::DefaultHostExecutionSpace, Form::Inclusive, Large>(
      reproducible(Compose{}), {1, 129, 300});
}

} // namespace scansion::test
