// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Scans of every line along one axis of a View of rank 2 or 3. The rules of scan.hpp hold here
/// too.
///
/// A call makes one launch on the tuned back ends. A few long lines that are not contiguous are the
/// slow case.

#include <scansion/detail/scan/lines.hpp>
#include <scansion/scan.hpp>

namespace scansion {

/// An inclusive scan of each line along `axis`. For axis 1 of rank 2,
/// out(i, j) = in(i, 0) op ... op in(i, j).
///
/// \param exec  an execution space instance, or a Workspace
/// \param axis  the index that runs along a line
/// \param in    a View of rank 2 or 3, in any layout
/// \param out   a View of the same rank, in any layout, which may be `in` itself
/// \param op    any associative functor
///
/// Refuses an axis that the Views lack, and an `out` that is too small or overlaps `in` in another
/// way.
///
/// \code
/// // in = {{1, 2, 3}, {4, 5, 6}}
/// scansion::axis_inclusive_scan(exec, 1, in, out);
/// // out == {{1, 3, 6}, {4, 9, 15}}
/// \endcode
template <class Exec, class In, class Out, class Op = Sum>
void axis_inclusive_scan(Exec const& exec, int axis, In const& in, Out const& out,
                         Op const& op = {}) {
  detail::scan_axis("scansion::axis_inclusive_scan", detail::context_of(exec), axis, in, out, op,
                    detail::Inclusive{});
}

/// The same, and each line starts from `init`: out(i, j) = init op in(i, 0) op ... op in(i, j).
template <class Exec, class In, class Out, class Op, class Init>
void axis_inclusive_scan(Exec const& exec, int axis, In const& in, Out const& out, Op const& op,
                         Init const& init) {
  detail::scan_axis("scansion::axis_inclusive_scan", detail::context_of(exec), axis, in, out, op,
                    detail::inclusive_from(init));
}

/// An exclusive scan of each line: out(i, 0) = init, and
/// out(i, j) = init op in(i, 0) op ... op in(i, j - 1).
///
/// \code
/// // in = {{1, 2, 3}, {4, 5, 6}}
/// scansion::axis_exclusive_scan(exec, 0, in, out, 0);
/// // out == {{0, 0, 0}, {1, 2, 3}}
/// \endcode
template <class Exec, class In, class Out, class Init, class Op = Sum>
void axis_exclusive_scan(Exec const& exec, int axis, In const& in, Out const& out, Init const& init,
                         Op const& op = {}) {
  detail::scan_axis("scansion::axis_exclusive_scan", detail::context_of(exec), axis, in, out, op,
                    detail::exclusive_from(init));
}

} // namespace scansion
