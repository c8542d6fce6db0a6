// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Scans of a whole View.
//
// `op` is any associative functor; operands keep their order. Values are combined in the type of
// `out`, which may be longer than `in`, or be `in` itself. Calls are asynchronous on `exec`, and
// throw std::invalid_argument if `out` is too short or overlaps an argument in another way.

#include <scansion/detail/offsets_from_counts.hpp>
#include <scansion/detail/scan_views.hpp>

namespace scansion {

/// out(i) = in(0) op ... op in(i).
template <class Exec, class In, class Out, class Op = Sum>
void inclusive_scan(Exec const& exec, In const& in, Out const& out, Op const& op = {}) {
  detail::scan_views("scansion::inclusive_scan", exec, detail::Unsegmented{}, in, out, op,
                     detail::Inclusive{});
}

/// out(i) = init op in(0) op ... op in(i).
template <class Exec, class In, class Out, class Op, class Init>
void inclusive_scan(Exec const& exec, In const& in, Out const& out, Op const& op,
                    Init const& init) {
  detail::scan_views("scansion::inclusive_scan", exec, detail::Unsegmented{}, in, out, op,
                     detail::starting_from<detail::InclusiveFrom, Out>(init));
}

/// out(0) = init, and out(i) = init op in(0) op ... op in(i - 1).
template <class Exec, class In, class Out, class Init, class Op = Sum>
void exclusive_scan(Exec const& exec, In const& in, Out const& out, Init const& init,
                    Op const& op = {}) {
  detail::scan_views("scansion::exclusive_scan", exec, detail::Unsegmented{}, in, out, op,
                     detail::starting_from<detail::ExclusiveFrom, Out>(init));
}

/// The n + 1 offsets of n counts: offsets(i) = counts(0) + ... + counts(i - 1).
template <class Exec, class Counts, class Offsets>
void counts_to_offsets(Exec const& exec, Counts const& counts, Offsets const& offsets) {
  detail::offsets_from_counts(exec, counts, offsets);
}

/// Also stores offsets(n) in `total`. A host scalar fences `exec`, and is refused if it is an
/// integer too narrow for the value. A rank-0 View does not fence.
template <class Exec, class Counts, class Offsets, class Total>
void counts_to_offsets(Exec const& exec, Counts const& counts, Offsets const& offsets,
                       Total&& total) {
  using Target = std::remove_reference_t<Total>;
  if constexpr (detail::is_view_of_rank<std::remove_const_t<Target>>(0)) {
    detail::offsets_with_total_view(exec, counts, offsets, total);
  } else {
    static_assert(std::is_arithmetic_v<Target> && std::is_assignable_v<Total, Target>,
                  "A total must be a non-const arithmetic variable or a rank-0 Kokkos::View.");
    total = detail::offsets_with_total<Target>(exec, counts, offsets);
  }
}

} // namespace scansion
