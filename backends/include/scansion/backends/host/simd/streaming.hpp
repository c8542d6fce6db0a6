// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// When a scan writes its results around the caches.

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

} // namespace scansion::detail::host
