// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Compressed rows from a list of edges, on CPU threads.

#include <scansion/backends/host/graph/row_owners.hpp>
#include <scansion/detail/graph/row_collection.hpp>

#include <algorithm>
#include <atomic>
#include <functional>

namespace scansion::detail {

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

template <class Edges>
struct BothWays {
  Edges edges;

  template <class Visit>
  void operator()(Index e, Visit const& visit) const {
    auto const [u, v] = edges(e);
    visit(u, v, u != v);
    visit(v, u, u != v);
  }
};

// edges(e) is an Edge.
template <class Exec, class Edges>
class HostBuilder {
public:
  HostBuilder(char const* call, Exec const& exec, Index num_edges, Edges const& edges)
      : call_(call), exec_(exec), owners_(call, exec, num_edges, {edges}) {}

  bool has_ids_below(Index size) const { return owners_.has_rows_below(size); }

  // For ids below `size`. Fences `exec`.
  OwnedRows<typename Exec::memory_space> rows(Index size) {
    auto const row_map = allocate<std::int64_t>(exec_, "scansion::row_map", size + 1);
    auto const entries =
        allocate<int>(exec_, "scansion::entries", owners_.count(size, row_map.data()));
    owners_.place(row_map.data(), entries.data());

    std::atomic<bool> repeats = false;
    owners_.for_each_owner([&](Range mine) {
      if (sort_rows(mine, row_map.data(), entries.data()))
        repeats = true;
    });
    if (!repeats)
      return {row_map, entries};
    return collect_rows(call_, exec_, size, DistinctEntries{row_map.data(), entries.data()});
  }

private:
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
  RowOwners<Exec, BothWays<Edges>> owners_;
};

} // namespace scansion::detail
