// SPDX-License-Identifier: BSD-3-Clause
// A plugin that leaves scratch memory in the pool.

#include <scansion/scan.hpp>

extern "C" [[gnu::visibility("default")]] int sum_of_counts(Kokkos::View<int*> const& counts,
                                                            Kokkos::View<int*> const& offsets) {
  int total = 0;
  scansion::counts_to_offsets(Kokkos::DefaultExecutionSpace{}, counts, offsets, total);
  return total;
}
