// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Asking a CPU's caches for memory ahead of its use.

#include <cstdint>

namespace scansion::detail {

// GCC takes a function that only prefetches for one with no effect, and drops the call. So this,
// and any such function around it, must be inlined.
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] void const* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

// The hardware's own prefetch stops at each page edge. This may point past the array, harmlessly.
[[gnu::always_inline]] inline void prefetch_beyond([[maybe_unused]] void const* address,
                                                   [[maybe_unused]] std::uintptr_t bytes) {
#ifdef __GNUC__
  constexpr int second_level = 2;
  auto const ahead = reinterpret_cast<std::uintptr_t>(address) + bytes;
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  __builtin_prefetch(reinterpret_cast<void const*>(ahead), 0, second_level);
#endif
}

} // namespace scansion::detail
