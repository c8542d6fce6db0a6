// SPDX-License-Identifier: BSD-3-Clause
// Calls that must not compile. Each is built with its macro, and its error must hold its sentence.

#include <scansion/scansion.hpp>

void misuse() {
  Kokkos::DefaultHostExecutionSpace const exec;
  Kokkos::View<int*, Kokkos::HostSpace> const data;
#if defined(MISUSE_RANK)
  scansion::inclusive_scan(exec, Kokkos::View<int**, Kokkos::HostSpace>(), data);
#elif defined(MISUSE_CONST_OUTPUT)
  scansion::inclusive_scan(exec, data, Kokkos::View<int const*, Kokkos::HostSpace>());
#elif defined(MISUSE_OPERATOR)
  scansion::inclusive_scan(exec, data, data, 0);
#elif defined(MISUSE_INIT)
  scansion::exclusive_scan(exec, data, data, scansion::Sum{});
#elif defined(MISUSE_SEGMENTS)
  scansion::segmented_inclusive_scan(exec, data, data, data);
#elif defined(MISUSE_TOTAL)
  scansion::counts_to_offsets(exec, data, data, 0);
#elif defined(MISUSE_EDGES)
  scansion::graph_from_edges(exec, 2, data);
#else
  scansion::inclusive_scan(exec, data, data);
#endif
}
