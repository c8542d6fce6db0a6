// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// How a scan moves an array that no cache holds.

#include <scansion/backends/common/kokkos/shares.hpp>
#include <scansion/backends/common/memory/prefetch.hpp>
#include <scansion/backends/common/memory/span.hpp>
#include <scansion/backends/common/tuning.hpp>

namespace scansion::detail::host {

// Writing around the cache saves reading each line before it is overwritten.
template <class T>
bool worth_streaming(T const* in, T const* out, Index size) {
  return size >= tuning::min_streaming_bytes / Index{sizeof(T)} && in != out &&
         is_pack_aligned(out);
}

inline constexpr std::uintptr_t page_bytes = 4096;
inline constexpr std::uintptr_t stripe_bytes = tuning::prefetched_pages * page_bytes;

// Reorders the lines of each stripe, so that its pages take turns. A core's own prefetcher follows
// each page, so several pages at once keep more loads in flight than one does.
constexpr std::uintptr_t across_pages(std::uintptr_t offset) {
  std::uintptr_t const line = offset % stripe_bytes / cache_line;
  return offset - offset % stripe_bytes + line % tuning::prefetched_pages * page_bytes +
         line / tuning::prefetched_pages * cache_line;
}

} // namespace scansion::detail::host
