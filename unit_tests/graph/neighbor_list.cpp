// SPDX-License-Identifier: BSD-3-Clause
#include "coloring/oracle.hpp"

#include <scansion/neighbor_list.hpp>

namespace scansion::test {

SCANSION_SUITE(NeighborLists);

struct WithoutFlags {
  KOKKOS_FUNCTION int operator()(int entry) const { return entry & 0x1fff'ffff; }
};

// Column by column, with padding that no call may read as an id.
template <class Exec>
struct Padded {
  Array<int, Exec> counts;
  Array<int, Exec> memory;
  Kokkos::View<int const**, Kokkos::LayoutLeft, typename Exec::memory_space> neighbors;

  Padded(AdjacencyLists const& rows, std::size_t width) : counts(upload<Exec>(lengths_of(rows))) {
    std::vector<int> cells(rows.size() * width, -1);
    for (std::size_t v = 0; v < rows.size(); ++v)
      for (std::size_t k = 0; k < std::min(width, rows[v].size()); ++k)
        cells[k * rows.size() + v] = rows[v][k];
    memory = upload<Exec>(cells);
    neighbors = decltype(neighbors)(memory.data(), rows.size(), width);
  }
};

TYPED_TEST(NeighborLists, FullListsLoseFlagsGhostsAndSelfLoops) {
  for (int const size : {0, 1, 5'000}) {
    TestGraph const source = random_graph(size, 4 * size);
    auto listed = source.rows();
    for (int v = 0; v < size; ++v) {
      listed[v].insert(listed[v].begin(), {v, size + v});
      for (int& entry : listed[v])
        entry = static_cast<int>(entry | static_cast<unsigned>(entry + v) << 29);
    }
    Padded<TypeParam> const list(listed, 40);
    expect_rows(
        graph_from_neighbors(TypeParam{}, list.counts, list.neighbors, 2 * size, WithoutFlags{}),
        source);
  }
}

TYPED_TEST(NeighborLists, HalfListsCountBothWays) {
  TestGraph const source = random_graph(5'000, 20'000);
  AdjacencyLists half(source.size);
  for (auto const& [u, v] : source.edges)
    half[u].push_back(v);
  Padded<TypeParam> const list(half, 40);
  expect_rows(
      graph_from_neighbors(TypeParam{}, list.counts, list.neighbors, NeighborListKind::Half),
      source);

  auto const taken_for_full = graph_from_neighbors(TypeParam{}, list.counts, list.neighbors);
  EXPECT_TRUE(is_proper(source.rows(), download(color(TypeParam{}, taken_for_full).colors)));
}

TYPED_TEST(NeighborLists, BadListsAreRefused) {
  Padded<TypeParam> const list({{1}, {0, -3}}, 2);
  auto const counting = [&](std::vector<int> const& counts) {
    return [=] { graph_from_neighbors(TypeParam{}, upload<TypeParam>(counts), list.neighbors); };
  };
  EXPECT_TRUE(refused("graph_from_neighbors: counts(1) is 3, outside [0, 2]", counting({1, 3})));
  EXPECT_TRUE(refused("counts(0) is -1", counting({-1, 1})));
  EXPECT_TRUE(refused("counts has extent 3, outside [0, 2]", counting({1, 1, 0})));
  EXPECT_TRUE(refused("neighbors(1, 1) gives a negative id, -3", counting({1, 2})));
}

TYPED_TEST(NeighborLists, FlagsThatAreLeftInAreRefused) {
  constexpr int flag = 1 << 30;
  Padded<TypeParam> const list({{1 | flag}, {0 | flag}}, 1);
  auto const graph = [&](auto... arguments) {
    return graph_from_neighbors(TypeParam{}, list.counts, list.neighbors, arguments...);
  };
  std::string const text = "scansion::graph_from_neighbors: neighbors(0, 0) gives the id "
                           "1073741825, but ids must lie in ";
  EXPECT_TRUE(refused(text + "[0, 2)", [&] { graph(); }));
  EXPECT_TRUE(refused(text + "[0, 2)", [&] { graph(NeighborListKind::Half); }));
  EXPECT_TRUE(refused(text + "[0, 9)", [&] { graph(9); }));
  EXPECT_TRUE(refused("hold flag bits, pass an accessor", [&] { graph(); }));
  EXPECT_EQ(color(TypeParam{}, graph(WithoutFlags{})).num_colors, 2);
}

TYPED_TEST(NeighborLists, GhostsNeedANumberOfColumns) {
  Padded<TypeParam> const list({{1, 2}, {3, 0}}, 2);
  auto const graph = [&](auto... arguments) {
    return graph_from_neighbors(TypeParam{}, list.counts, list.neighbors, arguments...);
  };
  TestGraph const pair{"pair", 2, {{0, 1}}};
  expect_rows(graph(4), pair);
  expect_rows(graph(std::size_t{4}, NeighborListKind::Half), pair);
  expect_rows(graph(Index{1} << 40, WithoutFlags{}, NeighborListKind::Half), pair);

  EXPECT_TRUE(refused("neighbors(0, 1) gives the id 2, but ids must lie in [0, 2)",
                      [&] { graph(WithoutFlags{}, NeighborListKind::Half); }));
  EXPECT_TRUE(refused("neighbors(1, 0) gives the id 3, but ids must lie in [0, 3)",
                      [&] { graph(3, NeighborListKind::Half); }));
  EXPECT_TRUE(refused("graph_from_neighbors: num_columns is 1, but it must count the 2 vertices",
                      [&] { graph(1); }));
  EXPECT_TRUE(refused("num_columns is -1", [&] { graph(-1); }));
}

struct AsUnsigned {
  KOKKOS_FUNCTION unsigned operator()(int entry) const { return static_cast<unsigned>(entry); }
};

// The two bad entries lie far apart, so that different threads find them.
TYPED_TEST(NeighborLists, TheFirstBadIdIsNamed) {
  AdjacencyLists rows = banded(20'000, {1}).rows();
  rows[7'000][1] = -1;
  rows[19'000][0] = 20'000;
  Padded<TypeParam> const list(rows, 2);
  EXPECT_TRUE(refused("neighbors(7000, 1) gives the id 4294967295,", [&] {
    graph_from_neighbors(TypeParam{}, list.counts, list.neighbors, AsUnsigned{});
  }));
}

} // namespace scansion::test
