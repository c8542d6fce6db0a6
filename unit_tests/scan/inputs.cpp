// SPDX-License-Identifier: BSD-3-Clause
// Scans from the last element, and scans of a functor.

#include "segments/mixes.hpp"

namespace scansion::test {

SCANSION_SUITE(ScanInputs);

template <class T>
std::vector<T> flipped(std::vector<T> values) {
  std::reverse(values.begin(), values.end());
  return values;
}

TYPED_TEST(ScanInputs, Reverse) {
  TypeParam const exec;
  for (Index const size : edge_sizes<Halves>(1 << 17)) {
    auto const values = random_values<Halves>(size);
    auto const expected = [&](Form form) {
      auto results = flipped(serial_scan(flipped(values), ComposeHalves{}, form, Halves{5}));
      results.push_back(7);
      return results;
    };
    auto const in = upload<TypeParam>(values);
    auto const out = upload<TypeParam>(std::vector<Halves>(size + 1, 7));
    reverse_inclusive_scan(exec, in, out, ComposeHalves{});
    ASSERT_TRUE(same(download(out), expected(Form::Inclusive)));
    reverse_inclusive_scan(exec, in, out, ComposeHalves{}, 5);
    ASSERT_TRUE(same(download(out), expected(Form::InclusiveFromInit)));
    reverse_exclusive_scan(exec, in, out, 5, ComposeHalves{});
    ASSERT_TRUE(same(download(out), expected(Form::Exclusive)));
  }
}

TYPED_TEST(ScanInputs, ReverseInPlace) {
  auto const values = random_values<int>(100'003);
  auto const data = upload<TypeParam>(values);
  reverse_inclusive_scan(TypeParam{}, data, data);
  EXPECT_TRUE(same(download(data), flipped(sums(flipped(values)))));
}

// Reads the array that the scan writes, so an element asked for too late is wrong.
template <class Exec>
struct Twice {
  Array<Halves, Exec> data;

  KOKKOS_FUNCTION Halves operator()(Index i) const { return 2 * data(i) + 1; }
};

std::vector<Halves> twice(std::vector<Halves> values) {
  for (Halves& x : values)
    x = 2 * x + 1;
  return values;
}

TYPED_TEST(ScanInputs, Generated) {
  for (Index const size : functor_edge_sizes()) {
    auto const values = random_values<Halves>(size);
    auto const data = upload<TypeParam>(values);
    inclusive_scan(TypeParam{}, generated(size, Twice<TypeParam>{data}), data, ComposeHalves{});
    ASSERT_TRUE(same(download(data),
                     serial_scan(twice(values), ComposeHalves{}, Form::Inclusive, Halves{})));
  }
}

TYPED_TEST(ScanInputs, GeneratedInOtherCalls) {
  constexpr Index size = 10'001;
  auto const values = random_values<Halves>(size);
  auto const in = generated(size, Twice<TypeParam>{upload<TypeParam>(values)});
  auto const out = upload<TypeParam>(std::vector<Halves>(size + 1));
  auto const written = [&] { return download(slice(out, 0, size)); };

  reverse_inclusive_scan(TypeParam{}, in, out, ComposeHalves{});
  EXPECT_TRUE(same(written(), flipped(serial_scan(flipped(twice(values)), ComposeHalves{},
                                                  Form::Inclusive, Halves{}))));
  std::vector<Halves> const threes(size, 3);
  Halves total = 0;
  counts_to_offsets(TypeParam{}, generated(size, Twice<TypeParam>{upload<TypeParam>(threes)}), out,
                    total);
  EXPECT_TRUE(same(written(), serial_scan(twice(threes), Sum{}, Form::Exclusive, Halves{})));
  EXPECT_EQ(total, sums(twice(threes)).back());
  segmented_inclusive_scan(TypeParam{}, uniform(77), in, out);
  EXPECT_TRUE(same(written(), serial_scan(twice(values), Sum{}, Form::Inclusive, Halves{},
                                          uniform_mix(size, 77).heads())));
  EXPECT_TRUE(refused("scansion::generated: the size is -1",
                      [&] { inclusive_scan(TypeParam{}, generated(-1, in.functor), out); }));
}

} // namespace scansion::test
