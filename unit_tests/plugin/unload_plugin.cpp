// SPDX-License-Identifier: BSD-3-Clause
// Kokkos::finalize must survive the unloading of a plugin that used the library. This program does
// not use it itself.

#include <Kokkos_Core.hpp>

#include <dlfcn.h>

#include <cstdio>

namespace {

using Array = Kokkos::View<int*>;
using SumOfCounts = int(Array const& counts, Array const& offsets);

bool plugin_works() {
  constexpr int size = 1 << 20;
  Array const counts("counts", size);
  Array const offsets("offsets", size + 1);
  Kokkos::deep_copy(counts, 1);

  void* const plugin = dlopen(SCANSION_TEST_PLUGIN, RTLD_NOW);
  if (plugin == nullptr) {
    std::puts(dlerror()); // NOLINT(concurrency-mt-unsafe)
    return false;
  }
  auto* const sum_of_counts = reinterpret_cast<SumOfCounts*>(dlsym(plugin, "sum_of_counts"));
  bool const right = sum_of_counts != nullptr && sum_of_counts(counts, offsets) == size;
  return dlclose(plugin) == 0 && right;
}

} // namespace

int main() {
  Kokkos::initialize();
  bool const first_time = plugin_works();
  bool const loaded_again = plugin_works();
  Kokkos::finalize();
  return first_time && loaded_again ? 0 : 1;
}
