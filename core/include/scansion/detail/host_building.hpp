// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Compressed rows from a list of edges, on CPU threads.
//
// Each thread owns a range of vertices, and reads every chunk of edges that may touch it. That
// takes no atomics and no memory but the result's. In a mesh a chunk touches one range or two; in a
// random graph all threads read all edges, but they still share the scattered writes, which cost
// far more.

#include <scansion/detail/row_collection.hpp>

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

namespace scansion::detail {

template <class Exec>
inline constexpr bool builds_by_owners = backend_for<Exec> == Backend::Host;

struct Edge {
  Index u;
  Index v;
};

// The source of collect_rows, for sorted rows.
struct DistinctEntries {
  std::int64_t const* row_map;
  int const* entries;

  template <class Emit>
  KOKKOS_FUNCTION void operator()(Index v, Emit const& emit) const {
    for (Index entry = row_map[v]; entry < row_map[v + 1]; ++entry)
      if (entry == row_map[v] || entries[entry] != entries[entry - 1])
        emit(entries[entry]);
  }
};

// edges(e) is an Edge.
template <class Exec, class Edges>
class HostBuilder {
public:
  HostBuilder(char const* call, Exec const& exec, Index num_edges, Edges const& edges)
      : call_(call), exec_(exec), num_edges_(num_edges), edges_(edges),
        touched_(ceil_div(num_edges, chunk)),
        threads_(std::clamp<Index>(num_edges / min_edges_a_thread, 1, exec.concurrency())) {
    in_parallel(static_cast<Index>(touched_.size()), [&](Index k) {
      Bounds bounds;
      for (Index e = k * chunk; e < lesser((k + 1) * chunk, num_edges); ++e) {
        auto const [u, v] = edges(e);
        bounds = {lesser(bounds.lowest, lesser(u, v)), greater(bounds.highest, greater(u, v))};
      }
      touched_[k] = bounds;
    });
  }

  bool has_ids_below(Index size) const {
    return std::all_of(touched_.begin(), touched_.end(), [=](Bounds const& bounds) {
      return bounds.within({0, size});
    });
  }

  // For ids below `size`. Fences `exec`.
  OwnedRows<typename Exec::memory_space> rows(Index size) const {
    // cursors[v] counts the row, then runs through it, and so ends as the start of the next.
    auto const row_map = allocate<std::int64_t>(exec_, "scansion::row_map", size + 1);
    Index* const cursors = row_map.data() + 1;
    in_parallel(threads_, [&](Index thread) {
      Range const mine{size * thread / threads_, size * (thread + 1) / threads_};
      std::fill(cursors + mine.begin, cursors + mine.end, 0);
      for_each_arc(mine, [=](Index from, Index /*to*/) { ++cursors[from]; });
    });
    Index num_arcs = row_map(0) = 0;
    for (Index v = 0; v < size; ++v)
      num_arcs += std::exchange(cursors[v], num_arcs);

    std::vector<Index> cuts(threads_ + 1, size);
    for (Index thread = 0; thread < threads_; ++thread)
      cuts[thread] = lower_bound(cursors, Range{0, size}, num_arcs * thread / threads_);
    auto const entries = allocate<int>(exec_, "scansion::entries", num_arcs);
    in_parallel(threads_, [&](Index thread) {
      for_each_arc({cuts[thread], cuts[thread + 1]},
                   [cursors, to = entries.data()](Index v, Index u) {
                     to[cursors[v]++] = static_cast<int>(u);
                   });
    });

    std::vector<char> repeats(threads_);
    in_parallel(threads_, [&](Index thread) {
      repeats[thread] = sort_rows({cuts[thread], cuts[thread + 1]}, row_map.data(), entries.data());
    });
    if (std::count(repeats.begin(), repeats.end(), 0) == threads_)
      return {row_map, entries};
    return collect_rows(call_, exec_, size, DistinctEntries{row_map.data(), entries.data()});
  }

private:
  struct Bounds {
    Index lowest = no_index;
    Index highest = -1;

    bool within(Range range) const { return range.begin <= lowest && highest < range.end; }
    bool meets(Range range) const { return range.begin <= highest && lowest < range.end; }
  };

  static constexpr Index chunk = 4096;
  static constexpr Index min_edges_a_thread = 2 * chunk;

  template <class Body>
  void in_parallel(Index count, Body const& body) const {
    for_each_index(call_, exec_, count, body);
    fence(exec_, call_);
  }

  // Calls visit(from, to) for each arc that leaves `vertices`, self-loops aside.
  template <class Visit>
  void for_each_arc(Range vertices, Visit const& visit) const {
    Edges const edges = edges_; // in registers, whatever visit writes
    auto const read = [&](Range range, auto const& owned) {
      for (Index e = range.begin; e < range.end; ++e) {
        auto const [u, v] = edges(e);
        if (u != v && owned(u))
          visit(u, v);
        if (u != v && owned(v))
          visit(v, u);
      }
    };
    for (Index k = 0; k * chunk < num_edges_; ++k) {
      if (touched_[k].within(vertices))
        read(piece(k, chunk, num_edges_), [](Index /*v*/) { return true; });
      else if (touched_[k].meets(vertices))
        read(piece(k, chunk, num_edges_), [=](Index v) { return Bounds{v, v}.within(vertices); });
    }
  }

  // Returns whether any row has a repeat.
  static bool sort_rows(Range vertices, Index const* row_map, int* entries) {
    bool repeats = false;
    for (Index v = vertices.begin; v < vertices.end; ++v) {
      int* const first = entries + row_map[v];
      int* const last = entries + row_map[v + 1];
      if (std::adjacent_find(first, last, std::greater_equal<>()) == last)
        continue;
      std::sort(first, last);
      repeats = repeats || std::adjacent_find(first, last) != last;
    }
    return repeats;
  }

  char const* call_;
  Exec exec_;
  Index num_edges_;
  Edges edges_;
  std::vector<Bounds> touched_; // the vertices of each chunk
  Index threads_;
};

} // namespace scansion::detail
