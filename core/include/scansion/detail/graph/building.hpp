// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Compressed rows from a list of edges, by sorting. No row is any one thread's work, so hubs cost
// no more than other vertices, and the result does not depend on the order of the list.

#include <scansion/backends/common/graph/arcs.hpp>
#include <scansion/detail/scan/compaction.hpp>
#include <scansion/detail/sort/radix_sort.hpp>

#include <cstdint>

namespace scansion::detail {

struct ArcAsKey {
  KOKKOS_FUNCTION Arc operator()(Arc arc) const { return arc; }
};

// A compaction of sorted arcs, which drops repeats and self-loops.
struct KeepDistinctArcs {
  ArcFormat format;
  Arc const* sorted;
  Arc* kept;

  KOKKOS_FUNCTION bool operator()(Index i) const {
    return format.source(sorted[i]) != format.target(sorted[i]) &&
           (i == 0 || sorted[i] != sorted[i - 1]);
  }
  KOKKOS_FUNCTION void operator()(Index i, Index position) const { kept[position] = sorted[i]; }
};

struct WriteEntry {
  ArcFormat format;
  Arc const* kept;
  int* entries;

  KOKKOS_FUNCTION void operator()(Index i) const { entries[i] = format.target(kept[i]); }
};

struct WriteRowStart {
  ArcFormat format;
  Arc const* kept;
  Index num_entries;
  std::int64_t* row_map;

  KOKKOS_FUNCTION void operator()(Index v) const {
    row_map[v] = lower_bound(kept, Range{0, num_entries}, format.arc(v, 0));
  }
};

template <class Exec>
Kokkos::View<Arc*, typename Exec::memory_space> allocate_arcs(Exec const& exec, int arrays,
                                                              Index num_edges) {
  return allocate<Arc>(exec, "scansion::arcs", arrays * (2 * num_edges));
}

// A RowBuilder: see arcs.hpp.
template <class Exec>
struct SortingRowBuilder {
  static constexpr int arc_arrays = 2;

  static RowsOn<Exec> of_arcs(Label const& call, Exec const& exec, int num_vertices,
                              Index num_edges, ArcWriter const& arcs) {
    ArcFormat const format = arcs.format;
    Index const num_arcs = 2 * num_edges;
    Arc* sorted = arcs.arcs;
    Arc* kept = sorted + num_arcs;
    Index num_entries = 0;
    if (num_arcs > 0) {
      auto const table =
          allocate<Index>(exec, "scansion::digit_counts", radix_table_size<Exec>(num_arcs));
      radix_sort(call / "sort_arcs", exec, sorted, kept, num_arcs, ArcAsKey{}, 2 * format.id_bits,
                 table.data());
      KeepDistinctArcs const keep{format, sorted, kept};
      compact_indices(call / "drop_repeats", Context<Exec>{exec}, num_arcs, keep, keep,
                      StoreAt<Index>{table.data()});
      num_entries = fetch(call / "drop_repeats", exec, table.data());
    }

    auto const row_map = allocate_row_map(exec, num_vertices);
    auto const entries = allocate_entries(exec, num_entries);
    for_each_index(call / "write_entries", exec, num_entries,
                   WriteEntry{format, kept, entries.data()});
    for_each_index(call / "write_row_map", exec, Index{num_vertices} + 1,
                   WriteRowStart{format, kept, num_entries, row_map.data()});
    fence(exec, call / "write_row_map");
    return {row_map, entries};
  }

  template <class Edges, class Read>
  static RowsOn<Exec> of_edges(Label const& call, Exec const& exec, int num_vertices,
                               Index num_edges, Edges const& /*edges*/, Read const& read) {
    auto const memory = allocate_arcs(exec, arc_arrays, num_edges);
    ArcWriter const arcs{ArcFormat(num_vertices), memory.data()};
    read(arcs);
    return of_arcs(call, exec, num_vertices, num_edges, arcs);
  }
};

template <class Exec>
using RowBuilder = RowBuilderFor<Exec, SortingRowBuilder<Exec>>;

struct DropEdge {
  ArcWriter writer;

  KOKKOS_FUNCTION void operator()(Index edge) const { writer.drop(edge); }
};

// The rows of those among `num_edges` edges that write(writer) sets. Fences `exec`.
template <class Exec, class Write>
RowsOn<Exec> rows_of_written_edges(Label const& call, Exec const& exec, int num_vertices,
                                   Index num_edges, Write const& write) {
  auto const memory = allocate_arcs(exec, RowBuilder<Exec>::arc_arrays, num_edges);
  ArcWriter const arcs{ArcFormat(num_vertices), memory.data()};
  for_each_index(call / "clear_arcs", exec, num_edges, DropEdge{arcs});
  write(arcs);
  return RowBuilder<Exec>::of_arcs(call, exec, num_vertices, num_edges, arcs);
}

} // namespace scansion::detail
