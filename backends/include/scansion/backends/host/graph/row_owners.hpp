// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A stable counting sort of arcs into compressed rows, on CPU threads.
//
// Each thread owns a range of rows, and reads every chunk of items that may touch it. That takes no
// atomics and no memory but the result's. In a mesh a chunk touches one range or two; in a random
// graph all threads read all items, but they still share the scattered writes, which cost far more.

#include <scansion/backends/common/kokkos/loops.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace scansion::detail::host {

// items(k, visit) calls visit(row, entry, wanted) for each arc of item k. An arc that is not wanted
// is dropped, but counts in has_rows_below. All calls fence `exec`.
template <class Exec, class Items>
class RowOwners {
public:
  RowOwners(Label const& call, Exec const& exec, Index num_items, Items const& items)
      : call_(call), exec_(exec), num_items_(num_items), items_(items),
        touched_(ceil_div(num_items, chunk)),
        cuts_(1 + std::clamp<Index>(num_items / tuning::min_row_items_per_thread, 1,
                                    available_threads(exec))) {
    in_parallel("find_rows", static_cast<Index>(touched_.size()), [&](Index c) {
      Bounds bounds;
      for (Index k = c * chunk; k < lesser((c + 1) * chunk, num_items); ++k)
        items(k, [&](Index row, Index /*entry*/, bool /*wanted*/) {
          bounds = {lesser(bounds.lowest, row), greater(bounds.highest, row)};
        });
      touched_[c] = bounds;
    });
  }

  bool has_rows_below(Index size) const {
    return std::all_of(touched_.begin(), touched_.end(), [=](Bounds const& bounds) {
      return bounds.within({0, size});
    });
  }

  // Returns the number of arcs, for rows below `size`. The size + 1 offsets are whole after
  // place().
  Index count(Index size, Index* offsets) {
    // cursors[v] counts the row, then runs through it, and so ends as the start of the next.
    Index* const cursors = offsets + 1;
    for (Index thread = 0; thread <= threads(); ++thread)
      cuts_[thread] = size * thread / threads();
    for_each_owner("count_rows", [&](Range mine) {
      std::fill(cursors + mine.begin, cursors + mine.end, 0);
      for_each_arc(mine, [=](Index row, Index /*entry*/) { ++cursors[row]; });
    });
    Index num_arcs = offsets[0] = 0;
    for (Index v = 0; v < size; ++v)
      num_arcs += std::exchange(cursors[v], num_arcs);
    for (Index thread = 0; thread < threads(); ++thread)
      cuts_[thread] = lower_bound(cursors, Range{0, size}, num_arcs * thread / threads());
    return num_arcs;
  }

  void place(Index* offsets, int* entries) const {
    for_each_owner("fill_rows", [&](Range mine) {
      for_each_arc(mine, [cursors = offsets + 1, entries](Index row, Index entry) {
        entries[cursors[row]++] = static_cast<int>(entry);
      });
    });
  }

  // Calls body(rows). After count(), all have about as many arcs.
  template <class Body>
  void for_each_owner(char const* phase, Body const& body) const {
    in_parallel(phase, threads(), [&](Index thread) {
      body(Range{cuts_[thread], cuts_[thread + 1]});
    });
  }

private:
  struct Bounds {
    Index lowest = no_index;
    Index highest = -1;

    bool within(Range range) const { return range.begin <= lowest && highest < range.end; }
    bool meets(Range range) const { return range.begin <= highest && lowest < range.end; }
  };

  static constexpr Index chunk = tuning::row_items_per_chunk;

  Index threads() const { return static_cast<Index>(cuts_.size()) - 1; }

  template <class Body>
  void in_parallel(char const* phase, Index count, Body const& body) const {
    for_each_index(call_ / phase, exec_, count, body);
    fence(exec_, call_ / phase);
  }

  template <class Visit>
  void for_each_arc(Range rows, Visit const& visit) const {
    Items const items = items_; // in registers, whatever visit writes
    auto const read = [&](Range range, auto const& owned) {
      for (Index k = range.begin; k < range.end; ++k)
        items(k, [&](Index row, Index entry, bool wanted) {
          if (wanted && owned(row))
            visit(row, entry);
        });
    };
    for (Index c = 0; c * chunk < num_items_; ++c) {
      if (touched_[c].within(rows))
        read(piece(c, chunk, num_items_), [](Index /*row*/) { return true; });
      else if (touched_[c].meets(rows))
        read(piece(c, chunk, num_items_), [=](Index row) { return Bounds{row, row}.within(rows); });
    }
  }

  Label call_;
  Exec exec_;
  Index num_items_;
  Items items_;
  std::vector<Bounds> touched_; // the rows of each chunk
  std::vector<Index> cuts_;     // between the rows of the threads
};

} // namespace scansion::detail::host
