// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Stable binning. The rules of scan.hpp hold here too.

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
/// \param order     a rank-1 View of integers at least as long as `keys`, or `keys` itself
///
/// Refuses a key outside [0, num_bins), and outputs that are too short, overlap in another way, or
/// have a type too narrow for the number of keys.
///
/// Scratch takes up to 16 bytes a key on CUDA, and 4 a bin. On a CPU it takes 8 bytes a key, or for
/// nearly sorted keys a table of the bins for each thread, of which only the parts that its keys
/// reach are touched. Keys that are generated, or replaced by the order, are first copied.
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
