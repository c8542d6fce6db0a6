// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <scansion/detail/scan/compaction.hpp>
#include <scansion/workspace.hpp>

namespace scansion {
namespace detail {

inline constexpr char const* compact_call = "scansion::compact";

} // namespace detail

/// Calls emit(i, position) once for each i below `size` with keep(i), where `position` counts the
/// kept indices below i. keep(i) may be asked twice, but never after emit(i, position); it must not
/// read what another index's emit writes.
template <class Exec, class Keep, class Emit>
void compact(Exec const& exec, std::int64_t size, Keep const& keep, Emit const& emit) {
  detail::compact_indices(detail::compact_call, detail::context_of(exec), size, keep, emit);
}

/// Also stores the number kept in `count`: a host scalar, which fences `exec`, or a rank-0 View.
template <class Exec, class Keep, class Emit, class Count>
void compact(Exec const& exec, std::int64_t size, Keep const& keep, Emit const& emit,
             Count&& count) {
  auto const context = detail::context_of(exec);
  detail::deliver<std::int64_t>(
      detail::compact_call, "count", context, std::forward<Count>(count), [&](auto store_at) {
        detail::compact_indices(detail::compact_call, context, size, keep, emit, store_at);
      });
}

} // namespace scansion
