// SPDX-License-Identifier: BSD-3-Clause
#include "coloring/oracle.hpp"

#include <scansion/backends/cuda/device/lane_share.hpp>
#include <scansion/distance_two.hpp>

namespace scansion::test {

SCANSION_SUITE(DistanceTwo);

// A two-hop graph with its edges written out.
struct Squared {
  TestGraph graph;
  std::vector<int> paths;

  Squared(int size, AdjacencyLists const& nets) : graph{"squared", size, {}}, paths(size, 0) {
    for (auto const& net : nets) {
      for (int const v : net) {
        paths[v] += static_cast<int>(net.size());
        for (int const u : net)
          graph.edges.push_back({u, v});
      }
    }
  }

  explicit Squared(TestGraph const& source) : Squared(source.size, source.rows()) {
    graph.edges.insert(graph.edges.end(), source.edges.begin(), source.edges.end());
    auto const degrees = lengths_of(source.rows());
    for (int v = 0; v < source.size; ++v)
      paths[v] += degrees[v];
  }

  template <class Exec>
  void expect_colors_of(DistanceTwoGraph<typename Exec::memory_space> const& hops) const {
    auto const rows = graph.rows();
    for (Order const order : parallel_orders) {
      auto const coloring = color(Exec{}, hops, {order});
      EXPECT_TRUE(has_colors(coloring, first_fit(rows, vertices_in(order, paths))));
      EXPECT_TRUE(is_valid_coloring(Exec{}, hops, coloring));
    }
    auto const stored = build<Exec>(graph);
    for (Order const order : host_orders)
      EXPECT_TRUE(has_colors(color(Exec{}, hops, {order}),
                             download(color(Exec{}, stored, {order}).colors)));
  }
};

TYPED_TEST(DistanceTwo, PathOfThree) {
  auto const path = distance_two_graph(TypeParam{}, Csr<>({{1}, {0, 2}, {1}}).view<TypeParam>());
  EXPECT_EQ(color(TypeParam{}, path).num_colors, 3);
  EXPECT_FALSE(is_valid_coloring(TypeParam{}, path, coloring_of<TypeParam>({0, 1, 0}, 2)));
  EXPECT_FALSE(is_valid_coloring(TypeParam{}, path, coloring_of<TypeParam>({0, 0, 1}, 2)));
}

TYPED_TEST(DistanceTwo, MatchesTheSquaredGraph) {
  for (TestGraph const& source :
       {TestGraph{"empty", 0, {}}, TestGraph{"isolated", 3, {}}, cloth(50), clique(34),
        star(260, 9), random_graph(4'000, 8'000), random_graph(700, 1'200, true)}) {
    SCOPED_TRACE(source.name);
    Squared(source).expect_colors_of<TypeParam>(
        distance_two_graph(TypeParam{}, build<TypeParam>(source)));
  }
}

TYPED_TEST(DistanceTwo, MeshWithOneHub) {
  TestGraph source = cloth(100);
  for (int v = 1; v < source.size; v += 38)
    source.edges.push_back({0, v});
  Squared(source).expect_colors_of<TypeParam>(
      distance_two_graph(TypeParam{}, build<TypeParam>(source)));
}

TYPED_TEST(DistanceTwo, NetLongerThanAShallowChain) {
  int const size = detail::VertexOrder::shallow_depth + 2;
  auto const hops = distance_two_graph(TypeParam{}, build<TypeParam>(star(size, 0)));
  auto colors = download(color(TypeParam{}, hops).colors);
  std::sort(colors.begin(), colors.end());
  EXPECT_TRUE(same(colors, ids(size)));
}

TYPED_TEST(DistanceTwo, ViewsWithGhostsSelfLoopsAndOneWayEdges) {
  TestGraph const source = random_graph(500, 1'500);
  Squared const squared(source);
  auto rows = source.rows();
  for (int v = 0; v < source.size; ++v)
    rows[v].insert(rows[v].begin(), {source.size, v});
  squared.expect_colors_of<TypeParam>(
      distance_two_graph(TypeParam{}, Csr<>(rows).view<TypeParam>(source.size + 1)));
  rows[77].pop_back();
  squared.expect_colors_of<TypeParam>(
      distance_two_graph(TypeParam{}, Csr<>(rows).view<TypeParam>(source.size + 1)));
}

TYPED_TEST(DistanceTwo, ColumnsAndRowsOfAMatrix) {
  for (Edge const& shape : {Edge{0, 4}, Edge{4, 0}, Edge{1, 1}, Edge{300, 900}, Edge{900, 300}}) {
    auto const [height, width] = shape;
    AdjacencyLists rows(height);
    AdjacencyLists columns(width);
    for (int r = 0; r < height; ++r) {
      for (int c = width - 1; c >= 0; --c) {
        if ((r * r + 31 * c * (c + r)) % 151 == 0) {
          rows[r].push_back(c);
          columns[c].push_back(r);
        }
      }
    }
    Csr<> const matrix(rows);
    auto const row_map = upload<TypeParam>(matrix.row_map);
    auto const entries = upload<TypeParam>(matrix.entries);
    Squared(width, rows)
        .expect_colors_of<TypeParam>(column_graph(TypeParam{}, row_map, entries, width));
    Squared(height, columns)
        .expect_colors_of<TypeParam>(row_graph(TypeParam{}, row_map, entries, width));
  }
}

TYPED_TEST(DistanceTwo, BadMatricesAreRefused) {
  auto const matrix = [](std::vector<int> const& entries, Index num_columns) {
    return [=] {
      column_graph(TypeParam{}, upload<TypeParam, int>({0, 2}), upload<TypeParam>(entries),
                   num_columns);
    };
  };
  EXPECT_TRUE(refused("column_graph: entries(1) is 3, but the matrix has 3", matrix({0, 3}, 3)));
  EXPECT_TRUE(refused("entries(0) is -2", matrix({-2, 1}, 3)));
  EXPECT_TRUE(refused("row 0 spans entries [0, 2)", matrix({0}, 3)));
  EXPECT_TRUE(refused("num_columns is -1", matrix({0, 1}, -1)));
  EXPECT_TRUE(refused("num_columns is 2147483647", matrix({0, 1}, INT32_MAX)));

  // In a matrix with more rows than columns, the id of a row need not be that of a column.
  auto const row_map = upload<TypeParam, int>({0, 1, 1, 1});
  auto const entries = upload<TypeParam, int>({2});
  EXPECT_TRUE(refused("row_graph: entries(0) is 2, but the matrix has 2 columns",
                      [&] { row_graph(TypeParam{}, row_map, entries, 2); }));
}

template <class Lists>
void expect_lanes_read_each_entry_once(Lists const& lists) {
  for (int v = 0; v < lists.num_vertices; ++v) {
    std::vector<int> expected(lists.num_vertices, 0);
    for (Index k = 0; k < lists.num_lists(v); ++k)
      for (Index entry = lists.list(v, k).begin; entry < lists.list(v, k).end; ++entry)
        ++expected[lists.entries[entry]];
    for (int const lanes : {1, 2, 32, 256}) {
      std::vector<int> reads(lists.num_vertices, 0);
      for (int lane = 0; lane < lanes; ++lane) {
        for (detail::LaneShare<Lists> share(lists, v, lane); share.more();) {
          int neighbors[detail::neighbors_per_lane];
          for (unsigned filled = share.next(lists, neighbors, lanes); filled != 0;
               filled &= filled - 1)
            ++reads[neighbors[detail::count_trailing_zeros(filled)]];
        }
      }
      ASSERT_TRUE(same(reads, expected)) << "vertex " << v << " on " << lanes << " lanes";
    }
  }
}

TEST(LaneShare, LanesReadEachEntryOnce) {
  auto const graph = build<Kokkos::DefaultHostExecutionSpace>(random_graph(600, 6'000, true));
  expect_lanes_read_each_entry_once(detail::rows_of(graph));
  expect_lanes_read_each_entry_once(detail::TwoHops{detail::rows_of(graph), true});
}

} // namespace scansion::test
