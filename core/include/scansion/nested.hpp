// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Scans and compaction over a TeamThreadRange, ThreadVectorRange or TeamVectorRange.
//
// Whoever would call Kokkos::parallel_for on the range makes these calls. All get the returned
// value, and then see each other's writes. Each index is visited once, though not by the thread
// that such a loop would give it to. Over a ThreadVectorRange there is no team barrier, so a team's
// threads may have rows of their own.

#include <scansion/detail/collectives/nested_work.hpp>
#include <scansion/detail/scan/initial_value.hpp>

namespace scansion {

/// store(i, load(begin) op ... op load(i)), in the type that `load` returns. Returns the last such
/// fold. For an empty range that is the identity of a built-in operator, and else arbitrary.
template <class Nested, class Load, class Store, class Op = Sum, detail::IfNested<Nested> = 0>
KOKKOS_FUNCTION auto nested_inclusive_scan(Nested const& range, Load const& load,
                                           Store const& store, Op const& op = {}) {
  return detail::scan_nested(range, load, store, op, detail::Inclusive{});
}

/// store(i, init op load(begin) op ... op load(i)). Returns the fold of `init` and all values.
template <class Nested, class Load, class Store, class Op, class Init, detail::IfNested<Nested> = 0>
KOKKOS_FUNCTION auto nested_inclusive_scan(Nested const& range, Load const& load,
                                           Store const& store, Op const& op, Init const& init) {
  using T = detail::Loaded<Nested, Load>;
  return detail::scan_nested(range, load, store, op,
                             detail::InclusiveFrom<T>{detail::init_in_kernel<T, Op>(init)});
}

/// store(i, init op load(begin) op ... op load(i - 1)). Returns the fold of `init` and all values.
template <class Nested, class Load, class Store, class Init, class Op = Sum,
          detail::IfNested<Nested> = 0>
KOKKOS_FUNCTION auto nested_exclusive_scan(Nested const& range, Load const& load,
                                           Store const& store, Init const& init,
                                           Op const& op = {}) {
  using T = detail::Loaded<Nested, Load>;
  return detail::scan_nested(range, load, store, op,
                             detail::ExclusiveFrom<T>{detail::init_in_kernel<T, Op>(init)});
}

/// emit(i, position) for each i with keep(i), where `position` counts the kept indices before i.
/// Returns the number kept.
template <class Nested, class Keep, class Emit, detail::IfNested<Nested> = 0>
KOKKOS_FUNCTION auto nested_compact(Nested const& range, Keep const& keep, Emit const& emit) {
  return detail::run_nested(
      range, detail::CompactWork<typename Nested::index_type, Keep, Emit>{keep, emit});
}

} // namespace scansion
