// SPDX-License-Identifier: BSD-3-Clause
// Value types of every width, and types that are not arithmetic.

#include "scan/oracle.hpp"

namespace scansion::test {

SCANSION_SUITE(ScanTypes);

template <class Exec, class T, class Op>
void expect_exclusive(Op op) {
  expect_serial_results<Exec, Form::Exclusive, T>(op, edge_sizes<T>((1 << 19) / sizeof(T)));
}

TYPED_TEST(ScanTypes, NarrowAndWideSums) {
  expect_exclusive<TypeParam, std::int8_t>(Sum{});
  expect_exclusive<TypeParam, std::uint16_t>(Sum{});
  expect_exclusive<TypeParam, std::int64_t>(Sum{});
}

TYPED_TEST(ScanTypes, FloatingSums) {
  expect_exclusive<TypeParam, float>(Sum{});
  expect_exclusive<TypeParam, double>(Sum{});
}

TYPED_TEST(ScanTypes, StructsOfOddSizes) {
  expect_exclusive<TypeParam, Affine<std::uint8_t>>(Compose{});
  expect_exclusive<TypeParam, Affine<std::uint64_t>>(Compose{});
}

// The second is too large for a CUDA tile.
TYPED_TEST(ScanTypes, LargeStructs) {
  expect_exclusive<TypeParam, Affine<std::uint64_t, 14>>(Compose{});
  expect_exclusive<TypeParam, Affine<std::uint64_t, 62>>(Compose{});
}

struct NoDefault {
  int value;

  KOKKOS_FUNCTION explicit NoDefault(int x) : value(x) {}
  KOKKOS_FUNCTION NoDefault operator+(NoDefault other) const {
    return NoDefault(value + other.value);
  }
};

TYPED_TEST(ScanTypes, NoDefaultConstructor) {
  std::vector<int> const ones(100'000, 1);
  auto const memory = upload<TypeParam>(ones);
  Kokkos::View<NoDefault*, typename TypeParam::memory_space, Kokkos::MemoryUnmanaged> const data(
      reinterpret_cast<NoDefault*>(memory.data()), memory.size());
  inclusive_scan(TypeParam{}, data, data);
  EXPECT_TRUE(same(download(memory), serial_scan(ones, std::plus<>{}, Form::Inclusive, 0)));
}

TYPED_TEST(ScanTypes, Complex) {
  using Complex = Kokkos::complex<double>;
  std::vector<Complex> values;
  for (double const x : random_values<double>(40'000))
    values.emplace_back(x, 1 - x);
  auto const data = upload<TypeParam>(values);
  inclusive_scan(TypeParam{}, data, data);
  EXPECT_TRUE(same(download(data), serial_scan(values, std::plus<>{}, Form::Inclusive, Complex{})));
}

TYPED_TEST(ScanTypes, ValuesCombineInTheOutputType) {
  auto const out = upload<TypeParam>(std::vector<std::int64_t>(100'000));
  exclusive_scan(TypeParam{}, upload<TypeParam, std::int8_t>({100, 28, 1}), out, 0);
  EXPECT_TRUE(same(download(slice(out, 0, 3)), {0, 100, 128}));

  auto const narrow = random_values<std::int8_t>(100'000);
  exclusive_scan(TypeParam{}, upload<TypeParam>(narrow), out, 0);
  EXPECT_TRUE(same(download(out), serial_scan<std::int64_t>({narrow.begin(), narrow.end()},
                                                            std::plus<>{}, Form::Exclusive, 0)));
}

} // namespace scansion::test
