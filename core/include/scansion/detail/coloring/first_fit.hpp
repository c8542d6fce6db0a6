// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// From a graph and an order to its colors.

#include <scansion/backends/select.hpp>
#include <scansion/detail/graph/survey.hpp>
#include <scansion/detail/sort/vertex_order.hpp>

namespace scansion::detail {

struct WriteRank {
  VertexOrder order;
  int* colors;

  KOKKOS_FUNCTION void operator()(Index rank) const { colors[order[rank]] = uncolored_word(rank); }
};

template <int VerticesPerItem>
struct CountColors {
  Span<int const> colors;

  KOKKOS_FUNCTION void operator()(Index item, Largest& count) const {
    Range const vertices = piece(item, VerticesPerItem, colors.size);
    int highest = 0;
    for (Index v = vertices.begin; v < vertices.end; ++v)
      highest = greater(highest, colors.data[v]);
    count.note(highest + 1);
  }
};

// Fences `exec`.
template <class Exec>
int count_colors(Label const& call, Exec const& exec, int const* colors, int num_vertices) {
  constexpr int per_item = TuningFor<Exec>::rows_per_item;
  auto const count =
      reduce_indices<Largest>(call / "count_colors", exec, ceil_div(num_vertices, per_item),
                              CountColors<per_item>{{colors, num_vertices}});
  return static_cast<int>(count.value);
}

// Fences `exec`.
template <class Exec>
void copy_colors(Label const& call, Exec const& exec, int* to, int const* from, int num_vertices) {
  for_each_index(call / "copy_colors", exec, num_vertices, CopyInts{from, to});
  fence(exec, call / "copy_colors");
}

// Colors into `colors`, and returns how many it used. Fences `exec`.
template <class Exec, class Lists>
int first_fit(Label const& call, Exec const& exec, Surveyed<Lists> const& found, VertexOrder order,
              int* colors) {
  order.shallow = order.shallow && !has_large_net<Lists>(found.lengths);
  for_each_index(call / "write_ranks", exec, found.lists.num_vertices, WriteRank{order, colors});
  run_greedy(call, exec, GreedyProblem<Lists>{found.lists, found.lengths, order, colors});
  return count_colors(call, exec, colors, found.lists.num_vertices);
}

} // namespace scansion::detail
