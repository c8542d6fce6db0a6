// SPDX-License-Identifier: BSD-3-Clause
// Three steps of an MD code: a neighbor list from counts, each atom's energy by a segmented scan,
// and a coloring of the neighbor graph, or of the graph file given. Each is verified on the
// host.

#include "liquid.hpp"

#include <graph_file.hpp>
#include <upload_graph.hpp>

#include <scansion/scansion.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <optional>
#include <stdexcept>

using Exec = Kokkos::DefaultExecutionSpace;
using Loop = Kokkos::RangePolicy<Exec>;
using DeviceLiquid = Liquid<Exec::memory_space>;
using HostLiquid = Liquid<Kokkos::HostSpace>;

struct NeighborList {
  Kokkos::View<int*> row_map;
  Kokkos::View<int*> neighbors;
  Kokkos::View<double*> energies; // of each pair
};

template <class View>
auto on_host(View const& view) {
  return Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, view);
}

template <class Call>
double median_ms(Exec const& exec, Call const& call) {
  std::array<double, 11> times{};
  for (double& time : times) {
    exec.fence();
    Kokkos::Timer const timer;
    call();
    exec.fence();
    time = 1e3 * timer.seconds();
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

void require(bool correct, char const* what) {
  if (!correct)
    throw std::runtime_error(std::string("wrong ") + what);
}

NeighborList build_list(Exec const& exec, DeviceLiquid const& liquid, HostLiquid const& reference) {
  int const size = liquid.size();
  Kokkos::View<int*> const counts("counts", size);
  Kokkos::parallel_for(
      "count", Loop(exec, 0, size),
      KOKKOS_LAMBDA(int i) { counts(i) = liquid.tally(i).neighbors; });

  Kokkos::View<int*> const row_map("row_map", size + 1);
  int pairs = 0;
  double const ours = median_ms(exec, [&] { scansion::counts_to_offsets(exec, counts, row_map); });
  scansion::counts_to_offsets(exec, counts, row_map, pairs);

  NeighborList list{row_map, Kokkos::View<int*>("neighbors", pairs),
                    Kokkos::View<double*>("energies", pairs)};
  Kokkos::parallel_for(
      "fill", Loop(exec, 0, size), KOKKOS_LAMBDA(int i) {
        int k = list.row_map(i);
        liquid.for_each_neighbor(i, [&](int j, double energy) {
          list.neighbors(k) = j;
          list.energies(k++) = energy;
        });
      });

  Kokkos::View<int*> const other("other", size);
  auto const kokkos_offsets = KOKKOS_LAMBDA(int i, int& sum, bool is_final) {
    if (is_final)
      other(i) = sum;
    sum += counts(i);
  };
  double const theirs = median_ms(
      exec, [&] { Kokkos::parallel_scan("offsets", Loop(exec, 0, size), kokkos_offsets); });

  auto const offsets = on_host(row_map);
  int expected = 0;
  for (int i = 0; i < size; ++i) {
    require(offsets(i) == expected, "offsets");
    expected += reference.tally(i).neighbors;
  }
  require(offsets(size) == expected && pairs == expected, "total");
  std::printf("neighbor list  %9.3f ms   Kokkos scan %9.3f ms   verified: %d pairs\n", ours, theirs,
              pairs);
  return list;
}

void sum_energies(Exec const& exec, NeighborList const& list, HostLiquid const& reference) {
  auto const energies = list.energies;
  Kokkos::View<double*> const sums("sums", energies.size());

  // Kokkos has no segmented scan, so it gets the easier job of a plain one.
  auto const kokkos_sums = KOKKOS_LAMBDA(int k, double& sum, bool is_final) {
    sum += energies(k);
    if (is_final)
      sums(k) = sum;
  };
  double const theirs = median_ms(
      exec, [&] { Kokkos::parallel_scan("sums", Loop(exec, 0, sums.size()), kokkos_sums); });
  double const ours = median_ms(exec, [&] {
    scansion::segmented_inclusive_scan(exec, scansion::offsets(list.row_map), energies, sums);
  });

  // An atom's energy is the last sum of its segment.
  auto const offsets = on_host(list.row_map);
  auto const results = on_host(sums);
  double total = 0;
  for (int i = 0; i < reference.size(); ++i) {
    double const energy = offsets(i + 1) > offsets(i) ? results(offsets(i + 1) - 1) : 0;
    require(std::abs(energy - reference.tally(i).energy) < 1e-9, "energy");
    total += energy / 2;
  }
  std::printf("pair energies  %9.3f ms   Kokkos scan %9.3f ms   verified: %.4f an atom\n", ours,
              theirs, total / reference.size());
}

template <class Graph>
void color_graph(Exec const& exec, Graph const& graph) {
  scansion::Coloring<Exec::memory_space> coloring;
  double const time = median_ms(exec, [&] { coloring = scansion::color(exec, graph); });
  require(scansion::is_valid_coloring(exec, graph, coloring), "coloring");
  std::printf("coloring       %9.3f ms   %24s   verified: %d colors for %d vertices\n", time, "",
              coloring.num_colors, graph.num_vertices());
}

int main(int argc, char** argv) {
  Kokkos::ScopeGuard const kokkos(argc, argv);
  try {
    std::optional<scansion::tools::EdgeList> file;
    if (argc > 1)
      file = scansion::tools::read_graph_file(argv[1]).graph;

    Exec const exec;
    HostLiquid const liquid = make_liquid(40);
    std::printf("%d atoms on %s; medians of 11 runs\n", liquid.size(), Exec::name());
    NeighborList const list = build_list(exec, liquid.copy_to<Exec::memory_space>(), liquid);
    sum_energies(exec, list, liquid);
    if (file)
      color_graph(exec, scansion::tools::upload_graph(exec, *file));
    else
      color_graph(exec, scansion::graph_view(list.row_map, list.neighbors));
  } catch (std::exception const& error) {
    std::fprintf(stderr, "lennard_jones: %s\n", error.what());
    return 1;
  }
}
