// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The portable scan engine: fold the tiles, build the tree of their carries, scan the tiles.
//
// It assumes no warp width, and no team waits for another. The price is a second read of the input.
// It always uses the fixed grouping.

#include <scansion/backends/common/memory/context.hpp>
#include <scansion/backends/common/scan/fixed_grouping.hpp>
#include <scansion/backends/common/scan/serial_scan.hpp>
#include <scansion/backends/common/teams/tile_group.hpp>

namespace scansion::detail::portable {

// A tile in a team's scratch, cut into runs that one member each works through.
template <class Problem>
struct Tile {
  using T = typename Problem::value_type;
  using Runs = RunCarries<Problem>;

  static constexpr int padded_run = Runs::run | 1; // members then meet different memory banks

  // The staged elements under their own indices, as a source and as a sink.
  struct Staged {
    T* stage;
    Index first;

    KOKKOS_FORCEINLINE_FUNCTION T& operator[](Index i) const {
      auto const k = static_cast<unsigned>(i - first);
      return stage[k + k / Runs::run * (padded_run - Runs::run)];
    }
    KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, T const& result) const {
      (*this)[i] = result;
    }
  };

  struct BorrowedOp {
    Problem const* problem;

    KOKKOS_FORCEINLINE_FUNCTION T operator()(T const& left, T const& right) const {
      return (*problem)(left, right);
    }
  };

  RawArray<T, runs_per_tile * padded_run> stage;
  HeadBits<typename Problem::heads_type, Runs::tile_size> heads;
  Runs runs;
  Prefix<typename Problem::carry_type> before;

  // Stages `elements` and scans the carries of their runs. Returns the problem on the staged copy.
  template <class Group>
  KOKKOS_FUNCTION auto load(Group const& group, Problem const& problem, Range elements) {
    Staged const array{&stage[0], elements.begin};
    heads.mark(problem.heads, elements, group.rank_and_size());
    group.for_each(elements, [&](Index i) { array[i] = problem.load(i); });
    auto const staged = scan_problem<T>(problem.size, array, BorrowedOp{&problem}, problem.form,
                                        problem.heads, array, problem.total);
    group.for_each(Runs::runs_in(elements), [&](int r) {
      runs[r] = carry_of(staged, Runs::run_of(elements, r), heads, ScalarLoops{});
    });
    runs.scan(group, problem, Runs::runs_in(elements));
    return staged;
  }
};

template <class Problem>
struct Tiles {
  using C = typename Problem::carry_type;

  Problem problem;
  TreeShape tree; // the last tile's carry has no use, so it has no leaf
  C* nodes;

  KOKKOS_FUNCTION Range elements(Index tile) const {
    return piece(tile, RunCarries<Problem>::tile_size, problem.size);
  }
};

template <class Problem>
struct FoldTile : Tiles<Problem> {
  template <class Group>
  KOKKOS_FUNCTION void operator()(Group const& group, Tile<Problem>& tile) const {
    GradualUnderflow<Problem::reproducible> const exact;
    tile.load(group, this->problem, this->elements(group.tile()));
    group.for_each(1, [&](int) { this->nodes[group.tile()] = tile.runs.total(this->problem); });
  }
};

template <class Problem>
struct FoldSiblings : Tiles<Problem> {
  int level;

  KOKKOS_FUNCTION void operator()(Index parent) const {
    GradualUnderflow<Problem::reproducible> const exact;
    this->nodes[this->tree.first_node(level + 1) + parent] = this->tree.fold(
        this->problem, level, parent, fan_out, [&](Index n) { return this->nodes[n]; });
  }
};

template <class Problem>
struct ScanTile : Tiles<Problem> {
  template <class Group>
  KOKKOS_FUNCTION void operator()(Group const& group, Tile<Problem>& tile) const {
    using Runs = RunCarries<Problem>;
    GradualUnderflow<Problem::reproducible> const exact;
    Problem const& whole = this->problem;
    Range const range = this->elements(group.tile());
    if (group.rank_and_size().rank == 0)
      tile.before = this->tree.before(whole, group.tile(), [&](Index n) { return this->nodes[n]; });
    auto const staged = tile.load(group, whole, range);
    group.for_each(Runs::runs_in(range), [&](int r) {
      scan_range(staged, Runs::run_of(range, r), tile.heads, ScalarLoops{},
                 whole.resume(tile.runs.before(whole, r, tile.before)));
    });
    whole.store(range, group.rank_and_size(), staged.source);
    check_part(whole.heads, group.tile(), checks_per_tile(whole.heads, this->tree.leaves + 1),
               group.rank_and_size());
  }
};

template <class Exec, class Problem>
void scan(Label const& label, Context<Exec> const& context, Problem const& problem) {
  using C = typename Problem::carry_type;
  Exec const& exec = context.exec;
  TreeShape const tree{ceil_div(problem.size, RunCarries<Problem>::tile_size) - 1};
  Scratch const nodes = take_scratch<CarryScratch>(context, tree.nodes() * sizeof(C));
  Tiles<Problem> const tiles{problem, tree, nodes.as<C>()};

  if (tree.leaves > 0)
    for_each_tile<Tile<Problem>>(label / "fold_tiles", exec, tree.leaves, FoldTile<Problem>{tiles});
  for (int level = 0; tree.width(level + 1) > 0; ++level)
    for_each_index(label / "fold_tree", exec, tree.width(level + 1),
                   FoldSiblings<Problem>{tiles, level});
  for_each_tile<Tile<Problem>>(label / "scan_tiles", exec, tree.leaves + 1,
                               ScanTile<Problem>{tiles});
}

} // namespace scansion::detail::portable
