// SPDX-License-Identifier: BSD-3-Clause
#include "coloring/squared.hpp"

#include <scansion/backends/common/coloring/lane_share.hpp>
#include <scansion/distance_two.hpp>
#include <scansion/recolor.hpp>

namespace scansion::test {

SCANSION_SUITE(DistanceTwo);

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

// Its colors fill many windows, and the mesh around it is done after the first.
TYPED_TEST(DistanceTwo, NetLongerThanAShallowChain) {
  TestGraph source = cloth(50);
  for (int v = 1; v <= detail::VertexOrder::shallow_depth + 2; ++v)
    source.edges.push_back({7, 2 * v});
  Squared(source).expect_parallel_colors_of<TypeParam>(
      distance_two_graph(TypeParam{}, build<TypeParam>(source)));
}

TYPED_TEST(DistanceTwo, StarsAroundWindowEdges) {
  for (int const size : {63, 64, 65, 128, 129, 8'200}) {
    auto const hops = distance_two_graph(TypeParam{}, build<TypeParam>(star(size, size / 2)));
    EXPECT_TRUE(has_colors(color(TypeParam{}, hops, {Order::Natural}), ids(size)));
  }
}

// The short net is searched pair by pair, and the long one window by window.
TYPED_TEST(DistanceTwo, TheLowestClashIsFoundInAnyNet) {
  constexpr int size = 700;
  AdjacencyLists nets{ids(size - 3), {size - 1, size - 3, size - 2}};
  nets[0].push_back(5); // a repeat is no clash
  Csr<> const matrix(nets);
  auto const hops = column_graph(TypeParam{}, upload<TypeParam>(matrix.row_map),
                                 upload<TypeParam>(matrix.entries), size);
  EXPECT_TRUE(is_valid_coloring(TypeParam{}, hops, coloring_of<TypeParam>(ids(size), size)));
  for (Edge const& twins :
       {Edge{0, 696}, Edge{63, 64}, Edge{64, 5}, Edge{696, 3}, Edge{699, 698}}) {
    auto colors = ids(size);
    colors[twins[1]] = twins[0];
    auto coloring = coloring_of<TypeParam>(colors, size);
    EXPECT_FALSE(is_valid_coloring(TypeParam{}, hops, coloring));
    std::string const lowest = std::to_string(std::min(twins[0], twins[1]));
    EXPECT_TRUE(refused("vertex " + lowest + " shares color",
                        [&] { recolor(TypeParam{}, hops, coloring, 1); }));
  }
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
