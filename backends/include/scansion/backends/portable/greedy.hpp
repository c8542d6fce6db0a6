// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The portable coloring engine. Most often one pass over the order colors all. If a team gives up,
// the next pass starts at that team, whose first vertex is then ready. Each pass covers a multiple
// of what the last one has finished, so the work stays near linear.

#include <scansion/backends/common/coloring/row_classes.hpp>
#include <scansion/backends/portable/greedy_kernel.hpp>

namespace scansion::detail::portable {

struct GivenUpScratch {
  static constexpr char const* label = "scansion::scratch::given_up";
  static constexpr bool fenced_on_return = true;
};

// Returns the rank up to which all of `pass` is done. Fences `exec`.
template <class Exec, class Problem>
Index color_pass(Label const& label, Exec const& exec, Problem const& problem, Range pass) {
  constexpr int team_size = TileGroup<Exec>::size;
  Scratch const memory = take_scratch<GivenUpScratch>(exec, sizeof(int));
  int* const first_given_up = memory.as<int>();
  detail::fill(label / "start_pass", exec, Span<int>{first_given_up, 1},
               static_cast<int>(pass.end));
  for_each_stretch(problem, [&](Range stretch, int row_class) {
    Range const ranks{greater(stretch.begin, pass.begin), lesser(stretch.end, pass.end)};
    int const width = row_class == hub_class ? team_size : lesser(1 << row_class, team_size);
    if (ranks.size() > 0)
      for_each_tile<TeamState<Exec>>(
          label / "color_ranks", exec, ceil_div(ranks.size(), team_size / width),
          ColorRanks<Exec, Problem>{problem, ranks, width, first_given_up});
  });
  return detail::fetch(label / "color_ranks", exec, first_given_up);
}

template <class Exec, class Problem>
void greedy(Label const& label, Exec const& exec, Problem const& problem) {
  Index const size = problem.num_listed();
  for (Index first = 0, length = tuning::max_pass_ranks; first < size;) {
    Index const reached = color_pass(label, exec, problem, {first, lesser(size, first + length)});
    length = std::clamp(tuning::pass_growth * (reached - first), tuning::min_pass_ranks,
                        tuning::max_pass_ranks);
    first = reached;
  }
}

} // namespace scansion::detail::portable
