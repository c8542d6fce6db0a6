// SPDX-License-Identifier: BSD-3-Clause
// A first prefix sum.

#include <scansion/scansion.hpp>

#include <cstdio>

int main(int argc, char** argv) {
  Kokkos::ScopeGuard const kokkos(argc, argv);
  Kokkos::DefaultExecutionSpace const exec;

  int const numbers[] = {3, 1, 4, 1, 5};
  Kokkos::View<int*> const values("values", 5);
  Kokkos::deep_copy(values, Kokkos::View<int const*, Kokkos::HostSpace>(numbers, 5));

  scansion::inclusive_scan(exec, values, values);

  auto const sums = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, values);
  std::printf("%d %d %d %d %d\n", sums(0), sums(1), sums(2), sums(3), sums(4));
  return 0;
}
