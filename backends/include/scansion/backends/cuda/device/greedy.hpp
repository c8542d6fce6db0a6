// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The CUDA coloring engine: gives each stretch of the order as many lanes as its rows need.

#include <scansion/backends/cuda/device/greedy_kernels.hpp>
#include <scansion/backends/cuda/device/launch.hpp>

namespace scansion::detail::cuda {

struct GreedyTicket {
  static constexpr char const* label = "scansion::scratch::greedy_ticket";
  static constexpr bool fenced_on_return = true;
};

// Rows of class k fit the registers of 2^k lanes; rows past the last class get a block.
static_assert(RowLengths::limit(0) == neighbors_per_lane);
static_assert(1 << (RowLengths::num_classes - 1) == warp_size);

template <class Problem>
void greedy(Label const& label, Kokkos::Cuda const& exec, Problem const& problem) {
  constexpr int hubs = RowLengths::num_classes;

  auto const ticket = take_zeroed_scratch<GreedyTicket>({exec}, sizeof(unsigned));
  auto const color_ranks = [&](Range ranks, int row_class) {
    GreedyLaunch<Problem> const arguments{problem, ranks, 1 << row_class,
                                          ticket.template as<unsigned>()};
    if (row_class == hubs)
      launch(label / "color_by_blocks", exec, color_by_blocks<Problem>,
             Grid{ranks.size(), greedy_threads}, arguments);
    else
      launch(label / "color_by_groups", exec, color_by_groups<Problem>,
             Grid{ceil_div(ranks.size() << row_class, greedy_threads), greedy_threads}, arguments);
  };

  Index const size = problem.graph.num_vertices;
  RowLengths const& lengths = problem.lengths;
  if (!problem.order.longest_first) {
    // One shape must serve all rows: that for the row in which the average entry lies. A lane reads
    // several nets at once, so it should get only two entries of each.
    double const scale = problem.graph.hops == 1 ? 1 : neighbors_per_lane / 2.0;
    // A group reads on only when its watchlist is clear, so in a long chain each vertex would read
    // most of its nets after the wait. A block reads them before. A large net is itself a chain.
    bool const long_links =
        problem.graph.hops == 2 &&
        (lengths.hubs() > 0 ||
         (!problem.order.shallow &&
          lengths.sum_of_squares > tuning::min_reads_per_block_vertex * static_cast<double>(size)));
    int row_class = long_links ? hubs : 0;
    while (row_class < hubs && scale * lengths.sum_of_squares >
                                   lengths.sum * static_cast<double>(RowLengths::limit(row_class)))
      ++row_class;
    color_ranks({0, size}, row_class);
    return;
  }

  Index done = 0;
  for (int row_class = hubs; done < size; --row_class) {
    Index end = row_class == 0 ? size : lengths.above[row_class - 1];
    if (end <= done)
      continue;
    if (row_class != hubs && size - end < tuning::min_vertices_to_narrow)
      end = size;
    color_ranks({done, end}, row_class);
    done = end;
  }
}

} // namespace scansion::detail::cuda
