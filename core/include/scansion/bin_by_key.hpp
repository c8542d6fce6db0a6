// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Stable binning. The rules at the top of scan.hpp hold here too.

#include <scansion/detail/sort/bin_views.hpp>
#include <scansion/scan.hpp>

namespace scansion {

/// Lists the indices of the keys bin by bin, as a stable counting sort does. Bin b holds
/// order(offsets(b)), ..., order(offsets(b + 1) - 1), in ascending order. The time is linear in the
/// numbers of keys and bins, however the keys are spread.
///
/// \param exec      an execution space instance, or a Workspace
/// \param keys      the bin of each index: a rank-1 View of integers, or generated(n, f), which is
///                  asked once for each
/// \param offsets   a rank-1 View of at least num_bins + 1 integers
/// \param order     a rank-1 View of integers at least as long as `keys`, which may be `keys`
/// itself
///
/// Refuses a key outside [0, num_bins), and outputs that are too short, overlap in another way, or
/// have a type too narrow for the number of keys.
///
/// \code
/// // cell = {2, 0, 2, 3, 0}
/// scansion::bin_by_key(exec, cell, 4, offsets, order);
/// // offsets == {0, 2, 2, 4, 5}
/// // order == {1, 4, 0, 2, 3}
/// \endcode
template <class Exec, class Keys, class Offsets, class Order>
void bin_by_key(Exec const& exec, Keys const& keys, std::int64_t num_bins, Offsets const& offsets,
                Order const& order) {
  detail::bin_views(detail::context_of(exec), keys, num_bins, offsets, order);
}

} // namespace scansion
