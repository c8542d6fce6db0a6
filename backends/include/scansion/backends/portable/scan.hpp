// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The portable scan engine: fold the tiles, scan their carries, scan the tiles.
//
// It assumes no warp width, and no team waits for another. The price is a second read of the input.

#include <scansion/backends/common/scratch.hpp>
#include <scansion/backends/common/serial_scan.hpp>
#include <scansion/backends/common/teams.hpp>

namespace scansion::detail::portable {

// A tile in a team's scratch, cut into runs that one member each works through.
template <class Problem>
struct Tile {
  using T = typename Problem::value_type;
  using Carry = typename Problem::carry_type;

  static constexpr int run = head_word_bits;
  static constexpr int padded_run = run + 1; // members then meet different memory banks
  static constexpr int runs =
      greater<int>(4, lesser<int>(128, (fast_scratch_bytes - 256) /
                                           (padded_run * sizeof(T) + 2 * sizeof(Carry))));
  static constexpr int size = runs * run;

  using Heads = LocalHeads<typename Problem::heads_type, run>;

  // The staged elements under their own indices, as a source and as a sink.
  struct Staged {
    T* stage;
    Index first;

    KOKKOS_FORCEINLINE_FUNCTION T& operator[](Index i) const {
      auto const k = static_cast<unsigned>(i - first);
      return stage[k + k / run];
    }
    KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, T const& result) const {
      (*this)[i] = result;
    }
  };

  RawArray<T, runs * padded_run> stage;
  RawArray<Carry, runs> carries[2];

  KOKKOS_FUNCTION static Range run_of(Range elements, int r) {
    return piece(elements.begin / run + r, run, elements.end);
  }

  // Stages `elements`, and returns the same problem on the staged copy.
  template <class Team>
  KOKKOS_FUNCTION auto load(Team const& team, Problem const& problem, Range elements) {
    Staged const array{&stage[0], elements.begin};
    team.for_each(elements, [&](Index i) { array[i] = problem.load(i); });
    return scan_problem<T>(problem.size, array, problem.op, problem.form, problem.heads, array,
                           problem.total);
  }

  // The carry from the start of the tile to the end of each run.
  template <class Team, class StagedProblem>
  KOKKOS_FUNCTION Carry const* scan_runs(Team const& team, StagedProblem const& staged,
                                         Range elements) {
    int const count = static_cast<int>(ceil_div(elements.size(), run));
    team.for_each(count, [&](int r) {
      Range const range = run_of(elements, r);
      carries[0][r] = carry_of(staged, range, Heads(staged.heads, range), ScalarLoops{});
    });
    int side = 0;
    for (int distance = 1; distance < count; distance *= 2, side = 1 - side) {
      auto& from = carries[side];
      team.for_each(count, [&](int r) {
        carries[1 - side][r] = r < distance ? from[r] : staged.join(from[r - distance], from[r]);
      });
    }
    return &carries[side][0];
  }
};

// For full tiles.
template <class Problem>
struct FoldTile {
  Problem problem;
  typename Problem::carry_type* tile_carries;

  template <class Team>
  KOKKOS_FUNCTION void operator()(Team const& team, Tile<Problem>& tile) const {
    Range const elements = piece(team.tile(), tile.size, problem.size);
    auto const* const up_to = tile.scan_runs(team, tile.load(team, problem, elements), elements);
    team.for_each(1, [&](int) { tile_carries[team.tile()] = up_to[tile.runs - 1]; });
  }
};

template <class Problem>
struct ScanTile {
  using Carry = typename Problem::carry_type;

  Problem problem;
  Carry const* tile_carries; // up to the end of each tile

  template <class Team>
  KOKKOS_FUNCTION void operator()(Team const& team, Tile<Problem>& tile) const {
    Range const elements = piece(team.tile(), tile.size, problem.size);
    auto const staged = tile.load(team, problem, elements);
    Carry const* const up_to = tile.scan_runs(team, staged, elements);

    auto const running_at = [&](int r) {
      if (team.tile() == 0)
        return running_value(staged, r > 0 ? up_to + r - 1 : nullptr);
      Carry const& before_tile = tile_carries[team.tile() - 1];
      return staged.resume((r > 0 ? staged.join(before_tile, up_to[r - 1]) : before_tile).value);
    };
    team.for_each(static_cast<int>(ceil_div(elements.size(), tile.run)), [&](int r) {
      Range const range = tile.run_of(elements, r);
      typename Tile<Problem>::Heads const heads(problem.heads, range);
      scan_range(staged, range, heads, ScalarLoops{}, running_at(r));
    });
    team.for_each(elements, [&](Index i) { problem.store(i, staged.load(i)); });
  }
};

inline constexpr int carry_group = 32; // carries for one work item

// Room for `count` carries and the levels above them.
inline Index carries_with_levels(Index count) {
  return count <= carry_group ? count : count + carries_with_levels(ceil_div(count, carry_group));
}

template <class Problem, class Carry>
struct ScanCarryGroup {
  Problem problem;
  Carry* carries;
  Index count;
  Carry* above;

  KOKKOS_FUNCTION void operator()(Index group) const {
    Range const range = piece(group, carry_group, count);
    for (Index i = range.begin + 1; i < range.end; ++i)
      carries[i] = problem.join(carries[i - 1], carries[i]);
    if (count > carry_group)
      above[group] = carries[range.end - 1];
  }
};

template <class Problem, class Carry>
struct JoinEarlierGroups {
  Problem problem;
  Carry* carries;
  Carry const* above;

  KOKKOS_FUNCTION void operator()(Index i) const {
    carries[carry_group + i] = problem.join(above[i / carry_group], carries[carry_group + i]);
  }
};

// Replaces each of `count` carries with its join to all before it. The next level lies behind them.
template <class Exec, class Problem, class Carry>
void scan_carries(char const* label, Exec const& exec, Problem const& problem, Carry* carries,
                  Index count) {
  Index const groups = ceil_div(count, carry_group);
  Carry* const above = carries + count;
  for_each_index(label, exec, groups,
                 ScanCarryGroup<Problem, Carry>{problem, carries, count, above});
  if (groups == 1)
    return;
  scan_carries(label, exec, problem, above, groups);
  for_each_index(label, exec, count - carry_group,
                 JoinEarlierGroups<Problem, Carry>{problem, carries, above});
}

template <class Exec, class Problem>
void scan(char const* label, Exec const& exec, Problem const& problem) {
  using Carry = typename Problem::carry_type;
  Index const tiles = ceil_div(problem.size, Tile<Problem>::size);
  Index const handed_on = tiles - 1; // the last tile's carry has no use
  auto const scratch =
      take_scratch<CarryScratch>(exec, carries_with_levels(handed_on) * sizeof(Carry));
  auto* const carries = scratch.template as<Carry>();
  if (handed_on > 0) {
    for_each_tile<Tile<Problem>>(label, exec, handed_on, FoldTile<Problem>{problem, carries});
    scan_carries(label, exec, problem, carries, handed_on);
  }
  for_each_tile<Tile<Problem>>(label, exec, tiles, ScanTile<Problem>{problem, carries});

  // Another instance of such a space would get the same scratch.
  if constexpr (!has_queue<Exec>)
    fence(exec, label);
}

} // namespace scansion::detail::portable
