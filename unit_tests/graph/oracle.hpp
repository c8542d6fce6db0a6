// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Graphs for tests, and their serial treatment.

#include "support/spaces.hpp"

#include <scansion/graph.hpp>

#include <array>
#include <random>

namespace scansion::test {

using Edge = std::array<int, 2>;
using AdjacencyLists = std::vector<std::vector<int>>;

struct TestGraph {
  std::string name;
  int size = 0;
  std::vector<Edge> edges;

  // Sorted, and free of repeats and self-loops.
  AdjacencyLists rows() const {
    AdjacencyLists all(size);
    for (auto const& [u, v] : edges) {
      if (u != v) {
        all[u].push_back(v);
        all[v].push_back(u);
      }
    }
    for (auto& row : all) {
      std::sort(row.begin(), row.end());
      row.erase(std::unique(row.begin(), row.end()), row.end());
    }
    return all;
  }
};

template <class Exec>
auto build(TestGraph const& graph) {
  auto const pairs = upload<Exec>(graph.edges);
  Kokkos::View<int* [2], Kokkos::LayoutRight, typename Exec::memory_space> const edges(
      reinterpret_cast<int*>(pairs.data()), pairs.size());
  return graph_from_edges(Exec{}, graph.size, edges);
}

template <class Offset = int, class Vertex = int>
struct Csr {
  std::vector<Offset> row_map{0};
  std::vector<Vertex> entries;

  explicit Csr(AdjacencyLists const& rows) {
    for (auto const& row : rows) {
      entries.insert(entries.end(), row.begin(), row.end());
      row_map.push_back(static_cast<Offset>(entries.size()));
    }
  }

  template <class Exec>
  auto view() const {
    return graph_view(upload<Exec>(row_map), upload<Exec>(entries));
  }

  template <class Exec>
  auto view(Index num_columns) const {
    return graph_view(upload<Exec>(row_map), upload<Exec>(entries), num_columns);
  }
};

template <class Graph>
void expect_rows(Graph const& graph, TestGraph const& source) {
  Csr<Index> const expected(source.rows());
  EXPECT_EQ(graph.num_vertices(), source.size) << source.name;
  EXPECT_TRUE(same(download(graph.row_map()), expected.row_map)) << source.name;
  EXPECT_TRUE(same(download(graph.entries()), expected.entries)) << source.name;
}

inline TestGraph clique(int size) {
  TestGraph graph{"clique of " + std::to_string(size), size, {}};
  for (int v = 0; v < size; ++v)
    for (int u = 0; u < v; ++u)
      graph.edges.push_back({u, v});
  return graph;
}

// With `skewed`, low ids are hubs, so that rows of every length occur.
inline TestGraph random_graph(int size, int num_edges, bool skewed = false) {
  TestGraph graph{"random " + std::to_string(size) + ", " + std::to_string(num_edges), size, {}};
  std::mt19937 random(size + num_edges);
  auto const vertex = [&] {
    return static_cast<int>(random() % size >> (skewed ? random() % 9 : 0));
  };
  for (int e = 0; e < num_edges; ++e)
    graph.edges.push_back({vertex(), vertex()});
  return graph;
}

// Each vertex is joined to those that lie `steps` ahead.
inline TestGraph banded(int size, std::vector<int> const& steps) {
  TestGraph graph{"banded by " + std::to_string(steps.size()), size, {}};
  for (int v = 0; v < size; ++v)
    for (int const step : steps)
      if (v + step < size)
        graph.edges.push_back({v, v + step});
  return graph;
}

// A square grid with one diagonal in each cell.
inline TestGraph cloth(int side) {
  TestGraph graph = banded(side * side, {1, side, side + 1});
  auto const wraps = [&](Edge const& edge) { return edge[1] % side < edge[0] % side; };
  graph.edges.erase(std::remove_if(graph.edges.begin(), graph.edges.end(), wraps),
                    graph.edges.end());
  return graph;
}

inline TestGraph star(int size, int center) {
  TestGraph graph{"star at " + std::to_string(center), size, {}};
  for (int v = 0; v < size; ++v)
    graph.edges.push_back({center, v});
  return graph;
}

} // namespace scansion::test
