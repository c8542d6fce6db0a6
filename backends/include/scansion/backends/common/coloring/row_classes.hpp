// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// How many threads of a GPU read a vertex's row together. Rows of class k fit the registers of 2^k
// threads, and rows of `hub_class` get a whole team.

#include <scansion/backends/common/coloring/greedy_problem.hpp>
#include <scansion/backends/common/coloring/lane_share.hpp>
#include <scansion/backends/common/tuning.hpp>

namespace scansion::detail {

inline constexpr int hub_class = RowLengths::num_classes;

static_assert(RowLengths::limit(0) == neighbors_per_lane);

// The one class that serves all rows best: that of the row in which the average entry lies.
template <class Problem>
int typical_row_class(Problem const& problem) {
  RowLengths const& lengths = problem.lengths;
  // With two hops, a thread reads several nets at once, and two entries of each.
  double const scale = decltype(Problem::graph)::hops == 2 ? neighbors_per_lane / 2.0 : 1;
  int row_class = 0;
  while (row_class < hub_class &&
         scale * lengths.sum_of_squares >
             lengths.sum * static_cast<double>(RowLengths::limit(row_class)))
    ++row_class;
  // An order by degree begins with rows that are longer than that, and all others wait for them.
  if (problem.order.longest_first && problem.order.shallow && row_class + 1 < hub_class)
    ++row_class;
  return row_class;
}

// Cuts the order into stretches, and calls color(ranks, row_class) for each in ascending order.
template <class Problem, class Color>
void for_each_stretch(Problem const& problem, Color const& color) {
  Index const size = problem.num_listed();
  bool const rows_get_shorter = problem.order.longest_first &&
                                problem.order.layout.slabs.extent == 1 &&
                                decltype(problem.graph)::hops == 1;
  if (!rows_get_shorter)
    return color(Range{0, size}, typical_row_class(problem));

  Index done = 0;
  for (int row_class = hub_class; done < size; --row_class) {
    Index end = row_class > 0 ? lesser(size, Index{problem.lengths.above[row_class - 1]}) : size;
    if (end <= done)
      continue;
    if (row_class != hub_class && size - end < tuning::min_vertices_to_narrow)
      end = size;
    color(Range{done, end}, row_class);
    done = end;
  }
}

} // namespace scansion::detail
