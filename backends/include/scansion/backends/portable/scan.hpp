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

  // Stages the team's tile and scans the carries of its runs. Calls finish(staged problem,
  // elements, number of runs, carry up to the end of each run).
  template <class Team, class Finish>
  KOKKOS_FUNCTION void process(Team const& team, Problem const& problem, Finish const& finish) {
    Range const elements = piece(team.tile(), size, problem.size);
    Staged const array{&stage[0], elements.begin};
    auto const staged = scan_problem<T>(problem.size, array, problem.op, problem.form,
                                        problem.heads, array, problem.total);
    team.for_each(static_cast<int>(elements.size()),
                  [&](int k) { array[elements.begin + k] = problem.load(elements.begin + k); });

    int const count = static_cast<int>(ceil_div(elements.size(), run));
    Carry* current = &carries[0][0];
    Carry* next = &carries[1][0];
    team.for_each(count, [&](int r) {
      Range const range = run_of(elements, r);
      current[r] = carry_of(staged, range, Heads(problem.heads, range), ScalarLoops{});
    });
    for (int distance = 1; distance < count; distance *= 2) {
      team.for_each(count, [&](int r) {
        next[r] = r < distance ? current[r] : problem.join(current[r - distance], current[r]);
      });
      Carry* const done = next;
      next = current;
      current = done;
    }
    finish(staged, elements, count, current);
  }

  KOKKOS_FUNCTION static Range run_of(Range elements, int r) {
    return piece(elements.begin / run + r, run, elements.end);
  }
};

template <class Problem>
struct FoldTile {
  Problem problem;
  typename Problem::carry_type* tile_carries;

  template <class Team>
  KOKKOS_FUNCTION void operator()(Team const& team, Tile<Problem>& tile) const {
    tile.process(team, problem, [&](auto const& /*staged*/, Range, int runs, auto const* up_to) {
      team.for_each(1, [&](int) { tile_carries[team.tile()] = up_to[runs - 1]; });
    });
  }
};

template <class Problem>
struct ScanTile {
  using Carry = typename Problem::carry_type;

  Problem problem;
  Carry const* tile_carries; // up to the end of each tile

  template <class Team>
  KOKKOS_FUNCTION void operator()(Team const& team, Tile<Problem>& tile) const {
    Carry const* const before_tile = team.tile() > 0 ? tile_carries + team.tile() - 1 : nullptr;
    tile.process(
        team, problem, [&](auto const& staged, Range elements, int runs, Carry const* up_to) {
          team.for_each(runs, [&](int r) {
            Carry const* const before_run = r > 0 ? up_to + r - 1 : nullptr;
            auto const running = before_tile != nullptr && before_run != nullptr
                                     ? staged.resume(staged.join(*before_tile, *before_run).value)
                                     : running_value(staged, r > 0 ? before_run : before_tile);
            Range const range = Tile<Problem>::run_of(elements, r);
            scan_range(staged, range, typename Tile<Problem>::Heads(problem.heads, range),
                       ScalarLoops{}, running);
          });
          team.for_each(static_cast<int>(elements.size()), [&](int k) {
            problem.store(elements.begin + k, staged.load(elements.begin + k));
          });
        });
  }
};

inline constexpr int carry_group = 32; // carries for one work item

// Room for `count` carries and the levels above them.
inline Index carries_with_levels(Index count) {
  return count <= carry_group ? count : count + carries_with_levels(ceil_div(count, carry_group));
}

// Replaces each of `count` carries with its join to all before it. The next level lies behind them.
template <class Exec, class Problem, class Carry>
void scan_carries(char const* label, Exec const& exec, Problem const& problem, Carry* carries,
                  Index count) {
  Index const groups = ceil_div(count, carry_group);
  Carry* const above = carries + count;
  for_each_index(
      label, exec, groups, KOKKOS_LAMBDA(Index group) {
        Range const range = piece(group, carry_group, count);
        for (Index i = range.begin + 1; i < range.end; ++i)
          carries[i] = problem.join(carries[i - 1], carries[i]);
        if (groups > 1)
          above[group] = carries[range.end - 1];
      });
  if (groups == 1)
    return;
  scan_carries(label, exec, problem, above, groups);
  for_each_index(
      label, exec, count - carry_group, KOKKOS_LAMBDA(Index i) {
        carries[carry_group + i] = problem.join(above[i / carry_group], carries[carry_group + i]);
      });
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
