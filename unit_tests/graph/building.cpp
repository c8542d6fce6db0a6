// SPDX-License-Identifier: BSD-3-Clause
#include "graph/oracle.hpp"

namespace scansion::test {

SCANSION_SUITE(GraphFromEdges);

TYPED_TEST(GraphFromEdges, MatchesSerialRows) {
  for (TestGraph const& source :
       {TestGraph{"no vertices", 0, {}}, TestGraph{"isolated", 5, {}},
        TestGraph{"one loop", 1, {{0, 0}}}, TestGraph{"repeats", 3, {{0, 2}, {2, 0}, {0, 2}}},
        clique(33), star(40'000, 777), random_graph(1024, 8192), random_graph(1025, 8193),
        random_graph(70'000, 200'000, true), random_graph(1 << 21, 50)})
    expect_rows(build<TypeParam>(source), source);
}

TYPED_TEST(GraphFromEdges, TakesAnyLayoutAndIntegerType) {
  auto const ids = upload<TypeParam, std::uint64_t>({0, 3, 1, 1, 2, 3});
  Kokkos::View<std::uint64_t const**, Kokkos::LayoutLeft, typename TypeParam::memory_space> const
      edges(ids.data(), 3, 2);
  expect_rows(graph_from_edges(TypeParam{}, 4, edges), {"columns", 4, {{0, 1}, {3, 2}, {1, 3}}});
}

TYPED_TEST(GraphFromEdges, BadIdsAreNamed) {
  auto const building = [](std::vector<Edge> const& edges) {
    return [=] { build<TypeParam>({"", 2, edges}); };
  };
  EXPECT_TRUE(
      refused("scansion::graph_from_edges: edge 0 is (0, -1)", building({{0, -1}, {0, 2}})));
  EXPECT_TRUE(refused("edge 1 is (2, 0)", building({{0, 1}, {2, 0}})));
}

TYPED_TEST(GraphFromEdges, WideIdsAreNotTruncated) {
  auto const ids = upload<TypeParam, Index>({0, (Index{1} << 32) + 1});
  Kokkos::View<Index**, typename TypeParam::memory_space> const edges(ids.data(), 1, 2);
  EXPECT_TRUE(refused("(0, 4294967297)", [&] { graph_from_edges(TypeParam{}, 2, edges); }));
}

TYPED_TEST(GraphFromEdges, BadShapesAreRefused) {
  using Edges = Kokkos::View<Index**, typename TypeParam::memory_space>;
  EXPECT_TRUE(refused("4 x 3", [] { graph_from_edges(TypeParam{}, 2, Edges("edges", 4, 3)); }));
  EXPECT_TRUE(refused("num_vertices is -1", [] { graph_from_edges(TypeParam{}, -1, Edges()); }));
  EXPECT_TRUE(refused("num_vertices is 2147483648",
                      [] { graph_from_edges(TypeParam{}, Index{1} << 31, Edges()); }));
}

} // namespace scansion::test
