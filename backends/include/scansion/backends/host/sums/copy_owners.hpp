// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Which thread owns which private copy of an array.
//
// OpenMP's thread numbers will not do, since two instances that run at once both have a thread 0.
// A thread is known by an address of its own instead, and keeps the first copy that it claims.

#include <scansion/backends/common/support/index.hpp>

#include <cstdint>

namespace scansion::detail::host {

struct CopyOwners {
  static constexpr int none = -1;

  std::uintptr_t* owners; // zero while a copy is free
  int count;

  // The calling thread's copy, or `none` if others have taken all.
  [[gnu::always_inline]] int own_copy() const {
    int& usual = usual_copy();
    auto const thread = reinterpret_cast<std::uintptr_t>(&usual);
    if (usual < count && __atomic_load_n(owners + usual, __ATOMIC_RELAXED) == thread)
      return usual;
    return claim(*this, thread, usual);
  }

private:
  // A thread tries the same copy of every array first, so it seldom has to search.
  static int& usual_copy() {
    thread_local int copy = 0;
    return copy;
  }

  [[gnu::cold, gnu::noinline]] static int claim(CopyOwners all, std::uintptr_t thread, int& usual) {
    for (int k = 0; k < all.count; ++k)
      if (__atomic_load_n(all.owners + k, __ATOMIC_RELAXED) == thread)
        return usual = k;
    for (int step = 0; step < all.count; ++step) {
      int const k = (usual + step) % all.count;
      std::uintptr_t owner = __atomic_load_n(all.owners + k, __ATOMIC_RELAXED);
      if (owner == 0 && __atomic_compare_exchange_n(all.owners + k, &owner, thread, false,
                                                    __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        return usual = k;
    }
    return none;
  }
};

} // namespace scansion::detail::host
