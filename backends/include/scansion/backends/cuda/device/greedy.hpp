// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The CUDA coloring engine: gives each stretch of the order as many lanes as its rows need.

#include <scansion/backends/common/coloring/row_classes.hpp>
#include <scansion/backends/cuda/device/greedy_kernels.hpp>
#include <scansion/backends/cuda/device/launch.hpp>

namespace scansion::detail::cuda {

struct GreedyTicket {
  static constexpr char const* label = "scansion::scratch::greedy_ticket";
  static constexpr bool fenced_on_return = true;
};

static_assert(1 << (hub_class - 1) == warp_size);

template <class Problem>
void greedy(Label const& label, Kokkos::Cuda const& exec, Problem const& problem) {
  Scratch const ticket = take_zeroed_scratch<GreedyTicket>({exec}, sizeof(unsigned));
  auto const arguments = [&](Range ranks, int width) {
    return GreedyLaunch<Problem>{problem, ranks, width, ticket.as<unsigned>()};
  };
  auto const by_blocks = [&](auto* kernel, int threads, Range ranks) {
    cuda::launch(label / "color_by_blocks", exec, kernel, Grid{ranks.size(), threads},
                 arguments(ranks, threads));
  };

  if constexpr (decltype(Problem::graph)::hops == 2) {
    // A group reads on only when its watchlist is clear, so each vertex of a chain would read most
    // of its nets after the wait. A block reads them before.
    Range const all{0, problem.num_listed()};
    if (problem.lengths.hubs() > 0)
      return by_blocks(color_by_blocks<Problem, greedy_threads>, greedy_threads, all);
    if (problem.lengths.sum_of_squares >
        tuning::min_reads_per_block_vertex * static_cast<double>(all.size()))
      return by_blocks(color_by_blocks<Problem, tuning::narrow_block_threads>,
                       tuning::narrow_block_threads, all);
  }
  for_each_stretch(problem, [&](Range ranks, int row_class) {
    if (row_class == hub_class)
      return by_blocks(color_by_blocks<Problem, greedy_threads>, greedy_threads, ranks);
    cuda::launch(label / "color_by_groups", exec, color_by_groups<Problem>,
                 Grid{ceil_div(ranks.size() << row_class, greedy_threads), greedy_threads},
                 arguments(ranks, 1 << row_class));
  });
}

} // namespace scansion::detail::cuda
