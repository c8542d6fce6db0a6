// SPDX-License-Identifier: BSD-3-Clause
// Kokkos::finalize must leave none of the library's allocations alive.

#include <scansion/scan.hpp>

#include <cstdio>
#include <cstring>

namespace {

int made = 0;
int freed = 0;

template <int* Count>
void note(Kokkos::Tools::SpaceHandle /*space*/, char const* label, void const* /*address*/,
          std::uint64_t /*bytes*/) {
  *Count += std::strstr(label, "scansion::") == label ? 1 : 0;
}

void scan_growing_sizes() {
  Kokkos::DefaultExecutionSpace const exec;
  scansion::Workspace const workspace(exec);
  for (int const size : {1 << 17, 1 << 22}) {
    Kokkos::View<int*> const counts("counts", size);
    Kokkos::View<int*> const offsets("offsets", size + 1);
    int total = 0;
    scansion::counts_to_offsets(exec, counts, offsets, total);
    scansion::counts_to_offsets(workspace, counts, offsets, total);
  }
}

} // namespace

int main() {
  Kokkos::initialize();
  Kokkos::Tools::Experimental::set_allocate_data_callback(note<&made>);
  Kokkos::Tools::Experimental::set_deallocate_data_callback(note<&freed>);
  scan_growing_sizes();
  int const pooled = made - freed;
  Kokkos::finalize();
  std::printf("%d allocations, %d of them pooled, %d freed\n", made, pooled, freed);
  return 0 < pooled && pooled < made && freed == made ? 0 : 1;
}
