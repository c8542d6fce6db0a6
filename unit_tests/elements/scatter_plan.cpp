// SPDX-License-Identifier: BSD-3-Clause
#include "elements/oracle.hpp"
#include "support/events.hpp"

#include <scansion/scatter_plan.hpp>

#include <cmath>
#include <set>

namespace scansion::test {

SCANSION_SUITE(Scatter);

// std::accumulate, in an order that no compiler may change.
template <class Iterator>
double add_in_order(Iterator first, Iterator last, double start) {
  double volatile sum = start;
  for (; first != last; ++first)
    sum = sum + *first;
  return sum;
}

// Contributions (element, corner, component) whose sums depend on their order.
struct Forces {
  TestElements elements;
  int width;
  std::vector<double> values;

  Forces(TestElements const& given, int components)
      : elements(given), width(components),
        values(std::size_t{1} * given.count() * given.corners * width) {
    std::mt19937 random(width);
    for (double& value : values)
      value = std::ldexp(static_cast<double>(random()) / 3 - 7e8, -static_cast<int>(random() % 40));
  }

  Forces reordered(std::vector<int> const& order) const {
    Forces other(elements.reordered(order), width);
    Index const row = Index{elements.corners} * width;
    for (int e = 0; e < elements.count(); ++e)
      std::copy_n(values.begin() + order[e] * row, row, other.values.begin() + e * row);
    return other;
  }

  // The terms of each component of each total.
  std::vector<std::vector<double>> terms() const {
    std::vector<std::vector<double>> all(std::size_t{1} * elements.num_owned * width);
    double const* value = values.data();
    for (auto const& tuple : elements.tuples)
      for (int const point : tuple)
        for (int k = 0; k < width; ++k, ++value)
          if (point < elements.num_owned)
            all[point * width + k].push_back(*value);
    return all;
  }

  std::vector<double> by_chunks(Index chunk = 256) const {
    std::vector<double> totals;
    for (auto const& some : terms()) {
      double volatile sum = 0;
      auto next = some.begin();
      for (; some.end() - next >= chunk; next += chunk)
        sum = sum + add_in_order(next, next + chunk, 0.0);
      totals.push_back(add_in_order(next, some.end(), sum));
    }
    return totals;
  }

  std::vector<double> by_serial_loop() const { return by_chunks(INT64_MAX); }

  // Calls scatter(in, totals) on totals that hold `before`, and that have a spare row.
  template <class Exec, class Call>
  std::vector<double> totals_after(double before, Call const& scatter) const {
    using Memory = typename Exec::memory_space;
    auto const in = upload<Exec>(values);
    auto const out = upload<Exec>(std::vector<double>((elements.num_owned + 1UL) * width, before));
    scatter(Kokkos::View<double const***, Kokkos::LayoutRight, Memory>(in.data(), elements.count(),
                                                                       elements.corners, width),
            Kokkos::View<double**, Kokkos::LayoutRight, Memory>(out.data(), elements.num_owned + 1,
                                                                width));
    std::vector<double> totals = download(out);
    EXPECT_EQ(std::count(totals.end() - width, totals.end(), before), width);
    totals.resize(totals.size() - width);
    return totals;
  }

  template <class Exec, class... Keys>
  std::vector<double> by_plan(Keys const&... keys) const {
    auto const plan =
        scatter_plan(Exec{}, elements.list<Exec>(), priorities(upload<Exec>(keys))...);
    return totals_after<Exec>(1e300,
                              [&](auto in, auto out) { scatter_assign(Exec{}, plan, in, out); });
  }
};

// Point 3 gets `spokes` corners.
inline TestElements with_hub(int spokes) {
  TestElements elements = random_elements(spokes + 100, 2, 2'000);
  for (int e = 0; e < elements.count(); ++e) {
    std::replace(elements.tuples[e].begin(), elements.tuples[e].end(), 3, 4);
    if (e < spokes)
      elements.tuples[e][e % 2] = 3;
  }
  return elements;
}

TYPED_TEST(Scatter, HasTheBitsOfASerialLoop) {
  for (int const count : {0, 1, 31, 32, 33, 479, 480, 481, 4'095, 4'096, 4'097, 30'000}) {
    for (auto const& [corners, width] : {Edge{1, 1}, Edge{3, 7}, Edge{4, 3}}) {
      Forces const forces(random_elements(count, corners, count / 2 + 5), width);
      ASSERT_TRUE(same(forces.by_plan<TypeParam>(), forces.by_serial_loop()))
          << count << " elements of " << corners;
    }
  }
  for (TestElements const& odd :
       {with_hub(255), with_hub(256), with_hub(511), random_elements(0, 2, 0),
        random_elements(9, 0, 4), TestElements{2, 2, 0, {{0, 1}}}}) {
    Forces const forces(odd, 3);
    EXPECT_TRUE(same(forces.by_plan<TypeParam>(), forces.by_serial_loop()));
  }
}

TYPED_TEST(Scatter, HubsAreSummedInChunks) {
  for (TestElements const& elements :
       {with_hub(512), with_hub(513), with_hub(70'000), random_elements(9'000, 3, 50),
        TestElements{1, 1, 1, AdjacencyLists(768, {0})}}) {
    Forces const forces(elements, 4);
    EXPECT_TRUE(same(forces.by_plan<TypeParam>(), forces.by_chunks()));
    EXPECT_FALSE(same(forces.by_serial_loop(), forces.by_chunks()));
  }
}

TYPED_TEST(Scatter, KeysMakeTheOrderOfTheListIrrelevant) {
  for (TestElements const& elements : {random_elements(5'000, 3, 900), with_hub(3'000)}) {
    Forces const forces(elements, 3);
    auto const rising = ids(elements.count());
    auto const expected = forces.reordered(by_falling(rising, rising)).by_chunks();
    auto const order = ids_in_random_order(elements.count());
    EXPECT_FALSE(same(forces.reordered(order).by_plan<TypeParam>(), expected));
    EXPECT_TRUE(same(forces.reordered(order).by_plan<TypeParam>(order), expected));
    EXPECT_TRUE(same(forces.by_plan<TypeParam>(rising), expected));
  }
}

TYPED_TEST(Scatter, AddsWithLabelsButNoAllocationOrFence) {
  for (TestElements const& elements : {random_elements(900, 4, 2'000), with_hub(1'000)}) {
    Forces const forces(elements, 3);
    forces.by_plan<TypeParam>(); // fills the pool
    auto expected = forces.by_chunks();
    for (double& total : expected)
      total += 0.5;
    auto const plan = scatter_plan(TypeParam{}, elements.list<TypeParam>());
    Events events;
    EXPECT_TRUE(same(forces.totals_after<TypeParam>(0.5,
                                                    [&](auto in, auto out) {
                                                      events = watch([&] {
                                                        scatter_add(TypeParam{}, plan, in, out);
                                                      });
                                                    }),
                     expected));
    EXPECT_EQ(events.allocations, std::vector<std::string>{});
    EXPECT_EQ(events.fences, std::vector<std::string>{});
    EXPECT_EQ(beginnings(events.kernels), std::set<std::string>{"scansion::scatter_add"});
  }
}

TYPED_TEST(Scatter, TakesEveryShape) {
  using Memory = typename TypeParam::memory_space;
  using Matrix = Kokkos::View<std::int8_t**, Kokkos::LayoutLeft, Memory>;
  Workspace<TypeParam> const workspace;
  auto const plan =
      scatter_plan(TypeParam{}, TestElements{2, 4, 3, {{0, 1}, {1, 3}}}.list<TypeParam>());
  EXPECT_EQ(plan.num_elements(), 2);
  EXPECT_EQ(plan.num_owned(), 3);
  auto const bytes = upload<TypeParam, std::int8_t>({100, 101, 102, 103});
  auto const out = upload<TypeParam>(std::vector<int>(6, -1));
  Kokkos::View<int**, Kokkos::LayoutLeft, Memory> const vectors(out.data(), 3, 2);

  scatter_assign(workspace, plan, bytes, out); // a scalar an element
  EXPECT_EQ(download(out), (std::vector{100, 201, 0, -1, -1, -1}));
  scatter_assign(workspace, plan, Matrix(bytes.data(), 2, 2), out); // a scalar a corner
  EXPECT_EQ(download(out), (std::vector{100, 203, 0, -1, -1, -1}));
  scatter_assign(workspace, plan, Matrix(bytes.data(), 2, 2), vectors); // a vector an element
  EXPECT_EQ(download(out), (std::vector{100, 201, 0, 102, 205, 0}));
}

TYPED_TEST(Scatter, BadArgumentsAreRefused) {
  using Memory = typename TypeParam::memory_space;
  using Cube = Kokkos::View<double const***, Kokkos::LayoutRight, Memory>;
  using Matrix = Kokkos::View<double**, Kokkos::LayoutRight, Memory>;
  TypeParam const exec;
  auto const list = TestElements{2, 3, 3, {{0, 1}, {1, 2}}}.list<TypeParam>();
  EXPECT_TRUE(refused("scatter_plan: element 1 has point 2 in column 1",
                      [&] { scatter_plan(exec, element_list(list.points, 2, 2)); }));
  EXPECT_TRUE(refused("priorities has extent 1, but 2 are needed",
                      [&] { scatter_plan(exec, list, priorities(upload<TypeParam, int>({1}))); }));

  auto const plan = scatter_plan(exec, list);
  auto const memory = upload<TypeParam>(std::vector<double>(40));
  double* const in = memory.data();
  auto const summing = [&](Cube const& from, int first, int points) {
    return [=] { scatter_assign(exec, plan, from, Matrix(in + first, points, 3)); };
  };
  EXPECT_TRUE(refused("contributions of 1 elements", summing(Cube(in, 1, 2, 3), 20, 3)));
  EXPECT_TRUE(
      refused("totals of 2 points, but the plan has 2 and 3", summing(Cube(in, 2, 2, 3), 20, 2)));
  EXPECT_TRUE(refused("of 3 corners, but an element has 2", summing(Cube(in, 2, 3, 3), 20, 3)));
  EXPECT_TRUE(refused("have 2 components, but totals 3", summing(Cube(in, 2, 2, 2), 20, 3)));
  EXPECT_TRUE(refused("overlaps contributions", summing(Cube(in, 2, 2, 3), 11, 3)));
  EXPECT_NO_THROW(summing(Cube(in, 3, 2, 3), 12, 3)());
}

} // namespace scansion::test
