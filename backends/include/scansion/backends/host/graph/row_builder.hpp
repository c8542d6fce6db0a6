// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The RowBuilder of CPU threads: each fills and sorts the rows of its own vertices.

#include <scansion/backends/common/graph/arcs.hpp>
#include <scansion/backends/host/graph/row_owners.hpp>

#include <algorithm>
#include <atomic>
#include <functional>
#include <numeric>

namespace scansion::detail::host {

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

struct EdgeOfArcs {
  ArcFormat format;
  Arc const* arcs;

  Edge operator()(Index e) const {
    return {format.source(arcs[2 * e]), format.target(arcs[2 * e])};
  }
};

template <class Exec>
class RowBuilder {
public:
  static constexpr int arc_arrays = 1;

  static RowsOn<Exec> of_arcs(Label const& label, Exec const& exec, int num_vertices,
                              Index num_edges, ArcWriter const& arcs) {
    RowOwners owners(label, exec, num_edges, BothWays<EdgeOfArcs>{{arcs.format, arcs.arcs}});
    return fill_rows(exec, owners, num_vertices);
  }

  template <class Edges, class Read>
  static RowsOn<Exec> of_edges(Label const& label, Exec const& exec, int num_vertices,
                               Index num_edges, Edges const& edges, Read const& read) {
    RowOwners owners(label, exec, num_edges, BothWays<Edges>{edges});
    if (!owners.has_rows_below(num_vertices))
      read(ArcWriter{ArcFormat(num_vertices), nullptr});
    return fill_rows(exec, owners, num_vertices);
  }

private:
  template <class Owners>
  static RowsOn<Exec> fill_rows(Exec const& exec, Owners& owners, Index num_vertices) {
    auto const row_map = allocate_row_map(exec, num_vertices);
    auto const entries = allocate_entries(exec, owners.count(num_vertices, row_map.data()));
    owners.place(row_map.data(), entries.data());

    std::atomic<bool> repeats = false;
    owners.for_each_owner("sort_rows", [&](Range mine) {
      if (sort_rows(mine, row_map.data(), entries.data()))
        repeats = true;
    });
    RowsOn<Exec> const sorted{row_map, entries};
    return repeats ? without_repeats(exec, owners, num_vertices, sorted) : sorted;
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

  template <class Owners>
  static RowsOn<Exec> without_repeats(Exec const& exec, Owners const& owners, Index num_vertices,
                                      RowsOn<Exec> const& sorted) {
    Index const* const starts = sorted.row_map.data();
    int* const all = sorted.entries.data();

    auto const row_map = allocate_row_map(exec, num_vertices);
    Index* const offsets = row_map.data();
    owners.for_each_owner("drop_repeats", [&](Range mine) {
      for (Index v = mine.begin; v < mine.end; ++v)
        offsets[v + 1] = std::unique(all + starts[v], all + starts[v + 1]) - (all + starts[v]);
    });
    offsets[0] = 0;
    std::partial_sum(offsets, offsets + num_vertices + 1, offsets);

    auto const entries = allocate_entries(exec, offsets[num_vertices]);
    owners.for_each_owner("pack_rows", [&, kept = entries.data()](Range mine) {
      for (Index v = mine.begin; v < mine.end; ++v)
        std::copy_n(all + starts[v], offsets[v + 1] - offsets[v], kept + offsets[v]);
    });
    return {row_map, entries};
  }
};

} // namespace scansion::detail::host
