// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The grouping of reproducible(op): which partial results are joined with which, as a function of
// the element's index and the size of its type alone.
//
// It is the CUDA engine's own, at one run length. The host and portable engines follow it here.
//
//   A run of adjacent elements is folded from left to right.
//   A tile is 4 times 32 runs. Each 32 are scanned as a warp does it, in steps of 1, 2, 4, 8 and 16
//   (Kogge and Stone, 1973). The four totals join from left to right.
//   Tiles are the leaves of a tree of fan-out 32. Siblings join as 32 runs do, and the levels join
//   from the top down.
//
// Results that users keep depend on all of this, so none of it is for tuning.

#include <scansion/backends/common/scan/problem.hpp>

namespace scansion::detail {

inline constexpr int level_bits = 5;
inline constexpr int fan_out = 1 << level_bits;
inline constexpr int runs_per_tile = 4 * fan_out;

// The elements in about `packs` * pack_bytes, as an odd number of Packs. That keeps the threads of
// a GPU on different banks of shared memory.
template <class T>
constexpr int odd_run(int packs) {
  int const whole = greater<int>(1, packs * pack_bytes / sizeof(Pack<T>));
  return (whole % 2 == 1 ? whole : whole - 1) * Pack<T>::size;
}

inline constexpr int fixed_run_packs = 13;

template <class T>
inline constexpr int fixed_run = odd_run<T>(fixed_run_packs);

// What a warp's scan of carry_at(0), ..., carry_at(count - 1) leaves in the last of those lanes:
// stretches of 2^k carries, from the right end on, each folded as a perfect tree.
template <class Problem, class CarryAt, class C = typename Problem::carry_type>
KOKKOS_FUNCTION C fold_siblings(Problem const& problem, int count, CarryAt const& carry_at) {
  RawArray<C, level_bits + 1> stretches{}; // one for each set bit of `taken`
  for (int taken = 0; taken < count; ++taken) {
    C carry = carry_at(count - 1 - taken);
    int k = 0;
    for (; (taken >> k & 1) != 0; ++k)
      carry = detail::join(problem, carry, stretches[k]);
    stretches[k] = carry;
  }
  Prefix<C> folded;
  for (int k = 0; k <= level_bits; ++k)
    if ((count >> k & 1) != 0)
      folded.append(problem, stretches[k]);
  return folded.carry;
}

// The tree over a number of leaves, stored level after level. Only 32 siblings have a parent.
struct TreeShape {
  Index leaves;

  KOKKOS_FUNCTION Index width(int level) const { return leaves >> (level * level_bits); }

  KOKKOS_FUNCTION Index first_node(int level) const {
    Index node = 0;
    for (int below = 0; below < level; ++below)
      node += width(below);
    return node;
  }

  KOKKOS_FUNCTION Index nodes() const { return first_node(levels_for(leaves)); }

  KOKKOS_FUNCTION static int levels_for(Index count) {
    return static_cast<int>(ceil_div(bit_width(count), level_bits));
  }

  // The first `count` children of a parent. node_at(n) gives the carry of node n.
  template <class Problem, class NodeAt>
  KOKKOS_FUNCTION auto fold(Problem const& problem, int level, Index parent, int count,
                            NodeAt const& node_at) const {
    Index const first = first_node(level) + parent * fan_out;
    return fold_siblings(problem, count, [&](int k) { return node_at(first + k); });
  }

  // All that precedes a leaf: on each level, the earlier siblings of its ancestor, which
  // fold_first(level, parent, count) folds.
  SCANSION_DETAIL_MAY_CALL_HOST
  template <class Problem, class FoldFirst>
  KOKKOS_FUNCTION static auto before(Problem const& problem, Index leaf,
                                     FoldFirst const& fold_first) {
    Prefix<typename Problem::carry_type> prefix;
    for (int level = levels_for(leaf) - 1; level >= 0; --level) {
      Index const ancestor = leaf >> (level * level_bits);
      if (int const earlier = static_cast<int>(ancestor % fan_out); earlier > 0)
        prefix.append(problem, fold_first(level, ancestor / fan_out, earlier));
    }
    return prefix;
  }
};

// The carries of a tile's runs.
template <class Problem>
class RunCarries {
public:
  using C = typename Problem::carry_type;

  static constexpr int run = fixed_run<typename Problem::value_type>;
  static constexpr int tile_size = run * runs_per_tile;

  KOKKOS_FUNCTION static int runs_in(Range tile) {
    return static_cast<int>(ceil_div(tile.size(), run));
  }

  KOKKOS_FUNCTION static Range run_of(Range tile, int r) {
    return {tile.begin + r * run, lesser(tile.begin + (r + 1) * run, tile.end)};
  }

  // The carry of run r, which the engine sets before scan().
  KOKKOS_FUNCTION C& operator[](int r) { return own_[r]; }

  // group.for_each(count, body) must end in a barrier.
  template <class Group>
  KOKKOS_FUNCTION void scan(Group const& group, Problem const& problem, int runs) {
    step<1>(group, problem, runs, own_, up_to_);
    step<2>(group, problem, runs, up_to_, spare_);
    step<4>(group, problem, runs, spare_, up_to_);
    step<8>(group, problem, runs, up_to_, spare_);
    step<16>(group, problem, runs, spare_, up_to_);
  }

  // All that precedes run r, given what precedes the tile.
  KOKKOS_FUNCTION Prefix<C> before(Problem const& problem, int r, Prefix<C> before_tile = {}) {
    Prefix<C> in_tile;
    for (int last = fan_out - 1; last < r; last += fan_out)
      in_tile.append(problem, up_to_[last]);
    if (r % fan_out > 0)
      in_tile.append(problem, up_to_[r - 1]);
    before_tile.append(problem, in_tile);
    return before_tile;
  }

  // For a full tile.
  KOKKOS_FUNCTION C total(Problem const& problem) {
    return detail::join(problem, before(problem, runs_per_tile - 1).carry, own_[runs_per_tile - 1]);
  }

private:
  using Carries = RawArray<C, runs_per_tile>;

  template <int Distance, class Group>
  KOKKOS_FUNCTION static void step(Group const& group, Problem const& problem, int runs,
                                   Carries& from, Carries& to) {
    group.for_each(runs, [&](int r) {
      to[r] = (r & (fan_out - 1)) < Distance ? from[r]
                                             : detail::join(problem, from[r - Distance], from[r]);
    });
  }

  Carries own_;
  Carries up_to_; // from the first of its 32 runs
  Carries spare_;
};

} // namespace scansion::detail
