// SPDX-License-Identifier: BSD-3-Clause
// Coloring a graph, to update its vertices in place and in parallel.

#include "../upload.hpp"
#include "print.hpp"

#include <scansion/scansion.hpp>

void smooth_ring(Kokkos::DefaultExecutionSpace const& exec) {
  // A ring of five: vertex v has the neighbors from row_map(v) up to row_map(v + 1).
  auto const row_map = upload<int>({0, 2, 4, 6, 8, 10});
  auto const neighbors = upload<int>({4, 1, 0, 2, 1, 3, 2, 4, 3, 0});
  auto const ring = scansion::graph_view(row_map, neighbors);

  auto const coloring = scansion::color(exec, ring, {scansion::Order::Natural});
  print("colors", coloring.colors);

  // Each vertex takes the mean of its two neighbors, which are not written meanwhile.
  auto const heat = upload<double>({64, 0, 0, 0, 32});
  auto const classes = scansion::color_classes(exec, coloring);
  scansion::for_each_color(
      "smooth", exec, classes, KOKKOS_LAMBDA(int v) {
        int const row = row_map(v);
        heat(v) = (heat(neighbors(row)) + heat(neighbors(row + 1))) / 2;
      });
  print("heat", heat);
}

int main(int argc, char** argv) {
  Kokkos::ScopeGuard const kokkos(argc, argv);
  smooth_ring({});
  return 0;
}
