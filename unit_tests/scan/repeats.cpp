// SPDX-License-Identifier: BSD-3-Clause
// What must hold from one call to the next.

#include "scan/oracle.hpp"

namespace scansion::test {

SCANSION_SUITE(ScanRepeats);

template <class Exec, class T>
void expect_same_bits(std::vector<T> const& values, int runs) {
  auto const in = upload<Exec>(values);
  auto const out = upload<Exec>(values);
  inclusive_scan(Exec{}, in, out);
  auto const first = download(out);
  for (int run = 1; run < runs; ++run) {
    inclusive_scan(Exec{}, in, out);
    ASSERT_TRUE(same(download(out), first)) << "run " << run;
  }
}

std::vector<float> inexact_values(Index size) {
  auto values = random_values<float>(size);
  for (float& x : values)
    x = (x + 8) / 7;
  return values;
}

TYPED_TEST(ScanRepeats, FloatingSumsHaveTheSameBits) {
  expect_same_bits<TypeParam>(std::vector<float>(250'000, 0.1F), 100);
  expect_same_bits<TypeParam>(inexact_values(9'000'000), 3);
}

TYPED_TEST(ScanRepeats, BitsDoNotDependOnAlignment) {
  constexpr Index size = 250'000;
  auto values = inexact_values(size);
  auto const aligned = upload<TypeParam>(values);
  values.insert(values.begin(), 0);
  auto const shifted = slice(upload<TypeParam>(values), 1, size + 1);
  inclusive_scan(TypeParam{}, aligned, aligned);
  inclusive_scan(TypeParam{}, shifted, shifted);
  EXPECT_TRUE(same(download(shifted), download(aligned)));
}

// Queues scans of a changing constant, of two types in turn, and checks each with no fence between.
template <class Exec>
int count_stale_results(Index size, int scans) {
  Exec const exec;
  Array<unsigned, Exec> const narrow("narrow", size);
  Array<std::uint64_t, Exec> const wide("wide", size);
  Array<int, Exec> const wrong("wrong", 1);
  for (int k = 1; k <= scans; ++k) {
    bool const widen = k % 8 == 0;
    detail::for_each_index(
        "fill", exec, size, KOKKOS_LAMBDA(Index i) { narrow(i) = k; });
    if (widen)
      inclusive_scan(exec, narrow, wide);
    else
      inclusive_scan(exec, narrow, narrow);
    detail::for_each_index(
        "check", exec, size, KOKKOS_LAMBDA(Index i) {
          std::uint64_t const sum = k * (i + 1);
          if (widen ? wide(i) != sum : narrow(i) != static_cast<unsigned>(sum))
            Kokkos::atomic_add(&wrong(0), 1);
        });
  }
  return download(wrong)[0];
}

TYPED_TEST(ScanRepeats, NoStateLeaksBetweenScans) {
  EXPECT_EQ(count_stale_results<TypeParam>(1 << 20, detail::runs_on_host<TypeParam> ? 100 : 10'000),
            0);
}

// With ones alone, every tile would sum to a multiple of 256, and a lost carry would not show.
template <class Exec>
Index first_wrong_among_bytes(Index size) {
  constexpr Index twos_apart = 4096;
  Exec const exec;
  auto const data = detail::allocate<std::uint8_t>(exec, "bytes", size);
  Kokkos::deep_copy(exec, data, 1);
  detail::for_each_index(
      "twos", exec, detail::ceil_div(size, twos_apart),
      KOKKOS_LAMBDA(Index k) { data(k * twos_apart) = 2; });
  inclusive_scan(exec, data, data);
  return detail::reduce_indices<detail::FirstIndex>(
             "check", exec, size,
             KOKKOS_LAMBDA(Index i, detail::FirstIndex & wrong) {
               if (data(i) != static_cast<std::uint8_t>(i + 2 + i / twos_apart))
                 wrong.note(i);
             })
      .index;
}

SCANSION_SUITE(ScanHuge);

TYPED_TEST(ScanHuge, MoreThanFourBillionElements) {
  if (!huge_tests_wanted())
    GTEST_SKIP() << "needs 4 GiB; set SCANSION_HUGE_TESTS=1";
  EXPECT_EQ(first_wrong_among_bytes<TypeParam>((Index{1} << 32) + 1), detail::no_index);
}

} // namespace scansion::test
