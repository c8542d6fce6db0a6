// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The portable scan engine: fold the tiles, build the tree of their carries, scan the tiles.
//
// It assumes no warp width, and no team waits for another. The price is a second read of the input.
// It always uses the fixed grouping.

#include <scansion/backends/common/memory/context.hpp>
#include <scansion/backends/common/teams/tile_group.hpp>
#include <scansion/backends/portable/tile.hpp>

namespace scansion::detail::portable {

template <class Problem>
struct Tiles {
  using C = typename Problem::carry_type;

  Problem problem;
  TreeShape tree; // the last tile's carry has no use, so it has no leaf
  C* nodes;
  C* up_to; // for each node below the top level, its fold with its earlier siblings

  KOKKOS_FUNCTION Range elements(Index tile) const {
    return piece(tile, RunCarries<Problem>::tile_size, problem.size);
  }

  KOKKOS_FUNCTION bool has_parents(int level) const { return tree.width(level + 1) > 0; }

  KOKKOS_FUNCTION C fold_first(int level, Index parent, int count) const {
    return tree.fold(problem, level, parent, count, [&](Index n) { return nodes[n]; });
  }
};

// Goes from the last tile down, which leaves the first ones in cache for the second pass.
template <class Problem>
struct FoldTile : Tiles<Problem> {
  template <class Group>
  KOKKOS_FUNCTION void operator()(Group const& group, Tile<Problem>& tile) const {
    GradualUnderflow<Problem::reproducible> const exact;
    Index const number = this->tree.leaves - 1 - group.tile();
    tile.load(group, this->problem, this->elements(number));
    group.for_each(1, [&](int) { this->nodes[number] = tile.total(this->problem); });
  }
};

template <class Problem>
struct FoldSiblings : Tiles<Problem> {
  int level;

  KOKKOS_FUNCTION void operator()(Index node) const {
    GradualUnderflow<Problem::reproducible> const exact;
    int const count = static_cast<int>(node % fan_out) + 1;
    auto const folded = this->fold_first(level, node / fan_out, count);
    this->up_to[this->tree.first_node(level) + node] = folded;
    if (count == fan_out)
      this->nodes[this->tree.first_node(level + 1) + node / fan_out] = folded;
  }
};

template <class Problem>
struct ScanTile : Tiles<Problem> {
  struct Shared {
    Tile<Problem> tile;
    Prefix<typename Problem::carry_type> before;
  };

  template <class Group>
  KOKKOS_FUNCTION void operator()(Group const& group, Shared& shared) const {
    GradualUnderflow<Problem::reproducible> const exact;
    Problem const& whole = this->problem;
    if (group.rank_and_size().rank == 0)
      shared.before =
          TreeShape::before(whole, group.tile(), [&](int level, Index parent, int count) {
            return this->has_parents(level)
                       ? this->up_to[this->tree.first_node(level) + parent * fan_out + count - 1]
                       : this->fold_first(level, parent, count);
          });
    Range const range = this->elements(group.tile());
    shared.tile.load(group, whole, range);
    shared.tile.scan(group, whole, range, shared.before);
    check_part(whole.heads, group.tile(), checks_per_tile(whole.heads, this->tree.leaves + 1),
               group.rank_and_size());
  }
};

template <class Exec, class Problem>
void scan(Label const& label, Context<Exec> const& context, Problem const& problem) {
  using C = typename Problem::carry_type;
  Exec const& exec = context.exec;
  TreeShape const tree{ceil_div(problem.size, RunCarries<Problem>::tile_size) - 1};
  Scratch const memory = take_scratch<CarryScratch>(context, 2 * tree.nodes() * sizeof(C));
  Tiles<Problem> const tiles{problem, tree, memory.as<C>(), memory.as<C>() + tree.nodes()};

  if (tree.leaves > 0)
    for_each_tile<Tile<Problem>>(label / "fold_tiles", exec, tree.leaves, FoldTile<Problem>{tiles});
  for (int level = 0; tiles.has_parents(level); ++level)
    for_each_index(label / "fold_tree", exec, tree.width(level),
                   FoldSiblings<Problem>{tiles, level});
  for_each_tile<typename ScanTile<Problem>::Shared>(label / "scan_tiles", exec, tree.leaves + 1,
                                                    ScanTile<Problem>{tiles});
}

} // namespace scansion::detail::portable
