// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A worker of the host engine under reproducible(op). Its blocks are the tiles of the fixed
// grouping, and the worker that takes the last tile of a group posts the group's parent.

#include <scansion/backends/common/scan/fixed_grouping.hpp>
#include <scansion/backends/common/scan/serial_scan.hpp>
#include <scansion/backends/common/tuning.hpp>
#include <scansion/backends/host/scan/mailbox.hpp>
#include <scansion/backends/host/simd/runs.hpp>

#include <new>

namespace scansion::detail::host {

struct GroupOfOne {
  template <class Body>
  KOKKOS_FORCEINLINE_FUNCTION void for_each(int count, Body const& body) const {
    for (int i = 0; i < count; ++i)
      body(i);
  }
};

template <class Problem>
class FixedTile {
  using T = typename Problem::value_type;
  using C = typename Problem::carry_type;
  using Runs = RunCarries<Problem>;

public:
  FixedTile(Problem const& problem, Index number)
      : problem_(problem), elements_(piece(number, Runs::tile_size, problem.size)) {
    heads_.mark(problem.heads, elements_);
    if (!SimdRuns<Problem>::fold(problem, elements_, runs_))
      for (int r = 0; r < Runs::runs_in(elements_); ++r)
        runs_[r] = carry_of(problem, Runs::run_of(elements_, r), heads_, ScalarLoops{});
    runs_.scan(GroupOfOne{}, problem, Runs::runs_in(elements_));
  }

  C total() { return runs_.total(problem_); }

  void scan(Prefix<C> const& before) {
    auto const running_at = [&](int r) {
      return problem_.resume(runs_.before(problem_, r, before));
    };
    auto const scan_runs = [&](auto const& problem) {
      for (int r = 0; r < Runs::runs_in(elements_); ++r)
        scan_range(problem, Runs::run_of(elements_, r), heads_, ScalarLoops{}, running_at(r));
    };
    if constexpr (Problem::picks) {
      Window<T> const window{&results_[0], elements_.begin};
      scan_runs(scan_problem<T>(problem_.size, problem_.source, problem_.op, problem_.form,
                                problem_.heads, window));
      problem_.store(elements_, GroupRank{}, window);
    } else if (!SimdRuns<Problem>::scan(problem_, elements_, running_at)) {
      scan_runs(problem_);
    }
  }

private:
  Problem const& problem_;
  Range elements_;
  HeadBits<typename Problem::heads_type, Runs::tile_size> heads_;
  Runs runs_;
  RawArray<T, Problem::picks ? Runs::tile_size : 1> results_;
};

// One worker's loop, which makes each of its tiles in `room`. The last tile has no leaf in `tree`.
template <class Problem, class C>
void scan_fixed_tiles(Problem const& problem, TreeShape tree, Tickets& tickets, Mailbox<C>* nodes,
                      FixedTile<Problem>* room) {
  struct NodeAt {
    Mailbox<C> const* nodes;

    SCANSION_DETAIL_MAY_CALL_HOST
    KOKKOS_FUNCTION C operator()(Index n) const { return nodes[n].wait(); }
  } const node_at{nodes};

  GradualUnderflow<> const exact;
  Index const checks = checks_per_tile(problem.heads, tree.leaves + 1);
  for (Index number = tickets.take(); number <= tree.leaves; number = tickets.take()) {
    FixedTile<Problem>& tile = *new (room) FixedTile<Problem>(problem, number);
    if (number < tree.leaves) {
      nodes[number].post(tile.total());
      int level = 0;
      for (Index node = number; node % fan_out == fan_out - 1; node /= fan_out, ++level)
        nodes[tree.first_node(level + 1) + node / fan_out].post(
            tree.fold(problem, level, node / fan_out, fan_out, node_at));
    }
    check_part(problem.heads, number, checks);
    tile.scan(TreeShape::before(problem, number, [&](int level, Index parent, int count) {
      return tree.fold(problem, level, parent, count, node_at);
    }));
  }
}

struct FixedTileScratch {
  static constexpr char const* label = "scansion::scratch::fixed_tiles";
  static constexpr bool fenced_on_return = false;
};

template <class Exec, class Problem>
void scan_fixed(Label const& label, Context<Exec> const& context, Problem const& problem,
                Index threads) {
  TreeShape const tree{ceil_div(problem.size, RunCarries<Problem>::tile_size) - 1};
  Mailboxes<typename Problem::carry_type> const nodes(context, tree.nodes());
  Index const workers = lesser(threads, tree.leaves + 1);

  // A tile holds hundreds of values, so one of large values would overflow a thread's stack.
  using Tile = FixedTile<Problem>;
  constexpr bool on_stack = sizeof(Tile) <= tuning::max_stack_bytes;
  Scratch const rooms =
      on_stack ? Scratch{} : take_scratch<FixedTileScratch>(context, workers * sizeof(Tile));
  Tickets tickets;
  Tickets room_numbers;
  run_workers(label / "scan_tiles", context.exec, workers, [&] {
    if constexpr (on_stack) {
      RawArray<Tile, 1> room;
      scan_fixed_tiles(problem, tree, tickets, nodes.data(), &room[0]);
    } else {
      scan_fixed_tiles(problem, tree, tickets, nodes.data(),
                       rooms.as<Tile>() + room_numbers.take());
    }
  });
}

} // namespace scansion::detail::host
