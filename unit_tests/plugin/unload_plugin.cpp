// SPDX-License-Identifier: BSD-3-Clause
// Kokkos::finalize must survive the unloading of a plugin that used the library. This program does
// not use it itself.

#include <Kokkos_Core.hpp>

#include <dlfcn.h>

#include <cstdio>

namespace {

bool plugin_works() {
  constexpr int size = 1 << 20;
  void* const plugin = dlopen(SCANSION_TEST_PLUGIN, RTLD_NOW);
  if (plugin == nullptr) {
    std::puts(dlerror()); // NOLINT(concurrency-mt-unsafe)
    return false;
  }
  auto const sum_of_ones = reinterpret_cast<int (*)(int)>(dlsym(plugin, "sum_of_ones"));
  bool const right = sum_of_ones != nullptr && sum_of_ones(size) == size;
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
