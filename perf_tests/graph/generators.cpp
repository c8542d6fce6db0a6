// SPDX-License-Identifier: BSD-3-Clause
#include "graph/generators.hpp"

#include <cmath>
#include <numeric>
#include <random>

namespace scansion::perf {
namespace {

using Cell = std::array<int, 3>;
using Point = std::array<double, 3>;

// std::uniform_real_distribution differs between standard libraries.
double uniform(std::mt19937_64& random) {
  return std::ldexp(static_cast<double>(random() >> 11), -53);
}

Cell cell_at(int id, int side) {
  return {id % side, id / side % side, id / side / side};
}

int id_of(Cell const& cell, int side) {
  return cell[0] + side * (cell[1] + side * cell[2]);
}

// One of the 27 cells around and at `cell`. It may lie outside the box.
Cell nearby(Cell const& cell, int which) {
  Cell const step = cell_at(which, 3);
  return {cell[0] + step[0] - 1, cell[1] + step[1] - 1, cell[2] + step[2] - 1};
}

double periodic_distance_squared(Point const& a, Point const& b, double box) {
  double sum = 0;
  for (int axis = 0; axis < 3; ++axis) {
    double const apart = std::abs(a[axis] - b[axis]);
    double const nearest = std::min(apart, box - apart);
    sum += nearest * nearest;
  }
  return sum;
}

} // namespace

EdgeList cloth(int side) {
  EdgeList graph{side * side, {}};
  for (int v = 0; v < graph.num_vertices; ++v) {
    bool const right = v % side + 1 < side;
    bool const up = v / side + 1 < side;
    if (right)
      graph.edges.push_back({v, v + 1});
    if (up)
      graph.edges.push_back({v, v + side});
    if (right && up)
      graph.edges.push_back({v, v + side + 1});
  }
  return graph;
}

EdgeList stencil(int side) {
  EdgeList graph{side * side * side, {}};
  auto const inside = [side](int x) { return 0 <= x && x < side; };
  for (int v = 0; v < graph.num_vertices; ++v)
    for (int which = 14; which < 27; ++which)
      if (Cell const c = nearby(cell_at(v, side), which);
          inside(c[0]) && inside(c[1]) && inside(c[2]))
        graph.edges.push_back({v, id_of(c, side)});
  return graph;
}

EdgeList liquid(int cells) {
  constexpr double points_a_cell = 12.85; // times 4 pi / 3 neighbors within a cell's width
  int const num_cells = cells * cells * cells;
  EdgeList graph{static_cast<int>(points_a_cell * num_cells), {}};

  std::mt19937_64 random(1);
  std::vector<int> first(num_cells + 1, 0);
  for (int v = 0; v < graph.num_vertices; ++v)
    ++first[random() % num_cells + 1];
  std::partial_sum(first.begin(), first.end(), first.begin());
  std::vector<Point> points;
  for (int id = 0; id < num_cells; ++id)
    for (Cell const c = cell_at(id, cells); static_cast<int>(points.size()) < first[id + 1];)
      points.push_back({c[0] + uniform(random), c[1] + uniform(random), c[2] + uniform(random)});

  for (int id = 0; id < num_cells; ++id) {
    for (int which = 0; which < 27; ++which) {
      Cell other = nearby(cell_at(id, cells), which);
      for (int& x : other)
        x = (x + cells) % cells;
      int const other_id = id_of(other, cells);
      for (int v = first[id]; v < first[id + 1]; ++v)
        for (int u = std::max(v + 1, first[other_id]); u < first[other_id + 1]; ++u)
          if (periodic_distance_squared(points[v], points[u], cells) < 1)
            graph.edges.push_back({v, u});
    }
  }
  return graph;
}

EdgeList power_law(int scale) {
  EdgeList graph{1 << scale, {}};
  graph.edges.resize(std::size_t{8} << scale);
  std::mt19937_64 random(1);
  for (auto& [u, v] : graph.edges) {
    for (int bit = 0; bit < scale; ++bit) {
      double const x = uniform(random); // the quadrants weigh 0.57, 0.19, 0.19 and 0.05
      u = 2 * u + (x >= 0.76 ? 1 : 0);
      v = 2 * v + ((0.57 <= x && x < 0.76) || x >= 0.95 ? 1 : 0);
    }
  }
  return graph;
}

EdgeList path(int size) {
  EdgeList graph{size, {}};
  for (int v = 1; v < size; ++v)
    graph.edges.push_back({v - 1, v});
  return graph;
}

EdgeList star(int size) {
  EdgeList graph{size, {}};
  for (int v = 0; v < size - 1; ++v)
    graph.edges.push_back({v, size - 1});
  return graph;
}

EdgeList isolated(int size) {
  return {size, {}};
}

EdgeList clique(int size) {
  EdgeList graph{size, {}};
  for (int v = 0; v < size; ++v)
    for (int u = v + 1; u < size; ++u)
      graph.edges.push_back({v, u});
  return graph;
}

} // namespace scansion::perf
