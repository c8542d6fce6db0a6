// SPDX-License-Identifier: BSD-3-Clause
#include "coloring/oracle.hpp"
#include "support/events.hpp"

#include <scansion/color_classes.hpp>

namespace scansion::test {

SCANSION_SUITE(Classes);

TYPED_TEST(Classes, AreAStableSort) {
  std::mt19937 random(1);
  for (int const size : {0, 1, 1'919, 1'921, 2'047, 2'049, 16'383, 16'385, 40'000}) {
    for (int const num_colors : {1, 33, 1'025}) {
      std::vector<int> colors(size);
      AdjacencyLists members(num_colors);
      for (int v = 0; v < size; ++v)
        members[colors[v] = static_cast<int>(random() % num_colors)].push_back(v);
      Csr<> const expected(members);
      auto const classes = color_classes(TypeParam{}, coloring_of<TypeParam>(colors, num_colors));
      EXPECT_EQ(classes.num_colors(), num_colors);
      EXPECT_TRUE(same(classes.offsets, expected.row_map));
      EXPECT_TRUE(same(download(classes.vertices), expected.entries));
    }
  }
}

TYPED_TEST(Classes, ColorsOutOfRangeAreRefused) {
  auto const grouping = [](std::vector<int> const& colors, int num_colors) {
    return [=] { color_classes(TypeParam{}, coloring_of<TypeParam>(colors, num_colors)); };
  };
  EXPECT_TRUE(refused("color_classes: vertex 1 has color -1", grouping({0, -1}, 1)));
  EXPECT_TRUE(refused("num_colors is -1", grouping({}, -1)));
}

struct Tagged {};

// On a ring, each vertex mixes in its neighbors' values, so the result shows the order of the
// colors.
struct Relax {
  unsigned* values;
  int size;

  KOKKOS_FUNCTION void operator()(int v) const {
    values[v] += 3 * values[(v + 1) % size] + 5 * values[(v + size - 1) % size] + v;
  }
  KOKKOS_FUNCTION void operator()(Tagged /*tag*/, int v) const { values[v] *= 7; }
  KOKKOS_FUNCTION void operator()(int v, Index& sum) const { sum += v; }

  // Half the largest of the negative numbers -2 v - 4.
  KOKKOS_FUNCTION void operator()(Tagged /*tag*/, int v, int& most) const {
    join(Tagged{}, most, -2 * v - 4);
  }
  KOKKOS_FUNCTION void init(Tagged /*tag*/, int& most) const { most = -4 * size; }
  KOKKOS_FUNCTION void join(Tagged /*tag*/, int& most, int const& other) const {
    most = detail::greater(most, other);
  }
  KOKKOS_FUNCTION void final(Tagged /*tag*/, int& most) const { most /= 2; }
};

// Color 2 is unused.
template <class Exec>
auto ring_classes(int size) {
  std::vector<int> colors(size);
  for (int v = 0; v < size; ++v)
    colors[v] = v % 3 == 0 ? 3 : v % 3 - 1;
  return color_classes(Exec{}, coloring_of<Exec>(colors, 4));
}

TYPED_TEST(Classes, LoopsTakeOneColorAtATime) {
  constexpr int size = 3'000;
  auto const classes = ring_classes<TypeParam>(size);
  std::vector<unsigned> expected(size, 1);
  auto const values = upload<TypeParam>(expected);
  Events const events = watch([&] {
    for_each_color("relax", TypeParam{}, classes, Relax{values.data(), size});
    for_each_color<Tagged>("relax", TypeParam{}, classes, Relax{values.data(), size});
  });

  for (int const v : download(classes.vertices))
    Relax{expected.data(), size}(v);
  for (unsigned& value : expected)
    value *= 7;
  EXPECT_TRUE(same(download(values), expected));
  EXPECT_EQ(events.kernels, std::vector<std::string>(8, "scansion::for_each_color::relax"));
}

TYPED_TEST(Classes, BadOffsetsAreRefused) {
  auto classes = ring_classes<TypeParam>(3);
  Relax const functor{nullptr, 3};
  Index sum = 0;
  for (std::vector<int> const& offsets : AdjacencyLists{{}, {-1, 3}, {0, 2, 1}, {0, 4}}) {
    classes.offsets = offsets;
    EXPECT_TRUE(refused("in [0, 3]", [&] { for_each_color("", TypeParam{}, classes, functor); }));
    EXPECT_TRUE(
        refused("in [0, 3]", [&] { for_each_color("", TypeParam{}, classes, functor, sum); }));
  }
}

TYPED_TEST(Classes, LoopsReduce) {
  constexpr int size = 3'000;
  constexpr Index sum_of_ids = Index{size} * (size - 1) / 2;
  TypeParam const exec;
  auto const classes = ring_classes<TypeParam>(size);
  Relax const functor{nullptr, size};

  Index sum = -1;
  for_each_color("sum", exec, classes, functor, sum);
  EXPECT_EQ(sum, sum_of_ids);
  for_each_color("sum", exec, decltype(classes){}, functor, sum);
  EXPECT_EQ(sum, 0);

  Kokkos::View<Index, typename TypeParam::memory_space> const on_device("sum");
  for_each_color("sum", exec, classes, functor, on_device);
  EXPECT_EQ(download(on_device), std::vector{sum_of_ids});

  int most = 0;
  for_each_color<Tagged>("own join", exec, classes, functor, most);
  EXPECT_EQ(most, -2);
  for_each_color<Tagged>("reducer", exec, classes, functor, Kokkos::Max<int>(most));
  EXPECT_EQ(most, -4);
}

} // namespace scansion::test
