// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Scans and compaction over a TeamThreadRange, ThreadVectorRange or TeamVectorRange.
///
/// Whoever would call Kokkos::parallel_for on the range makes these calls. All get the returned
/// value, and then see each other's writes. Each index is visited once, though not by the thread
/// that such a loop would give it to. Over a TeamThreadRange that means by each vector lane of one
/// thread, as in Kokkos. Over a ThreadVectorRange there is no team barrier, so a team's threads may
/// have rows of their own.
///
/// On the portable back end all vector lanes share a compaction, but one lane does the work of a
/// scan.

#include <scansion/collective_arguments.hpp>
#include <scansion/detail/collectives/nested_work.hpp>
#include <scansion/detail/scan/initial_value.hpp>

namespace scansion {

/// An inclusive scan over a nested range: store(i, load(begin) op ... op load(i)).
///
/// \param range  a TeamThreadRange, ThreadVectorRange or TeamVectorRange
/// \param load   load(i) gives element i; values are combined in the type that it returns
/// \param store  store(i, result) takes result i
/// \param op     any associative functor
///
/// Returns the last result. For an empty range that is the identity of a built-in operator, and
/// else arbitrary.
///
/// \code
/// // rows = {{3, 1, 4}, {1, 5, 9}}
/// using Policy = Kokkos::TeamPolicy<>;
/// Kokkos::parallel_for(
///     Policy(2, Kokkos::AUTO), KOKKOS_LAMBDA(Policy::member_type const& member) {
///       int const r = member.league_rank();
///       scansion::nested_inclusive_scan(
///           Kokkos::TeamThreadRange(member, 3), [&](int i) { return rows(r, i); },
///           [&](int i, int sum) { rows(r, i) = sum; });
///     });
/// // rows == {{3, 4, 8}, {1, 6, 15}}
/// \endcode
template <class Nested, class Load, class Store, class Op = Sum, detail::IfNested<Nested> = 0>
KOKKOS_FUNCTION auto nested_inclusive_scan(Nested const& range, Load const& load,
                                           Store const& store, Op const& op = {}) {
  return detail::scan_nested(range, load, store, op, detail::Inclusive{});
}

/// The same from an initial value: store(i, init op load(begin) op ... op load(i)). Returns `init`
/// combined with all values. An `init` that their type cannot hold stops the program.
template <class Nested, class Load, class Store, class Op, class Init, detail::IfNested<Nested> = 0>
KOKKOS_FUNCTION auto nested_inclusive_scan(Nested const& range, Load const& load,
                                           Store const& store, Op const& op, Init const& init) {
  using T = detail::Loaded<Nested, Load>;
  return detail::scan_nested(range, load, store, op,
                             detail::InclusiveFrom<T>{detail::init_in_kernel<T, Op>(init)});
}

/// An exclusive scan: store(i, init op load(begin) op ... op load(i - 1)). Returns `init` combined
/// with all values.
///
/// \code
/// // row = {3, 1, 4}
/// using Policy = Kokkos::TeamPolicy<>;
/// Kokkos::parallel_for(Policy(1, Kokkos::AUTO), KOKKOS_LAMBDA(Policy::member_type const& member) {
///   scansion::nested_exclusive_scan(
///       Kokkos::TeamThreadRange(member, 3), [&](int i) { return row(i); },
///       [&](int i, int sum) { row(i) = sum; }, 0);
/// });
/// // row == {0, 3, 4}
/// \endcode
template <class Nested, class Load, class Store, class Init, class Op = Sum,
          detail::IfNested<Nested> = 0>
KOKKOS_FUNCTION auto nested_exclusive_scan(Nested const& range, Load const& load,
                                           Store const& store, Init const& init,
                                           Op const& op = {}) {
  using T = detail::Loaded<Nested, Load>;
  return detail::scan_nested(range, load, store, op,
                             detail::ExclusiveFrom<T>{detail::init_in_kernel<T, Op>(init)});
}

/// Packs the indices of a nested range that pass a test, in their order. Returns the number kept.
///
/// \param keep  keep(i) tells whether index i stays
/// \param emit  emit(i, position) is called for each of those; `position` counts the ones before it
///
/// `keep` must not read what `emit` writes.
///
/// \code
/// using Policy = Kokkos::TeamPolicy<>;
/// Kokkos::parallel_for(Policy(1, Kokkos::AUTO), KOKKOS_LAMBDA(Policy::member_type const& member) {
///   scansion::nested_compact(
///       Kokkos::TeamThreadRange(member, 5), [](int i) { return i % 2 == 1; },
///       [&](int i, int position) { odd(position) = i; });
/// });
/// // odd == {1, 3}
/// \endcode
template <class Nested, class Keep, class Emit, detail::IfNested<Nested> = 0>
KOKKOS_FUNCTION auto nested_compact(Nested const& range, Keep const& keep, Emit const& emit) {
  return detail::run_nested(
      range, detail::CompactWork<typename Nested::index_type, Keep, Emit>{{}, keep, emit});
}

} // namespace scansion
