// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The RowGrouper of CPU threads, which groups entries by their rows and keeps their order.
//
// A RowGrouper has:
//
//   scratch_bytes(num_entries)     for at most that many entries
//   group(label, exec, num_items, items, num_rows, offsets, scratch)
//
// items(k, visit) calls visit(row, entry, true) for each entry of item k. group() writes
// num_rows + 1 offsets, and returns the grouped entries, which lie in `scratch`.

#include <scansion/backends/host/graph/row_owners.hpp>

namespace scansion::detail::host {

template <class Exec>
struct RowGrouper {
  static std::size_t scratch_bytes(Index num_entries) { return num_entries * sizeof(int); }

  template <class Items>
  static int const* group(Label const& label, Exec const& exec, Index num_items, Items const& items,
                          Index num_rows, Index* offsets, void* scratch) {
    auto* const entries = static_cast<int*>(scratch);
    RowOwners owners(label, exec, num_items, items);
    owners.count(num_rows, offsets);
    owners.place(offsets, entries);
    return entries;
  }
};

} // namespace scansion::detail::host
