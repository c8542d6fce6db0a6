// SPDX-License-Identifier: BSD-3-Clause
#include "support/refusals.hpp"

#include <scansion/bin_by_key.hpp>

#include <numeric>
#include <random>

namespace scansion::test {

SCANSION_SUITE(BinByKey);

// With one more element at the end of each, which the call must leave alone.
template <class T>
struct Bins {
  static constexpr T untouched = 99;

  std::vector<T> offsets;
  std::vector<T> order;

  Bins(Index size, Index num_bins) : offsets(num_bins + 2, untouched), order(size + 1, untouched) {}

  template <class Key>
  Bins(std::vector<Key> const& keys, Index num_bins) : Bins(keys.size(), num_bins) {
    std::fill_n(offsets.begin(), num_bins + 1, 0);
    for (Key const key : keys)
      ++offsets[key + 1];
    std::partial_sum(offsets.begin(), offsets.end() - 1, offsets.begin());
    std::vector<T> next = offsets;
    for (std::size_t i = 0; i < keys.size(); ++i)
      order[next[keys[i]]++] = static_cast<T>(i);
  }
};

template <class Key = int, class KeyOf>
std::vector<Key> make_keys(Index size, KeyOf key_of) {
  std::mt19937_64 random(size);
  std::vector<Key> keys(size);
  for (Index i = 0; i < size; ++i)
    keys[i] = static_cast<Key>(key_of(i, static_cast<Index>(random() >> 1)));
  return keys;
}

template <class Key = int>
std::vector<Key> random_keys(Index size, Index num_bins) {
  return make_keys<Key>(size, [=](Index /*i*/, Index drawn) { return drawn % num_bins; });
}

// bin(offsets, order) must give what a serial loop gives for the keys.
template <class Exec, class T, class Key, class Bin>
void expect_bins_from(std::vector<Key> const& keys, Index num_bins, Bin const& bin) {
  Bins<T> const blank(keys.size(), num_bins);
  auto const starts = upload<Exec>(blank.offsets);
  auto const order = upload<Exec>(blank.order);
  bin(starts, order);
  Bins<T> const expected(keys, num_bins);
  EXPECT_TRUE(same(download(starts), expected.offsets)) << keys.size() << " in " << num_bins;
  EXPECT_TRUE(same(download(order), expected.order)) << keys.size() << " in " << num_bins;
}

template <class Exec, class T = int, class Key>
void expect_serial_bins(std::vector<Key> const& keys, Index num_bins) {
  expect_bins_from<Exec, T>(keys, num_bins, [&](auto const& starts, auto const& order) {
    bin_by_key(Exec{}, upload<Exec>(keys), num_bins, starts, order);
  });
}

TYPED_TEST(BinByKey, SizesAroundEveryEdge) {
  expect_serial_bins<TypeParam>(std::vector<int>(), 0);
  expect_serial_bins<TypeParam>(std::vector<int>(), 5);
  for (Index edge = 2; edge <= 1 << 17; edge *= 2)
    for (Index const size : {edge - 1, edge, edge + 1, edge * 3 / 2})
      expect_serial_bins<TypeParam>(random_keys(size, size / 13 + 1), size / 13 + 1);
}

// They cross each edge in the number and the width of a sort's digits, and in a host's buckets.
TYPED_TEST(BinByKey, AnyNumberOfBins) {
  for (Index edge = 1; edge <= 1 << 20; edge *= 2)
    for (Index const num_bins : {edge, edge + 1})
      expect_serial_bins<TypeParam>(random_keys(13'000, num_bins), num_bins);
  expect_serial_bins<TypeParam>(random_keys(3, 1'000'000), 1'000'000);
}

TYPED_TEST(BinByKey, AnySpreadOfTheKeys) {
  constexpr Index size = 300'007;
  constexpr Index bins = 23'000;
  auto const expect_for = [](auto key_of) {
    expect_serial_bins<TypeParam>(make_keys(size, key_of), bins);
  };
  expect_for([](Index i, Index drawn) { return (i * bins / size + drawn % 3) % bins; });
  expect_for([](Index i, Index /*drawn*/) { return (size - 1 - i) * bins / size; });
  expect_for([](Index /*i*/, Index drawn) { return drawn % 10 > 0 ? 777 : drawn / 10 % bins; });
  expect_for([](Index /*i*/, Index drawn) { return drawn % 5 * 4'096; });
  expect_for([](Index /*i*/, Index /*drawn*/) { return bins - 1; });
}

// More tiles than a GPU holds at once.
TYPED_TEST(BinByKey, ManyKeysAtDeepLevels) {
  expect_serial_bins<TypeParam>(random_keys(5'000'011, 400'000), 400'000);
}

TYPED_TEST(BinByKey, OtherIntegerTypes) {
  expect_serial_bins<TypeParam, std::uint16_t>(random_keys<std::uint8_t>(65'535, 256), 1'000);
  expect_serial_bins<TypeParam, Index>(random_keys<Index>(20'000, 3'000), 3'000);
}

// The words that more than 2^32 keys or bins get.
TYPED_TEST(BinByKey, WideWords) {
  auto const keys = random_keys<Index>(20'000, 30'000);
  auto const stored = upload<TypeParam>(keys);
  expect_bins_from<TypeParam, Index>(keys, 30'000, [&](auto const& starts, auto const& order) {
    using namespace detail;
    Context<TypeParam> const context{TypeParam{}};
    StoredKeys<Index> const all{{stored.data(), 20'000}, 30'000};
    with_alarm("test", context, all, [&](auto const& alarm) {
      bin_in_words<std::uint64_t>(
          "test", context, KeyReader<Span<Index const>, Index>{all.keys, nullptr, all, alarm},
          Span<Index>{starts.data(), 30'001}, StoreIndex<Index>{{order.data(), 20'000}});
    });
  });
}

// A second call for an index would give another key.
struct KeyOnce {
  int* keys;

  KOKKOS_FUNCTION int operator()(Index i) const { return Kokkos::atomic_exchange(keys + i, 0); }
};

TYPED_TEST(BinByKey, AsksGeneratedKeysOnce) {
  for (Index const num_bins : {7, 50'000}) {
    auto const keys = random_keys(100'000, num_bins);
    auto const stored = upload<TypeParam>(keys);
    expect_bins_from<TypeParam, int>(keys, num_bins, [&](auto const& starts, auto const& order) {
      bin_by_key(TypeParam{}, generated(keys.size(), KeyOnce{stored.data()}), num_bins, starts,
                 order);
    });
  }
}

TYPED_TEST(BinByKey, TheOrderMayReplaceTheKeys) {
  for (Index const num_bins : {7, 50'000}) {
    auto const keys = random_keys(100'000, num_bins);
    expect_bins_from<TypeParam, int>(keys, num_bins, [&](auto const& starts, auto const& order) {
      auto const both = slice(order, 0, 100'000);
      Kokkos::deep_copy(both, upload<TypeParam>(keys));
      bin_by_key(TypeParam{}, both, num_bins, starts, both);
    });
  }
}

TYPED_TEST(BinByKey, StridedViews) {
  using Table = Kokkos::View<int* [2], Kokkos::LayoutRight, typename TypeParam::memory_space>;
  auto const keys = upload<TypeParam, int>({2, -1, 0, -1, 2, -1, 3, -1, 0, -1});
  auto const starts = upload<TypeParam>(std::vector<int>(10, 9));
  auto const order = upload<TypeParam>(std::vector<int>(10, 9));
  auto const column = [](auto const& view) {
    return Kokkos::subview(Table(view.data(), 5), Kokkos::ALL, 0);
  };
  bin_by_key(TypeParam{}, column(keys), 4, column(starts), column(order));
  EXPECT_TRUE(same(download(starts), {0, 9, 2, 9, 2, 9, 4, 9, 5, 9}));
  EXPECT_TRUE(same(download(order), {1, 9, 4, 9, 0, 9, 2, 9, 3, 9}));
}

TYPED_TEST(BinByKey, RefusesBadOutputs) {
  TypeParam const exec;
  auto const keys = upload<TypeParam>(std::vector<int>(70'000));
  auto const out = upload<TypeParam>(std::vector<int>(70'010));
  auto const starts = slice(out, 0, 5);
  auto const order = slice(out, 5, 70'005);
  auto const narrow = upload<TypeParam>(std::vector<std::uint16_t>(70'000));
  auto const bytes = upload<TypeParam>(std::vector<std::uint8_t>(70'000));
  EXPECT_TRUE(refused("num_bins is -1", [&] { bin_by_key(exec, keys, -1, starts, order); }));
  EXPECT_TRUE(refused("num_bins is 0", [&] { bin_by_key(exec, keys, 0, starts, order); }));
  EXPECT_TRUE(refused("offsets has extent 5", [&] { bin_by_key(exec, keys, 5, starts, order); }));
  EXPECT_TRUE(refused("order has", [&] { bin_by_key(exec, keys, 4, starts, slice(out, 5, 99)); }));
  EXPECT_TRUE(refused("overlap", [&] { bin_by_key(exec, keys, 4, slice(out, 1, 6), order); }));
  EXPECT_TRUE(refused("overlap", [&] { bin_by_key(exec, keys, 4, slice(keys, 0, 5), order); }));
  EXPECT_TRUE(refused("too many for the type of offsets",
                      [&] { bin_by_key(exec, bytes, 4, narrow, narrow); }));
}

TYPED_TEST(BinByKey, RefusesAKeyThatIsNoBin) {
  auto const starts = upload<TypeParam>(std::vector<int>(3'001));
  auto const order = upload<TypeParam>(std::vector<int>(50'000));
  for (int const bad : {3'000, -1}) {
    auto keys = random_keys(50'000, 3'000);
    keys[41'234] = bad;
    expect_refused_in_kernel<TypeParam>(
        "keys(41234) is " + std::to_string(bad) + ", but there are 3000 bins",
        [&] { bin_by_key(TypeParam{}, upload<TypeParam>(keys), 3'000, starts, order); });
  }
}

} // namespace scansion::test
