// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Scans of a whole array.
//
// `exec` is an execution space instance or a Workspace. `in` is a View or generated(n, f). `op` is
// any associative functor; operands keep their order. Values are combined in the type of `out`,
// which may be longer than `in`, or be `in` itself. Calls are asynchronous on `exec`, and throw
// std::invalid_argument if `out` is too short, overlaps an argument in another way, or cannot hold
// `init`. Bad data that only a kernel can see throws too, if the call runs on the host or fences.
// Otherwise that kernel stops the program by Kokkos::abort, with the same message.

#include <scansion/detail/scan/offsets_from_counts.hpp>
#include <scansion/detail/scan/scan_views.hpp>

namespace scansion {

/// The input functor(0), ..., functor(size - 1). A scan may ask for an element twice, but never
/// after it has written that element's result.
template <class Functor>
detail::Generated<Functor> generated(std::int64_t size, Functor const& functor) {
  return {{}, functor, size};
}

/// `op`, grouped by element index alone: floating results then have the same bits on every back end
/// and at every thread count.
template <class Op>
detail::Reproducible<std::decay_t<Op>> reproducible(Op const& op) {
  return {op};
}

/// out(i) = in(0) op ... op in(i).
template <class Exec, class In, class Out, class Op = Sum>
void inclusive_scan(Exec const& exec, In const& in, Out const& out, Op const& op = {}) {
  detail::scan_views("scansion::inclusive_scan", detail::context_of(exec), detail::Forwards{}, in,
                     out, op, detail::Inclusive{});
}

/// out(i) = init op in(0) op ... op in(i).
template <class Exec, class In, class Out, class Op, class Init>
void inclusive_scan(Exec const& exec, In const& in, Out const& out, Op const& op,
                    Init const& init) {
  detail::scan_views("scansion::inclusive_scan", detail::context_of(exec), detail::Forwards{}, in,
                     out, op, detail::inclusive_from(init));
}

/// out(0) = init, and out(i) = init op in(0) op ... op in(i - 1).
template <class Exec, class In, class Out, class Init, class Op = Sum>
void exclusive_scan(Exec const& exec, In const& in, Out const& out, Init const& init,
                    Op const& op = {}) {
  detail::scan_views("scansion::exclusive_scan", detail::context_of(exec), detail::Forwards{}, in,
                     out, op, detail::exclusive_from(init));
}

/// out(i) = in(n - 1) op ... op in(i), as std::inclusive_scan gives over reverse iterators.
template <class Exec, class In, class Out, class Op = Sum>
void reverse_inclusive_scan(Exec const& exec, In const& in, Out const& out, Op const& op = {}) {
  detail::scan_views("scansion::reverse_inclusive_scan", detail::context_of(exec),
                     detail::Backwards{}, in, out, op, detail::Inclusive{});
}

/// out(i) = init op in(n - 1) op ... op in(i).
template <class Exec, class In, class Out, class Op, class Init>
void reverse_inclusive_scan(Exec const& exec, In const& in, Out const& out, Op const& op,
                            Init const& init) {
  detail::scan_views("scansion::reverse_inclusive_scan", detail::context_of(exec),
                     detail::Backwards{}, in, out, op, detail::inclusive_from(init));
}

/// out(n - 1) = init, and out(i) = init op in(n - 1) op ... op in(i + 1).
template <class Exec, class In, class Out, class Init, class Op = Sum>
void reverse_exclusive_scan(Exec const& exec, In const& in, Out const& out, Init const& init,
                            Op const& op = {}) {
  detail::scan_views("scansion::reverse_exclusive_scan", detail::context_of(exec),
                     detail::Backwards{}, in, out, op, detail::exclusive_from(init));
}

/// The n + 1 offsets of n counts: offsets(i) = counts(0) + ... + counts(i - 1).
/// Integer offsets refuse a negative count, and a sum that their type cannot hold.
template <class Exec, class Counts, class Offsets>
void counts_to_offsets(Exec const& exec, Counts const& counts, Offsets const& offsets) {
  detail::offsets_from_counts(detail::counts_to_offsets_call, detail::context_of(exec), counts,
                              offsets, detail::NoTotal{});
}

/// Also stores offsets(n) in `total`. A host scalar fences `exec`, and a rank-0 View does not.
/// Either is refused if it is too narrow for the value.
template <class Exec, class Counts, class Offsets, class Total>
void counts_to_offsets(Exec const& exec, Counts const& counts, Offsets const& offsets,
                       Total&& total) {
  detail::offsets_from_counts(detail::counts_to_offsets_call, detail::context_of(exec), counts,
                              offsets, std::forward<Total>(total));
}

} // namespace scansion
