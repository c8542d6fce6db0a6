// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The automatic order of a graph that no rank holds whole.
//
// A vertex's place follows from its id, its degree and the layout, so a rank can sort its own
// vertices and its ghosts, and all ranks agree. If the global ids are consecutive and fit an int,
// this is the very order of a local call. Otherwise it goes by falling degree, and a hash of the
// id.

#include <scansion/detail/graph/two_hop_kind.hpp>
#include <scansion/detail/mpi/coloring/halo.hpp>

#include <climits>
#include <vector>

namespace scansion::detail::mpi {

// Consecutive global ids, counted from the lowest.
struct DenseIds {
  GlobalIds ids;
  Index first;
  int size; // 0 if the ids have gaps, or are too many

  KOKKOS_FORCEINLINE_FUNCTION int operator()(Index v) const {
    return static_cast<int>(ids[v] - first);
  }
};

template <class Exec>
DenseIds survey_ids(Ranks& ranks, Subgraph<Exec> const& part, GlobalIds const& on_device) {
  Index lowest = no_index;
  Index highest = -1;
  for (int v = 0; v < part.num_owned; ++v) {
    lowest = lesser(lowest, part.ids.global(v));
    highest = greater(highest, part.ids.global(v));
  }
  lowest = -ranks.largest(-lowest);
  highest = ranks.largest(highest);
  auto const count = static_cast<Index>(ranks.sum(part.num_owned));
  bool const is_dense = count > 0 && count <= INT_MAX && highest - lowest == count - 1;
  return {on_device, lowest, is_dense ? static_cast<int>(count) : 0};
}

struct PickListed {
  int const* vertices;

  KOKKOS_FUNCTION int operator()(Index k) const { return vertices[k]; }
};

// Each rank fills the slots of the sampled vertices that it owns. Fences `exec`.
template <class Exec, class Lists>
RowSample sample_across_ranks(Ranks& ranks, Exec const& exec, Subgraph<Exec> const& part,
                              Lists const& lists, DenseIds const& dense) {
  using Kernel = SampleVertex<Lists, PickListed>;
  constexpr int slot_size = Kernel::slot_size;
  Label const call = ranks.call() / "sample_rows";
  std::vector<int> vertices;
  std::vector<Index> places;
  for (int k = 0; k < sample_size(dense.size); ++k) {
    int const v = part.ids.find(dense.first + RandomPermutation(dense.size)(k));
    if (v != LocalIds::unknown && v < part.num_owned) {
      vertices.push_back(v);
      places.push_back(Index{k} * slot_size);
    }
  }
  auto const count = static_cast<Index>(vertices.size());
  Scratch const listed = uploaded(call, exec, vertices);
  Scratch const memory = take_scratch<OrderScratch>(exec, count * slot_size * sizeof(int));
  for_each_index(call, exec, count, Kernel{lists, {listed.as<int>()}, memory.as<int>()});
  std::vector<int> const own = copy_to_host(call, exec, memory.as<int>(), count * slot_size);

  std::vector<int> slots(Index{sample_size(dense.size)} * slot_size, 0);
  for (Index k = 0; k < count; ++k) {
    int const* const from = &own[k * slot_size];
    slots[places[k]] = from[0];
    for (int j = 1; j <= from[0]; ++j)
      slots[places[k] + j] = static_cast<int>(part.ids.global(from[j]) - dense.first);
  }
  ranks.add_up(slots);
  return sample_in_slots(slots.data(), slot_size, dense.size);
}

// As layout_of_graph and layout_of_nets choose. `longest` is the most neighbors of any vertex.
template <class Exec, class Lists>
SlabLayout layout_across_ranks(Ranks& ranks, Exec const& exec, Subgraph<Exec> const& part,
                               Lists const& lists, DenseIds const& dense, Index longest) {
  if (dense.size == 0 || longest > RowLengths::longest_but_hubs)
    return {};
  RowSample const sample = sample_across_ranks(ranks, exec, part, lists, dense);
  if constexpr (Lists::hops == 1) {
    return layout_of_graph(sample, dense.size);
  } else {
    if (auto const lattice = find_lattice(sample, dense.size))
      return *lattice;
    auto const spans =
        reduce_indices<NetSpans>(ranks.call() / "measure_nets", exec, part.num_owned,
                                 MeasureNets<1, DenseIds>{lists, 1, dense.size, dense});
    return slabs_spanning(ranks.largest(spans.own.value), dense.size);
  }
}

struct CountNeighbors {
  BuiltRows rows;
  RowFacts const* facts;
  unsigned* degrees;

  KOKKOS_FUNCTION void operator()(Index v, Largest& mine) const {
    degrees[v] =
        static_cast<unsigned>(rows.row(v).size()) - (facts != nullptr ? facts[v].self_loops : 0);
    mine.note(degrees[v]);
  }
};

// The vertices go by falling level, and then by rising tie.
struct WriteSortKeys {
  DenseIds dense;
  SlabLayout layout;
  RandomPermutation random_order;
  unsigned step;    // above every degree
  unsigned* levels; // they hold the degrees
  std::uint64_t* ties;
  int* vertices;

  KOKKOS_FUNCTION void operator()(Index v) const {
    vertices[v] = static_cast<int>(v);
    if (dense.size == 0)
      ties[v] = hash_of_id(dense.ids[v]);
    else
      ties[v] =
          layout.is_lattice ? layout.lattice_rank(dense(v)) : random_order.position_of(dense(v));
    if (!layout.is_lattice && layout.slabs.extent > 1 && layout.slab_of(dense(v)) % 2 == 0)
      levels[v] += step;
  }
};

struct GlobalIdScratch {
  static constexpr char const* label = "scansion::scratch::global_ids";
  static constexpr bool fenced_on_return = true;
};

// All of the own vertices and the ghosts. Fences `exec`.
template <class Exec, class Lists>
SortedVertices sort_in_global_order(Ranks& ranks, Exec const& exec, Subgraph<Exec> const& part,
                                    Lists const& lists, Halo const& halo) {
  Label const& call = ranks.call();
  Index const size = part.ids.size();
  Scratch const others = uploaded<GlobalIdScratch>(call, exec, part.ids.others());
  DenseIds const dense = survey_ids(ranks, part, {part.ids.consecutive(), others.as<Index>()});
  Scratch const keys =
      take_scratch<KeyScratch>(exec, size * (sizeof(std::uint64_t) + sizeof(unsigned)));
  auto* const ties = keys.as<std::uint64_t>();
  auto* const levels = reinterpret_cast<unsigned*>(ties + size);

  Index const longest =
      ranks.largest(reduce_indices<Largest>(call / "write_degrees", exec, part.num_owned,
                                            CountNeighbors{part.rows, part.facts, levels})
                        .value);
  SlabLayout const layout = layout_across_ranks(ranks, exec, part, lists, dense, longest);
  Index max_degree = longest;
  if (!layout.is_lattice) {
    if constexpr (Lists::hops == 2)
      max_degree = ranks.largest(reduce_indices<Largest>(call / "count_paths", exec, part.num_owned,
                                                         CountPaths{lists, levels})
                                     .value);
    update_ghosts(ranks, exec, halo, reinterpret_cast<int*>(levels));
  }
  if (size == 0)
    return {};

  VertexSorter sorter(exec, size);
  auto const step = static_cast<unsigned>(max_degree + 1);
  for_each_index(call / "write_keys", exec, size,
                 WriteSortKeys{dense, layout, RandomPermutation(dense.size), step, levels, ties,
                               sorter.vertices()});
  SortKey<std::uint64_t> const by_tie{ties, 0, 0, dense.size == 0 ? 64 : bit_width(dense.size)};
  sorter.sort(call / "sort_ties", by_tie);
  if (!layout.is_lattice) {
    auto const by_level =
        falling(levels, static_cast<unsigned>(layout.slabs.num_phases() * (max_degree + 1) - 1));
    sorter.sort(call / "sort_levels", by_level);
  }
  fence(exec, call / "sort_vertices");
  return sorter.result();
}

} // namespace scansion::detail::mpi
