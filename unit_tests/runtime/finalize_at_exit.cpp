// SPDX-License-Identifier: BSD-3-Clause
// Language bindings finalize Kokkos at exit, after the static objects made since have been
// destroyed.

#include <scansion/scan.hpp>

#include <cstdlib>

int main() {
  Kokkos::initialize();
  std::atexit([] { Kokkos::finalize(); });
  constexpr int size = 1 << 20;
  Kokkos::View<int*, Kokkos::HostSpace> const data("data", size);
  Kokkos::deep_copy(data, 1);
  scansion::inclusive_scan(Kokkos::DefaultHostExecutionSpace{}, data, data);
  return data(size - 1) == size ? 0 : 1;
}
