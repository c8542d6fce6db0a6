// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Compressed rows from a list of edges, by sorting. No row is any one thread's work, so hubs cost
// no more than other vertices, and the result does not depend on the order of the list. CPU threads
// do better as a HostBuilder.

#include <scansion/backends/host/graph/row_builder.hpp>
#include <scansion/detail/scan/compaction.hpp>
#include <scansion/detail/sort/radix_sort.hpp>

#include <cstdint>

namespace scansion::detail {

// One direction of an edge. Arcs sort by source, then target.
using Arc = std::uint64_t;

struct ArcFormat {
  int id_bits;

  explicit ArcFormat(int num_vertices) : id_bits(bit_width(greater(num_vertices, 2) - 1)) {}

  KOKKOS_FUNCTION Arc arc(Index source, Index target) const {
    return static_cast<Arc>(source) << id_bits | static_cast<Arc>(target);
  }
  KOKKOS_FUNCTION int source(Arc arc) const { return static_cast<int>(arc >> id_bits); }
  KOKKOS_FUNCTION int target(Arc arc) const {
    return static_cast<int>(arc & ((Arc{1} << id_bits) - 1));
  }
};

// Both arcs of each edge. An edge that is never set must not be left uninitialized: drop() it.
struct ArcWriter {
  ArcFormat format;
  Arc* arcs;

  KOKKOS_FUNCTION void set(Index edge, Index u, Index v) const {
    arcs[2 * edge] = format.arc(u, v);
    arcs[2 * edge + 1] = format.arc(v, u);
  }
  KOKKOS_FUNCTION void drop(Index edge) const { set(edge, 0, 0); }
};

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

struct EdgeOfArcs {
  ArcFormat format;
  Arc const* arcs;

  Edge operator()(Index e) const {
    return {format.source(arcs[2 * e]), format.target(arcs[2 * e])};
  }
};

// Holds the arcs of `num_edges` edges until they become rows.
template <class Exec>
class GraphBuilder {
  using MemorySpace = typename Exec::memory_space;

public:
  GraphBuilder(char const* call, Exec const& exec, int num_vertices, Index num_edges)
      : call_(call), exec_(exec), num_vertices_(num_vertices), num_arcs_(2 * num_edges),
        format_(num_vertices),
        arcs_(allocate<Arc>(exec, "scansion::arcs", (builds_by_owners<Exec> ? 1 : 2) * num_arcs_)) {
  }

  ArcWriter writer() const { return {format_, arcs_.data()}; }

  // Fences `exec`.
  OwnedRows<MemorySpace> finish() const {
    if constexpr (builds_by_owners<Exec>)
      return HostBuilder(call_, exec_, num_arcs_ / 2, EdgeOfArcs{format_, arcs_.data()})
          .rows(num_vertices_);
    else
      return sort_arcs();
  }

private:
  OwnedRows<MemorySpace> sort_arcs() const {
    Arc* sorted = arcs_.data();
    Arc* kept = sorted + num_arcs_;
    Index num_entries = 0;
    if (num_arcs_ > 0) {
      auto const table =
          allocate<Index>(exec_, "scansion::digit_counts", radix_table_size<Exec>(num_arcs_));
      radix_sort(call_, exec_, sorted, kept, num_arcs_, ArcAsKey{}, 2 * format_.id_bits,
                 table.data());
      KeepDistinctArcs const keep{format_, sorted, kept};
      compact_indices(call_, Context<Exec>{exec_}, num_arcs_, keep, keep,
                      StoreAt<Index>{table.data()});
      num_entries = fetch(call_, exec_, table.data());
    }

    auto const row_map =
        allocate<std::int64_t>(exec_, "scansion::row_map", Index{num_vertices_} + 1);
    auto const entries = allocate<int>(exec_, "scansion::entries", num_entries);
    for_each_index(call_, exec_, num_entries, WriteEntry{format_, kept, entries.data()});
    for_each_index(call_, exec_, Index{num_vertices_} + 1,
                   WriteRowStart{format_, kept, num_entries, row_map.data()});
    fence(exec_, call_);
    return {row_map, entries};
  }

  char const* call_;
  Exec exec_;
  int num_vertices_;
  Index num_arcs_;
  ArcFormat format_;
  Kokkos::View<Arc*, MemorySpace> arcs_; // twice over if they are to be sorted
};

} // namespace scansion::detail
