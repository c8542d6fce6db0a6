// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Stream compaction. The rules of scan.hpp hold here too.

#include <scansion/detail/scan/compaction.hpp>
#include <scansion/detail/support/context_of.hpp>
#include <scansion/operators.hpp>
#include <scansion/workspace.hpp>

namespace scansion {

/// Packs the indices that pass a test, in their order.
///
/// \param exec  an execution space instance, or a Workspace
/// \param size  the number of indices
/// \param keep  keep(i) tells whether index i stays. It may be asked twice, but never after that
///              index is emitted, and must not read what another index's emit writes
/// \param emit  emit(i, position) is called once for each kept index; `position` counts the kept
///              indices below i
///
/// Refuses a negative size.
///
/// \code
/// // in = {5, -2, 7, -1}
/// scansion::compact(
///     exec, in.size(), KOKKOS_LAMBDA(int i) { return in(i) > 0; },
///     KOKKOS_LAMBDA(int i, int position) { out(position) = in(i); });
/// // out == {5, 7}
/// \endcode
template <class Exec, class Keep, class Emit>
void compact(Exec const& exec, std::int64_t size, Keep const& keep, Emit const& emit) {
  detail::compact_indices(detail::compact_call, detail::context_of(exec), size, keep, emit);
}

/// The same, and stores the number kept in `count`.
///
/// \param count  a host variable, which fences `exec`, or a rank-0 View, which does not
///
/// Also refuses a `count` that is too narrow for the value.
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
