// SPDX-License-Identifier: BSD-3-Clause
// Every space against one plain model of the fixed grouping, and so against every other space.
// Users keep these bits, so the model must never follow a change in the library.

#include "segments/mixes.hpp"

#include <scansion/axis_scan.hpp>
#include <scansion/segmented_reduce.hpp>

namespace scansion::test {

SCANSION_SUITE(Reproducible);

template <class T>
struct Part {
  T sum{};
  bool restarts = false;
  bool empty = true;

  Part operator+(Part const& next) const {
    if (empty || next.empty)
      return empty ? next : *this;
    return next.restarts ? next : Part{sum + next.sum, restarts, false};
  }
};

// Each part joined with those before it among its 32, in steps of 1, 2, 4, 8 and 16.
template <class T>
std::vector<Part<T>> scan_by_32(std::vector<Part<T>> parts) {
  for (std::size_t step = 1; step < 32; step *= 2)
    for (std::size_t k = parts.size(); k-- > 0;)
      if (k % 32 >= step)
        parts[k] = parts[k - step] + parts[k];
  return parts;
}

// For each part, all before it: the earlier groups of 32, then the earlier parts of its own.
template <class T>
std::vector<Part<T>> before_each(std::vector<Part<T>> const& parts) {
  auto const up_to = scan_by_32(parts);
  std::vector<Part<T>> groups;
  for (std::size_t k = 31; k < parts.size(); k += 32)
    groups.push_back(up_to[k]);
  groups.emplace_back();
  auto const above = parts.size() > 32 ? before_each(groups) : std::vector<Part<T>>(1);
  std::vector<Part<T>> before(parts.size());
  for (std::size_t k = 0; k < parts.size(); ++k)
    before[k] = above[k / 32] + (k % 32 > 0 ? up_to[k - 1] : Part<T>{});
  return before;
}

template <class T>
std::vector<T> model_sums(std::vector<T> values, std::size_t run, Form form, T init,
                          std::vector<char> const& heads = {}) {
  auto const is_head = [&](std::size_t i) { return i == 0 || (!heads.empty() && heads[i] != 0); };
  std::vector<Part<T>> runs((values.size() + run - 1) / run);
  for (std::size_t i = 0; i < values.size(); ++i)
    runs[i / run] = runs[i / run] + Part<T>{values[i], is_head(i), false};

  auto const up_to = scan_by_32(runs);
  std::vector<Part<T>> in_tile(runs.size());
  std::vector<Part<T>> tiles((runs.size() + 127) / 128);
  for (std::size_t r = 0; r < runs.size(); ++r) {
    for (std::size_t last = r / 128 * 128 + 31; last < r; last += 32)
      in_tile[r] = in_tile[r] + up_to[last];
    in_tile[r] = in_tile[r] + (r % 32 > 0 ? up_to[r - 1] : Part<T>{});
    tiles[r / 128] = in_tile[r] + runs[r];
  }

  auto const before_tile = before_each(tiles);
  T running{};
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i % run == 0) {
      running = (before_tile[i / run / 128] + in_tile[i / run]).sum;
      running = form == Form::Inclusive ? running : init + running;
    }
    T const before = is_head(i) ? init : running;
    running = is_head(i) && form == Form::Inclusive ? values[i] : before + values[i];
    values[i] = form == Form::Exclusive ? before : running;
  }
  return values;
}

constexpr int float_run = 52;
constexpr int double_run = 26;

template <class T>
std::vector<T> inexact_values(Index size) {
  std::mt19937 random(1);
  std::vector<T> values(size);
  for (T& x : values)
    x = (static_cast<T>(random() % 100'000) - 45'000) / 7;
  return values;
}

// The largest has three levels of tiles, and is past the size from which the host streams.
TYPED_TEST(Reproducible, FloatScans) {
  constexpr Index tile = 128 * float_run;
  auto const values = inexact_values<float>(1300 * tile + 5);
  auto const expected = model_sums(values, float_run, Form::Inclusive, 0.F);
  ASSERT_FALSE(same(expected, sums(values))) << "these values do not show the grouping";
  auto const in = upload<TypeParam>(values);
  auto const out = upload<TypeParam>(values);
  for (Index const size : {Index{1}, Index{53}, tile - 1, tile, tile + 1, 32 * tile, 33 * tile + 1,
                           128 * tile, 128 * tile + 1, static_cast<Index>(values.size())}) {
    inclusive_scan(TypeParam{}, slice(in, 0, size), out, reproducible(Sum{}));
    ASSERT_TRUE(same(download(slice(out, 0, size)), {expected.begin(), expected.begin() + size}));
  }
}

TYPED_TEST(Reproducible, DoubleScansInPlaceAndStrided) {
  constexpr Index size = 250'001;
  auto const values = inexact_values<double>(size);
  auto const expected = model_sums(values, double_run, Form::Exclusive, 0.1);
  auto const data = upload<TypeParam>(values);
  exclusive_scan(TypeParam{}, data, data, 0.1, reproducible(Sum{}));
  EXPECT_TRUE(same(download(data), expected));

  auto const backwards = upload<TypeParam, double>({values.rbegin(), values.rend()});
  reverse_exclusive_scan(TypeParam{}, backwards, backwards, 0.1, reproducible(Sum{}));
  EXPECT_TRUE(same(download(backwards), {expected.rbegin(), expected.rend()}));
}

TYPED_TEST(Reproducible, SegmentedScansAndReductions) {
  for (Mix const& mix : mixes(250'001)) {
    auto const values = inexact_values<float>(mix.starts.back());
    auto const scanned = model_sums(values, float_run, Form::Inclusive, 0.F, mix.heads());
    std::vector<float> reduced;
    for (std::size_t s = 1; s < mix.starts.size(); ++s)
      reduced.push_back(mix.starts[s] > mix.starts[s - 1] ? scanned[mix.starts[s] - 1] : 0);

    auto const segments = offsets(upload<TypeParam>(mix.starts));
    auto const data = upload<TypeParam>(values);
    auto const out = upload<TypeParam>(std::vector<float>(reduced.size()));
    segmented_reduce(TypeParam{}, segments, data, out, reproducible(Sum{}));
    ASSERT_TRUE(same(download(out), reduced)) << mix.name;
    segmented_inclusive_scan(TypeParam{}, segments, data, data, reproducible(Sum{}));
    ASSERT_TRUE(same(download(data), scanned)) << mix.name;
  }
}

// These scan a value with a count beside it: 16 bytes, and so 13 to a run.
TYPED_TEST(Reproducible, ReductionsByKeys) {
  Mix const mix = uniform_mix(100'001, 1838);
  auto const values = inexact_values<double>(100'001);
  auto const scanned = model_sums(values, 13, Form::Inclusive, 0., mix.heads());
  std::vector<double> reduced;
  for (std::size_t s = 1; s < mix.starts.size(); ++s)
    reduced.push_back(scanned[mix.starts[s] - 1]);
  auto const out = upload<TypeParam>(std::vector<double>(reduced.size()));
  segmented_reduce(TypeParam{}, keys(upload<TypeParam>(mix.keys<int>())), upload<TypeParam>(values),
                   out, reproducible(Sum{}));
  EXPECT_TRUE(same(download(out), reduced));
}

TYPED_TEST(Reproducible, AxisScansDoNotDependOnTheLayout) {
  constexpr int length = 701;
  constexpr int lines = 6;
  auto const values = inexact_values<float>(lines * length);
  auto const expected = model_sums(values, float_run, Form::Inclusive, 0.F,
                                   uniform_mix(lines * length, length).heads());
  auto const in = upload<TypeParam>(values);
  auto const out = upload<TypeParam>(values);
  using Memory = typename TypeParam::memory_space;
  axis_inclusive_scan(TypeParam{}, 2,
                      Kokkos::View<float***, Kokkos::LayoutRight, Memory>(in.data(), 2, 3, length),
                      Kokkos::View<float***, Kokkos::LayoutLeft, Memory>(out.data(), 2, 3, length),
                      reproducible(Sum{}));
  auto const results = download(out);
  for (int i = 0; i < lines * length; ++i)
    ASSERT_EQ(results[i / length / 3 + i / length % 3 * 2 + i % length * lines], expected[i]) << i;
}

TYPED_TEST(Reproducible, OperandsKeepTheirOrder) {
  expect_serial_results<TypeParam, Form::Exclusive, Affine<std::uint32_t>>(
      reproducible(Compose{}), {0, 1, 17, 18, 2175, 2176, 2177, 150'000});
}

} // namespace scansion::test
