// SPDX-License-Identifier: BSD-3-Clause
// The orders that run on the host, and those that a caller gives.

#include "coloring/oracle.hpp"

#include <limits>
#include <set>
#include <tuple>

namespace scansion::test {

SCANSION_SUITE(ColorOrder);

// Takes out the vertex of the highest key(v, taken neighbors), again and again. Of equal keys, that
// whose neighbor was taken last goes first, and then that of the highest id.
template <class Key>
std::vector<int> take_greedily(AdjacencyLists const& rows, Key const& key) {
  std::vector<int> order;
  std::vector<int> left = ids(rows.size());
  std::vector<int> hits(rows.size(), 0);
  std::vector<int> last_hit(rows.size(), -1);
  while (!left.empty()) {
    auto const best = std::max_element(left.begin(), left.end(), [&](int u, int v) {
      return std::tuple(key(u, hits[u]), last_hit[u], u) <
             std::tuple(key(v, hits[v]), last_hit[v], v);
    });
    for (int const u : rows[*best]) {
      ++hits[u];
      last_hit[u] = static_cast<int>(order.size());
    }
    order.push_back(*best);
    left.erase(best);
  }
  return order;
}

std::vector<int> serial_dsatur(AdjacencyLists const& rows) {
  std::vector<int> colors(rows.size());
  std::vector<int> left = ids(rows.size());
  std::vector<std::set<int>> nearby(rows.size());
  while (!left.empty()) {
    auto const best = std::max_element(left.begin(), left.end(), [&](int u, int v) {
      return std::pair(nearby[u].size(), rows[u].size()) <
             std::pair(nearby[v].size(), rows[v].size());
    });
    while (nearby[*best].count(colors[*best]) != 0)
      ++colors[*best];
    for (int const u : rows[*best])
      nearby[u].insert(colors[*best]);
    left.erase(best);
  }
  return colors;
}

TYPED_TEST(ColorOrder, HostOrdersFollowTheirDefinitions) {
  for (TestGraph const& source :
       {random_graph(1, 0), random_graph(500, 300), star(40, 7), random_graph(600, 5'000, true),
        random_graph(200, 50'000), random_graph(170, 70'000)}) {
    SCOPED_TRACE(source.name);
    auto const rows = source.rows();
    auto const graph = build<TypeParam>(source);
    auto const most_colored = take_greedily(rows, [](int /*v*/, int hits) { return hits; });
    auto const removed = take_greedily(
        rows, [&](int v, int hits) { return hits - static_cast<int>(rows[v].size()); });
    EXPECT_TRUE(has_colors(color(TypeParam{}, graph, {Order::MaxCardinality}),
                           first_fit(rows, most_colored)));
    EXPECT_TRUE(has_colors(color(TypeParam{}, graph, {Order::SmallestLast}),
                           first_fit(rows, {removed.rbegin(), removed.rend()})));
    EXPECT_TRUE(has_colors(color(TypeParam{}, graph, {Order::Dsatur}), serial_dsatur(rows)));
  }
}

// The colors come in no order and repeat, so words fill before the earlier ones do.
TEST(NearbyColors, AgreeWithASet) {
  std::mt19937 random(1);
  detail::NearbyColors nearby(2);
  std::set<int> expected[2];
  for (int step = 0; step < 20'000; ++step) {
    int const v = step % 2;
    auto const color = static_cast<int>(random() % (v == 0 ? 700 : 50'000));
    ASSERT_EQ(nearby.add(v, color), expected[v].insert(color).second) << "step " << step;
  }
}

TYPED_TEST(ColorOrder, HostOrdersSeeTheGraphNotItsRows) {
  TestGraph const source = random_graph(2'000, 9'000, true);
  AdjacencyLists rows(source.size);
  for (auto const& [u, v] : source.edges) // one way, unsorted, with repeats and ghosts
    rows[u].insert(rows[u].end(), {v, source.size + v});
  auto const view = Csr<>(rows).view<TypeParam>(2 * source.size);
  for (Order const order : host_orders)
    EXPECT_TRUE(has_colors(color(TypeParam{}, view, {order}),
                           download(color(TypeParam{}, build<TypeParam>(source), {order}).colors)));
}

TYPED_TEST(ColorOrder, MaxCardinalityGivesClothThreeColors) {
  EXPECT_EQ(color(TypeParam{}, build<TypeParam>(cloth(150)), {Order::MaxCardinality}).num_colors,
            3);
}

// Interval graphs are chordal, and their largest clique is the most intervals over one point.
TYPED_TEST(ColorOrder, MaxCardinalityIsOptimalOnChordalGraphs) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 10; ++trial) {
    TestGraph source{"intervals", 200, {}};
    AdjacencyLists covering(330);
    for (int v = 0; v < source.size; ++v) {
      for (auto point = random() % 300, end = point + 1 + random() % 30; point < end; ++point) {
        for (int const u : covering[point])
          source.edges.push_back({u, v});
        covering[point].push_back(v);
      }
    }
    auto const depths = lengths_of(covering);
    EXPECT_EQ(color(TypeParam{}, build<TypeParam>(source), {Order::MaxCardinality}).num_colors,
              *std::max_element(depths.begin(), depths.end()));
  }
}

TYPED_TEST(ColorOrder, Permutations) {
  TestGraph const source = random_graph(20'000, 90'000, true);
  auto vertices = ids(source.size);
  std::shuffle(vertices.begin(), vertices.end(), std::mt19937(1));
  EXPECT_TRUE(has_colors(
      color(TypeParam{}, build<TypeParam>(source), permutation(upload<TypeParam>(vertices))),
      first_fit(source.rows(), vertices)));
}

// In a clique, the color of a vertex is its place in the order.
template <class Exec, class Key>
void expect_order_of(std::vector<Key> const& keys) {
  TestGraph const source = clique(static_cast<int>(keys.size()));
  EXPECT_TRUE(has_colors(color(Exec{}, build<Exec>(source), priorities(upload<Exec>(keys))),
                         first_fit(source.rows(), by_falling(keys, ids(keys.size())))));
}

TYPED_TEST(ColorOrder, Priorities) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  expect_order_of<TypeParam, float>({});
  expect_order_of<TypeParam, float>({7, 7, 7});
  expect_order_of<TypeParam, double>({2, -1e300, 0, 1e300, -2, 2});
  // Written out, since a compiler's liberties may change how the oracle compares these.
  auto const edge_cases =
      upload<TypeParam, float>({-0.F, 1.5, -infinity, 0, -2, infinity, -0.F, -1.5, 1e-40F});
  EXPECT_TRUE(has_colors(color(TypeParam{}, build<TypeParam>(clique(9)), priorities(edge_cases)),
                         {3, 1, 8, 4, 7, 0, 5, 6, 2}));
  expect_order_of<TypeParam, Index>({0, INT64_MIN, -1, INT64_MAX, 1, -1, INT64_MAX - 1});
  EXPECT_LT(detail::ordered_bits(UINT64_MAX / 2), detail::ordered_bits(UINT64_MAX));
}

TYPED_TEST(ColorOrder, BadOrdersAreRefused) {
  auto const triangle = build<TypeParam>(clique(3));
  auto const listing = [&](std::vector<int> const& vertices) {
    return [=] { color(TypeParam{}, triangle, permutation(upload<TypeParam>(vertices))); };
  };
  auto const ranking = [&](std::vector<float> const& keys) {
    return [=] { color(TypeParam{}, triangle, priorities(upload<TypeParam>(keys))); };
  };
  float const nan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_TRUE(refused("permutation has extent 2, but the graph has 3", listing({0, 1})));
  EXPECT_TRUE(refused("permutation(1) is 3", listing({0, 3, 1})));
  EXPECT_TRUE(refused("permutation(2) is -1", listing({0, 1, -1})));
  EXPECT_TRUE(refused("permutation(2) repeats vertex 1", listing({1, 0, 1})));
  EXPECT_TRUE(refused("priorities has extent 1", ranking({0})));
  EXPECT_TRUE(refused("priorities(1) is not a number", ranking({0, nan, 1})));
  EXPECT_TRUE(refused("priorities(2) is not a number", ranking({0, 1, -nan})));
}

} // namespace scansion::test
