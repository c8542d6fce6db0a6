// SPDX-License-Identifier: BSD-3-Clause
#include "scan/oracle.hpp"

#include <scansion/axis_scan.hpp>

#include <array>

namespace scansion::test {

SCANSION_SUITE(AxisScan);

using Triple = std::array<Index, 3>;

template <class Exec>
using Strided = Kokkos::View<Halves***, Kokkos::LayoutStride, typename Exec::memory_space>;

struct Box {
  Triple extents;
  Triple strides;
  Index first = 0;

  Index at(Triple i) const {
    return first + i[0] * strides[0] + i[1] * strides[1] + i[2] * strides[2];
  }

  template <class Visit>
  void for_each(Visit const& visit) const {
    for (Index i = 0; i < extents[0] * extents[1] * extents[2]; ++i)
      visit(Triple{i % extents[0], i / extents[0] % extents[1], i / extents[0] / extents[1]});
  }

  template <class Exec>
  Strided<Exec> in(Array<Halves, Exec> const& memory) const {
    return Strided<Exec>(memory.data() + first,
                         Kokkos::LayoutStride(extents[0], strides[0], extents[1], strides[1],
                                              extents[2], strides[2]));
  }
};

Box left(Triple n, Index padding = 0) {
  return {n, {1, n[0] + padding, (n[0] + padding) * n[1]}};
}

Box right(Triple n, Index padding = 0) {
  return {n, {(n[2] + padding) * n[1], n[2] + padding, 1}};
}

// `out` after an exclusive scan from 5.
std::vector<Halves> serial_axis_scan(int axis, std::vector<Halves> const& in, Box from,
                                     std::vector<Halves> out, Box to) {
  from.for_each([&](Triple i) {
    Triple before = i;
    --before[axis];
    out[to.at(i)] = i[axis] == 0 ? 5 : ComposeHalves{}(out[to.at(before)], in[from.at(before)]);
  });
  return out;
}

TYPED_TEST(AxisScan, EveryAxisAndLayout) {
  for (Triple const n : {Triple{1, 1, 1}, Triple{0, 3, 2}, Triple{5, 1, 7}, Triple{3, 9000, 2},
                         Triple{130, 11, 131}}) {
    auto const values = random_values<Halves>((n[0] + 3) * n[1] * (n[2] + 3));
    auto const in = upload<TypeParam>(values);
    for (auto const& [from, to] :
         {std::pair(left(n), left(n)), std::pair(right(n), right(n)),
          std::pair(left(n, 3), right(n)), std::pair(right(n), left(n, 1))}) {
      for (int axis = 0; axis < 3; ++axis) {
        auto const out = upload<TypeParam>(values);
        auto const target = to.template in<TypeParam>(out);
        auto const source = from.template in<TypeParam>(from.strides == to.strides ? out : in);
        axis_exclusive_scan(TypeParam{}, axis, source, target, 5, ComposeHalves{});
        ASSERT_TRUE(same(download(out), serial_axis_scan(axis, values, from, values, to)))
            << n[0] << " x " << n[1] << " x " << n[2] << ", axis " << axis;
      }
    }
  }
}

TYPED_TEST(AxisScan, RankTwoIntoALargerView) {
  using Memory = typename TypeParam::memory_space;
  auto const narrow = upload<TypeParam, std::int8_t>({100, 100, 100, 1, 2, 3});
  auto const wide = upload<TypeParam>(std::vector<int>(9, -1));
  Kokkos::View<std::int8_t const**, Kokkos::LayoutRight, Memory> const in(narrow.data(), 2, 3);
  Kokkos::View<int**, Kokkos::LayoutLeft, Memory> const out(wide.data(), 3, 3);
  axis_inclusive_scan(TypeParam{}, 1, in, out);
  EXPECT_TRUE(same(download(wide), {100, 1, -1, 200, 3, -1, 300, 6, -1}));
  axis_inclusive_scan(TypeParam{}, 0, in, out, Sum{}, 10);
  EXPECT_TRUE(same(download(wide), {110, 111, -1, 110, 112, -1, 110, 113, -1}));
}

template <class Exec>
testing::AssertionResult refused_boxes(std::string const& text, int axis, Box from, Box to) {
  auto const memory = upload<Exec>(std::vector<Halves>(200));
  return refused(text, [&] {
    axis_exclusive_scan(Exec{}, axis, from.in<Exec>(memory), to.in<Exec>(memory), 5,
                        ComposeHalves{});
  });
}

TYPED_TEST(AxisScan, Refusals) {
  Box const box = left({2, 3, 4});
  EXPECT_TRUE(
      refused_boxes<TypeParam>("scansion::axis_exclusive_scan: the axis is 3", 3, box, box));
  EXPECT_TRUE(refused_boxes<TypeParam>("the axis is -1", -1, box, box));
  EXPECT_TRUE(
      refused_boxes<TypeParam>("extent 2 on axis 1, but in has 3", 0, box, left({2, 2, 4})));
  EXPECT_TRUE(refused_boxes<TypeParam>("stride 0 on axis 2", 0, box, {{2, 3, 4}, {1, 2, 0}, 100}));
}

// Random pairs of boxes in one array, against the sets of elements they touch.
TEST(Overlap, IsExactForBoxes) {
  std::vector<Halves> const memory(400);
  std::mt19937 random(1);
  int overlaps = 0;
  constexpr int trials = 20'000;
  for (int trial = 0; trial < trials; ++trial) {
    std::set<Index> touched[2];
    auto const draw = [&](std::set<Index>& elements) {
      Box box{{}, {}, static_cast<Index>(random() % 30)};
      detail::Placement where(memory.data() + box.first);
      for (int k = 0; k < 3; ++k) {
        box.extents[k] = 1 + static_cast<Index>(random() % 3);
        box.strides[k] = 1 + static_cast<Index>(random() % 24);
        where.set_axis(k, box.extents[k], box.strides[k]);
      }
      box.for_each([&](Triple i) { elements.insert(box.at(i)); });
      return where;
    };
    auto const a = draw(touched[0]);
    auto const b = draw(touched[1]);
    bool const expected = std::any_of(touched[0].begin(), touched[0].end(),
                                      [&](Index i) { return touched[1].count(i) > 0; });
    ASSERT_EQ(detail::overlap(a, b), expected) << "trial " << trial;
    overlaps += expected ? 1 : 0;
  }
  EXPECT_GT(overlaps, trials / 10);
  EXPECT_LT(overlaps, trials * 9 / 10);
}

} // namespace scansion::test
