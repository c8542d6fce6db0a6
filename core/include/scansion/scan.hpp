// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Scans, or prefix sums, of a whole array. These rules hold for every scan and reduction that the
/// host calls.
///
/// - Values are combined in the type of `out`, and operands keep their order.
/// - Views may be const, unmanaged or strided, start anywhere, and have over 2^32 elements. Two
///   columns of one array do not overlap.
/// - Calls are asynchronous on `exec`. Only one that hands a value to the host fences.
/// - A total or a count is written for empty input too. As a rank-0 View it may lie in any memory
///   space, but a GPU's copy into HostSpace makes the host wait.
/// - An `init` must fit the type of `out`, so 0.5 is refused for int, and -1 for unsigned. A
///   floating type may round it, and a bitwise operator takes it as bits.
/// - A refusal is a std::invalid_argument that names the call and the value.
/// - Bad data that only a kernel can see throws too, if the call runs on the host or fences.
///   Otherwise that kernel stops the program by Kokkos::abort, with the same message. Either way
///   `out` then holds anything, and nothing outside it has been written.

#include <scansion/detail/scan/offsets_from_counts.hpp>
#include <scansion/detail/scan/scan_views.hpp>
#include <scansion/operators.hpp>
#include <scansion/workspace.hpp>

namespace scansion {

/// An input that is computed, not stored: functor(0), ..., functor(size - 1). A scan may ask for an
/// element twice, but never after it has written that element's result.
///
/// The functor must not read what the call writes for another index. No check can see that.
///
/// \param size     the number of elements; the call that takes the input refuses a negative one
/// \param functor  callable with an index, in the kernels of that call
///
/// \code
/// auto const odd = scansion::generated(4, KOKKOS_LAMBDA(int i) { return 2 * i + 1; });
/// scansion::inclusive_scan(exec, odd, squares);
/// // squares == {1, 4, 9, 16}
/// \endcode
template <class Functor>
detail::Generated<Functor> generated(std::int64_t size, Functor const& functor) {
  return {{}, functor, size};
}

/// The running results up to and including each element: out(i) = in(0) op ... op in(i).
///
/// \param exec  an execution space instance, or a Workspace
/// \param in    a rank-1 View, or generated(n, f)
/// \param out   a rank-1 View at least as long as `in`, which may be `in` itself
/// \param op    any associative functor
///
/// Refuses an `out` that is too short, or that overlaps `in` in another way.
///
/// \code
/// // in = {3, 1, 4, 1}
/// scansion::inclusive_scan(exec, in, out);
/// // out == {3, 4, 8, 9}
/// scansion::inclusive_scan(exec, in, out, scansion::Max{});
/// // out == {3, 3, 4, 4}
/// \endcode
template <class Exec, class In, class Out, class Op = Sum>
void inclusive_scan(Exec const& exec, In const& in, Out const& out, Op const& op = {}) {
  detail::scan_views("scansion::inclusive_scan", detail::context_of(exec), detail::Forwards{}, in,
                     out, op, detail::Inclusive{});
}

/// The same from an initial value: out(i) = init op in(0) op ... op in(i). Also refuses an `init`
/// that the type of `out` cannot hold.
///
/// \code
/// // in = {3, 1, 4, 1}
/// scansion::inclusive_scan(exec, in, out, scansion::Sum{}, 10);
/// // out == {13, 14, 18, 19}
/// \endcode
template <class Exec, class In, class Out, class Op, class Init>
void inclusive_scan(Exec const& exec, In const& in, Out const& out, Op const& op,
                    Init const& init) {
  detail::scan_views("scansion::inclusive_scan", detail::context_of(exec), detail::Forwards{}, in,
                     out, op, detail::inclusive_from(init));
}

/// The running results before each element: out(0) = init, and
/// out(i) = init op in(0) op ... op in(i - 1). Takes and refuses what inclusive_scan does.
///
/// \code
/// // in = {3, 1, 4, 1}
/// scansion::exclusive_scan(exec, in, out, 0);
/// // out == {0, 3, 4, 8}
/// \endcode
template <class Exec, class In, class Out, class Init, class Op = Sum>
void exclusive_scan(Exec const& exec, In const& in, Out const& out, Init const& init,
                    Op const& op = {}) {
  detail::scan_views("scansion::exclusive_scan", detail::context_of(exec), detail::Forwards{}, in,
                     out, op, detail::exclusive_from(init));
}

/// inclusive_scan from the last element to the first: out(i) = in(n - 1) op ... op in(i), as
/// std::inclusive_scan gives over reverse iterators.
///
/// \code
/// // in = {3, 1, 4, 1}
/// scansion::reverse_inclusive_scan(exec, in, out);
/// // out == {9, 6, 5, 1}
/// \endcode
template <class Exec, class In, class Out, class Op = Sum>
void reverse_inclusive_scan(Exec const& exec, In const& in, Out const& out, Op const& op = {}) {
  detail::scan_views("scansion::reverse_inclusive_scan", detail::context_of(exec),
                     detail::Backwards{}, in, out, op, detail::Inclusive{});
}

/// The same from an initial value: out(i) = init op in(n - 1) op ... op in(i).
template <class Exec, class In, class Out, class Op, class Init>
void reverse_inclusive_scan(Exec const& exec, In const& in, Out const& out, Op const& op,
                            Init const& init) {
  detail::scan_views("scansion::reverse_inclusive_scan", detail::context_of(exec),
                     detail::Backwards{}, in, out, op, detail::inclusive_from(init));
}

/// exclusive_scan from the last element to the first: out(n - 1) = init, and
/// out(i) = init op in(n - 1) op ... op in(i + 1).
///
/// \code
/// // in = {3, 1, 4, 1}
/// scansion::reverse_exclusive_scan(exec, in, out, 0);
/// // out == {6, 5, 1, 0}
/// \endcode
template <class Exec, class In, class Out, class Init, class Op = Sum>
void reverse_exclusive_scan(Exec const& exec, In const& in, Out const& out, Init const& init,
                            Op const& op = {}) {
  detail::scan_views("scansion::reverse_exclusive_scan", detail::context_of(exec),
                     detail::Backwards{}, in, out, op, detail::exclusive_from(init));
}

/// The n + 1 offsets of n counts: offsets(i) = counts(0) + ... + counts(i - 1).
///
/// \param exec     an execution space instance, or a Workspace
/// \param counts   a rank-1 View, or generated(n, f); it may be the first n elements of `offsets`
/// \param offsets  a rank-1 View of at least n + 1 elements
///
/// Refuses `offsets` that are too short or overlap in another way. For integer offsets, also
/// refuses a count that is negative or not whole, and a sum that their type cannot hold.
///
/// \code
/// // counts = {2, 0, 3}
/// scansion::counts_to_offsets(exec, counts, offsets);
/// // offsets == {0, 2, 2, 5}
/// \endcode
template <class Exec, class Counts, class Offsets>
void counts_to_offsets(Exec const& exec, Counts const& counts, Offsets const& offsets) {
  detail::offsets_from_counts(detail::counts_to_offsets_call, detail::context_of(exec), counts,
                              offsets, detail::NoTotal{});
}

/// The same, and stores offsets(n) in `total`.
///
/// \param total  a host variable, which fences `exec`, or a rank-0 View, which does not
///
/// Also refuses a `total` that is too narrow for the value.
///
/// \code
/// // counts = {2, 0, 3}
/// int total = 0;
/// scansion::counts_to_offsets(exec, counts, offsets, total);
/// // offsets == {0, 2, 2, 5}
/// // total == 5
/// \endcode
template <class Exec, class Counts, class Offsets, class Total>
void counts_to_offsets(Exec const& exec, Counts const& counts, Offsets const& offsets,
                       Total&& total) {
  detail::offsets_from_counts(detail::counts_to_offsets_call, detail::context_of(exec), counts,
                              offsets, std::forward<Total>(total));
}

} // namespace scansion
