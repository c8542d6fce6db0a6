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

// The values are whole numbers, so every order gives the same sums.
TEST(Porting, Reduction) {
  auto const v = random_below<double>(100);
  EXPECT_EQ(squares_after(v), squares_before(v));
}

TEST(Porting, ScatteredSums) {
  auto const by = [](auto pull) {
    return outcome_of<double>([&](Doubles const& f) {
      pull(random_below<int>(porting_size), random_below<double>(100), f);
      return 0;
    });
  };
  EXPECT_TRUE(same(by(pull_after), by(pull_before)));
}

TEST(Porting, SlotsInBins) {
  constexpr int cells = 300;
  Ints const first("first", cells + 1);
  auto const by = [&](auto bin) {
    return outcome_of<int>([&](Ints const& atoms) {
      bin(random_below<int>(cells), first, atoms);
      return 0;
    });
  };
  std::vector<int> const found = by(bin_after);
  std::vector<int> const starts = download(first);
  std::vector<int> expected = by(bin_before);
  for (int cell = 0; cell < cells; ++cell)
    std::sort(expected.begin() + starts[cell], expected.begin() + starts[cell + 1]);
  EXPECT_TRUE(same(found, expected));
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

} // namespace scansion::test
