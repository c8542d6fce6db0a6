// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Scans of every line along one axis of a View of rank 2 or 3.
//
// All that scan.hpp says holds here too. `in` and `out` may differ in layout, and `init` enters
// once for each line.

#include <scansion/detail/scan/lines.hpp>
#include <scansion/scan.hpp>

namespace scansion {

/// For axis 1 of rank 2: out(i, j) = in(i, 0) op ... op in(i, j).
template <class Exec, class In, class Out, class Op = Sum>
void axis_inclusive_scan(Exec const& exec, int axis, In const& in, Out const& out,
                         Op const& op = {}) {
  detail::scan_axis("scansion::axis_inclusive_scan", detail::context_of(exec), axis, in, out, op,
                    detail::Inclusive{});
}

/// out(i, j) = init op in(i, 0) op ... op in(i, j).
template <class Exec, class In, class Out, class Op, class Init>
void axis_inclusive_scan(Exec const& exec, int axis, In const& in, Out const& out, Op const& op,
                         Init const& init) {
  detail::scan_axis("scansion::axis_inclusive_scan", detail::context_of(exec), axis, in, out, op,
                    detail::inclusive_from(init));
}

/// out(i, 0) = init, and out(i, j) = init op in(i, 0) op ... op in(i, j - 1).
template <class Exec, class In, class Out, class Init, class Op = Sum>
void axis_exclusive_scan(Exec const& exec, int axis, In const& in, Out const& out, Init const& init,
                         Op const& op = {}) {
  detail::scan_axis("scansion::axis_exclusive_scan", detail::context_of(exec), axis, in, out, op,
                    detail::exclusive_from(init));
}

} // namespace scansion
