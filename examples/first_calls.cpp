// SPDX-License-Identifier: BSD-3-Clause
// The README's example, on a triangle with a tail.

#include <scansion/scansion.hpp>

#include <initializer_list>
#include <iostream>

namespace {

template <class T>
Kokkos::View<T*> array(std::initializer_list<T> values) {
  Kokkos::View<T*> const view("array", values.size());
  Kokkos::deep_copy(view, Kokkos::View<T const*, Kokkos::HostSpace>(values.begin(), values.size()));
  return view;
}

bool first_calls() {
  auto const counts = array({2, 2, 3, 1});
  auto const neighbors = array({1, 2, 0, 2, 0, 1, 3, 2});
  auto const energies = array({1., 2., 1., 3., 2., 3., 4., 4.});
  Kokkos::View<int*> const row_map("row_map", 5);
  Kokkos::View<double*> const sums("sums", 8);

  Kokkos::DefaultExecutionSpace const exec;
  scansion::counts_to_offsets(exec, counts, row_map);
  scansion::segmented_inclusive_scan(exec, scansion::offsets(row_map), energies, sums);
  auto const coloring = scansion::color(exec, scansion::graph_view(row_map, neighbors));

  auto const on_host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, sums);
  std::cout << "atom 2 has energy " << on_host(6) << "; " << coloring.num_colors << " colors\n";
  return on_host(6) == 9 && coloring.num_colors == 3;
}

} // namespace

int main(int argc, char** argv) {
  Kokkos::ScopeGuard const kokkos(argc, argv);
  return first_calls() ? 0 : 1;
}
