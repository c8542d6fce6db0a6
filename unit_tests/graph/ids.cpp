// SPDX-License-Identifier: BSD-3-Clause
// Every call that takes a view refuses an id that is neither a vertex nor a ghost.

#include "coloring/oracle.hpp"

#include <scansion/balance.hpp>
#include <scansion/distance_two.hpp>
#include <scansion/recolor.hpp>

namespace scansion::test {

SCANSION_SUITE(GraphIds);

// Each message must be the name of the call, followed by `text`.
template <class Exec, class Graph>
void expect_every_call_refuses(Graph const& graph, std::string const& text) {
  Exec const exec;
  auto const vertices = upload<Exec>(ids(graph.num_vertices()));
  auto coloring = coloring_of<Exec>(ids(graph.num_vertices()), graph.num_vertices());
  auto const refuses = [&](std::string const& name, auto const& call) {
    return refused("scansion::" + name + ": " + text, call);
  };
  for (Order const order : all_orders)
    EXPECT_TRUE(refuses("color", [&] { color(exec, graph, {order}); }));
  EXPECT_TRUE(refuses("color", [&] { color(exec, graph, permutation(vertices)); }));
  EXPECT_TRUE(refuses("color", [&] { color(exec, graph, priorities(vertices)); }));
  EXPECT_TRUE(refuses("is_valid_coloring", [&] { is_valid_coloring(exec, graph, coloring); }));
  EXPECT_TRUE(refuses("recolor", [&] { recolor(exec, graph, coloring, 1); }));
  EXPECT_TRUE(refuses("balance", [&] { balance(exec, graph, coloring, 1.1); }));
  EXPECT_TRUE(refuses("distance_two_graph", [&] { distance_two_graph(exec, graph); }));
}

TYPED_TEST(GraphIds, NumberedFromOne) {
  auto const triangle = Csr<>({{2, 3}, {1, 3}, {1, 2}}).view<TypeParam>();
  expect_every_call_refuses<TypeParam>(
      triangle, "entries(1) is 3, but ids must lie in [0, 3). Number the vertices from 0");
}

TYPED_TEST(GraphIds, WithFlagsLeftIn) {
  constexpr int flag = 1 << 30;
  Csr<> const pair({{1 | flag}, {0 | flag}});
  expect_every_call_refuses<TypeParam>(pair.view<TypeParam>(), "entries(0) is 1073741825");
  expect_every_call_refuses<TypeParam>(pair.view<TypeParam>(9),
                                       "entries(0) is 1073741825, but ids must lie in [0, 9)");
}

TYPED_TEST(GraphIds, GlobalInPlaceOfLocal) {
  auto const path = Csr<>({{3, 4}, {3, 4, 5}, {4, 5}}).view<TypeParam>();
  expect_every_call_refuses<TypeParam>(path, "entries(0) is 3, but ids must lie in [0, 3)");
}

// The graph is symmetric but for the bad entries, and long enough for many threads to share it.
TYPED_TEST(GraphIds, TheFirstBadEntryIsNamedWhereverItLies) {
  TestGraph const source = banded(20'000, {1});
  for (int const v : {0, 2'048, 19'999}) {
    AdjacencyLists rows = source.rows();
    rows[v].push_back(20'005);
    rows.back().push_back(20'006);
    Csr<> const csr(rows);
    auto const entry = std::find(csr.entries.begin(), csr.entries.end(), 20'005);
    expect_every_call_refuses<TypeParam>(csr.view<TypeParam>(20'005),
                                         "entries(" + std::to_string(entry - csr.entries.begin()) +
                                             ") is 20005");
    EXPECT_TRUE(has_colors(color(TypeParam{}, csr.view<TypeParam>(20'007), {Order::Natural}),
                           first_fit(source.rows(), ids(source.size))));
  }
}

TYPED_TEST(GraphIds, NegativeWithAnyNumberOfColumns) {
  expect_every_call_refuses<TypeParam>(Csr<>({{1}, {0, -1}}).view<TypeParam>(INT64_MAX),
                                       "entries(2) is -1, but ids cannot be negative");
}

TYPED_TEST(GraphIds, WideAndUnsignedIdsAreNotTruncated) {
  auto const checking = [](std::uint64_t id) {
    return [=] {
      auto const graph = graph_view(upload<TypeParam, int>({0, 1, 2}),
                                    upload<TypeParam, std::uint64_t>({1, id}), 3);
      is_valid_coloring(TypeParam{}, graph, coloring_of<TypeParam>({0, 1}, 2));
    };
  };
  EXPECT_TRUE(refused("entries(1) is 4294967296, but ids must", checking(std::uint64_t{1} << 32)));
  EXPECT_TRUE(refused("entries(1) is 18446744073709551615, but ids must", checking(UINT64_MAX)));
}

TYPED_TEST(GraphIds, ColumnsCountTheVerticesAndTheGhosts) {
  Csr<> const pair({{1}, {0}});
  EXPECT_EQ(pair.view<TypeParam>().num_columns(), 2);
  EXPECT_EQ(pair.view<TypeParam>(2).num_columns(), 2);
  EXPECT_EQ(pair.view<TypeParam>(5).num_columns(), 5);
  EXPECT_TRUE(refused("scansion::graph_view: num_columns is 1, but it must count the 2 vertices",
                      [&] { pair.view<TypeParam>(1); }));
  EXPECT_TRUE(refused("num_columns is -1", [&] { pair.view<TypeParam>(-1); }));
}

} // namespace scansion::test
