// SPDX-License-Identifier: BSD-3-Clause
// Each pair of functions in docs/porting.md must agree.

#include "support/spaces.hpp"

#include <porting.page>

#include <random>

namespace scansion::test {

constexpr int porting_size = 5'000;

template <class T>
Array<T, Exec> random_below(int limit) {
  std::vector<T> values(porting_size);
  std::mt19937 random(limit);
  std::generate(values.begin(), values.end(), [&] { return static_cast<T>(random() % limit); });
  return upload<Exec>(values);
}

// What call(out) leaves in an array, and then what it returns.
template <class T, class Call>
std::vector<T> outcome_of(Call const& call) {
  auto const out = upload<Exec>(std::vector<T>(3 * porting_size, -1));
  int const count = call(out);
  std::vector<T> values = download(out);
  values.push_back(count);
  return values;
}

TEST(Porting, OffsetsFromCounts) {
  auto const by = [](auto offsets) {
    return outcome_of<int>([&](Ints const& out) { return offsets(random_below<int>(9), out); });
  };
  EXPECT_TRUE(same(by(offsets_after), by(offsets_before)));
}

TEST(Porting, Packer) {
  auto const values = random_below<double>(1'000);
  Kokkos::View<double**> const rows(values.data(), porting_size / 4, 4);
  auto const by = [&](auto pack) {
    return outcome_of<double>([&](Doubles const& out) {
      return pack({slice(random_below<int>(5), 0, porting_size / 4), rows, out});
    });
  };
  EXPECT_TRUE(same(by(pack_after), by(pack_before)));
}

TEST(Porting, AtomicAppend) {
  auto const by = [](auto leaving) {
    return outcome_of<int>(
        [&](Ints const& out) { return leaving(random_below<double>(9), 5, out); });
  };
  std::vector<int> expected = by(leaving_before);
  std::sort(expected.begin(), expected.begin() + expected.back());
  EXPECT_TRUE(same(by(leaving_after), expected));
}

struct FilterRow {
  bool ported;
  Doubles r2;
  Ints near;

  KOKKOS_FUNCTION void operator()(Member const& member, int& total) const {
    int const kept = ported ? filter_after(member, r2.data(), porting_size, near.data())
                            : filter_before(member, r2.data(), porting_size, near.data());
    total += kept;
  }
};

TEST(Porting, NeighborFilter) {
  auto const by = [](bool ported) {
    return outcome_of<int>([&](Ints const& out) {
      int kept = 0;
      Kokkos::parallel_reduce(Kokkos::TeamPolicy<>(1, 1, 8),
                              FilterRow{ported, random_below<double>(20), out}, kept);
      return kept;
    });
  };
  EXPECT_TRUE(same(by(true), by(false)));
}

} // namespace scansion::test
