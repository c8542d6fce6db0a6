// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The portable reduction. Each team reduces a tile of leaves in its scratch, and further launches
// treat the roots of the tiles as leaves, until one is left.

#include <scansion/backends/common/memory/context.hpp>
#include <scansion/backends/common/reduce/pairwise.hpp>
#include <scansion/backends/common/support/strict_math.hpp>
#include <scansion/backends/common/teams/tile_group.hpp>

namespace scansion::detail::portable {

template <class Problem>
struct ReduceTile {
  using T = typename Problem::value_type;

  static constexpr int longest_tile = greater<int>(
      tuning::tile_team_size, static_cast<int>(bit_floor(tuning::reduce_tile_bytes / sizeof(T))));
  using Values = RawArray<T, longest_tile>;

  Problem problem;
  Span<T const> level; // with no data for the problem's own leaves
  int tile_size;
  T* roots;

  template <class Group>
  KOKKOS_FUNCTION void operator()(Group const& group, Values& values) const {
    GradualUnderflow<Problem::reproducible> const exact;
    Range const tile = piece(group.tile(), tile_size, level.size);
    auto const count = static_cast<int>(tile.size());
    group.for_each(count, [&](int k) {
      values[k] = level.data != nullptr ? level[tile.begin + k] : problem.load(tile.begin + k);
    });
    detail::join_pairwise(group, problem, &values[0], count);
    group.for_each(1, [&](int /*only*/) {
      if (count == level.size)
        problem.finish(values[0]);
      else
        roots[group.tile()] = values[0];
    });
  }
};

template <class Exec, class Problem>
void reduce(Label const& label, Context<Exec> const& context, Problem const& problem) {
  using Kernel = ReduceTile<Problem>;
  using T = typename Kernel::T;
  bool const spreads = Problem::calls_user_code && problem.size <= tuning::max_spread_leaves;
  int const tile_size = spreads ? tuning::tile_team_size : Kernel::longest_tile;
  // Each level has at most half the roots of the one below.
  Scratch const roots =
      take_scratch<CarryScratch>(context, 2 * ceil_div(problem.size, tile_size) * sizeof(T));

  Kernel kernel{problem, {nullptr, problem.size}, tile_size, roots.as<T>()};
  for (char const* phase = "reduce_tiles";; phase = "reduce_roots") {
    Index const tiles = ceil_div(kernel.level.size, kernel.tile_size);
    for_each_tile<typename Kernel::Values>(label / phase, context.exec, tiles, kernel);
    if (tiles == 1)
      return;
    kernel.level = {kernel.roots, tiles};
    kernel.roots += tiles;
    kernel.tile_size = Kernel::longest_tile;
  }
}

} // namespace scansion::detail::portable
