// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Scratch memory lives until Kokkos::finalize, and the code that frees it lies in whichever program
// or shared library made the call. If that is a plugin, dlclose must not unmap it before then.
// Kokkos has no way to withdraw a finalize hook.

#if __has_include(<dlfcn.h>)
#include <dlfcn.h>
#endif

namespace scansion::detail {

// Marks the shared library that holds the calling code as one that dlclose leaves in memory.
// Hidden, so that each library has its own copy.
[[gnu::visibility("hidden"), gnu::noinline]] inline void keep_this_library_loaded() {
#ifdef RTLD_NODELETE
  [[maybe_unused]] static bool const done = [] {
    static char const inside_this_library = 0;
    Dl_info library{};
    // The program itself cannot be opened by name, and needs no keeping.
    if (dladdr(&inside_this_library, &library) != 0 &&
        dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE) == nullptr)
      dlerror(); // NOLINT(concurrency-mt-unsafe): it clears this thread's error alone
    return true;
  }();
#endif
}

} // namespace scansion::detail
