// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Room for large arrays. With small pages, faults and misses of the TLB cost more than the parsing.

#include <cstdint>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace scansion::tools {

template <class T>
void reserve_large(std::vector<T>& items, std::size_t count) {
  items.reserve(count);
#ifdef MADV_HUGEPAGE
  constexpr std::size_t page = 2 << 20;
  std::size_t const skipped = -reinterpret_cast<std::uintptr_t>(items.data()) % page;
  std::size_t const bytes = count * sizeof(T);
  if (bytes >= skipped + page) // a hint: if it is refused, the pages are small
    madvise(reinterpret_cast<char*>(items.data()) + skipped, (bytes - skipped) / page * page,
            MADV_HUGEPAGE);
#endif
}

template <class T>
std::vector<T> large_vector(std::size_t size) {
  std::vector<T> items;
  reserve_large(items, size);
  items.resize(size);
  return items;
}

} // namespace scansion::tools
