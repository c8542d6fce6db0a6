// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The host scan engine: one pass over memory, in blocks that fit a core's own cache.
//
// A worker takes the next block, folds it, publishes that carry, gathers the carries of the blocks
// before it, and scans the block, which is now in cache. Publishing never waits, so a slow worker
// holds up the others for one fold at most. Every worker joins the same carries from left to right,
// so floating results do not depend on who took which block.

#include <scansion/backends/common/context.hpp>
#include <scansion/backends/host/fixed_tiles.hpp>
#include <scansion/backends/host/simd_loops.hpp>
#include <scansion/backends/host/workers.hpp>

namespace scansion::detail::host {

inline constexpr int max_block_elements = 32768;    // bounds the head bits on a worker's stack
inline constexpr Index max_block_bytes = 128 << 10; // input and output together fit any L2 cache

template <class Problem>
using BlockHeads = HeadBits<typename Problem::heads_type, max_block_elements>;

// The loops of a problem whose source has its own.
struct SourceLoops {
  template <class Problem>
  auto fold(Problem const& problem, Range range) const {
    return problem.source.fold(range);
  }

  template <class Problem, class Marks, class T>
  T scan(Problem const& problem, Range range, Marks const& /*heads*/, T const& running) const {
    return problem.source.scan(range, running);
  }
};

// The fastest loops for a problem. A cache line of segmented bytes has more heads than a HeadWord.
template <class Problem>
auto loops_for([[maybe_unused]] Problem const& problem) {
  using T = typename Problem::value_type;
  if constexpr (Problem::in_source)
    return SourceLoops{};
  else if constexpr (has_simd<T, typename Problem::op_type> &&
                     !(Problem::segmented && sizeof(T) == 1))
    return SimdLoops<Problem>(problem);
  else
    return ScalarLoops{};
}

// Returns the running value. A sink that picks results finds them in the first-level cache.
template <class Problem, class T>
T scan_block(Problem const& problem, Range block, BlockHeads<Problem> const& heads, T running) {
  if constexpr (Problem::picks) {
    constexpr int length = cache_line * greater<int>(1, (16 << 10) / cache_line / sizeof(T));
    RawArray<T, length> results;
    for (Index first = block.begin; first < block.end; first += length) {
      Range const range{first, lesser(first + length, block.end)};
      auto const staged = with_results_in(problem, Window<T>{&results[0], first});
      running = scan_range(staged, range, heads, loops_for(staged), running);
      problem.store(range, Crew{}, staged.sink);
    }
    return running;
  } else {
    return scan_range(problem, block, heads, loops_for(problem), running);
  }
}

template <class Problem>
void scan_alone(Problem const& problem) {
  auto running = problem.resume({});
  BlockHeads<Problem> heads;
  for (Index block = 0; block * max_block_elements < problem.size; ++block) {
    Range const range = piece(block, max_block_elements, problem.size);
    heads.mark(problem.heads, range);
    running = scan_block(problem, range, heads, running);
  }
}

template <class Problem, class C>
void scan_blocks(Problem const& problem, Index length, Tickets& tickets, Mailbox<C>* carries) {
  BlockHeads<Problem> heads;
  Prefix<C> before; // the blocks below `joined`
  Index joined = 0;
  for (Index block = tickets.take(); block * length < problem.size; block = tickets.take()) {
    Range const range = piece(block, length, problem.size);
    heads.mark(problem.heads, range);
    if (range.end < problem.size)
      carries[block].post(carry_of(problem, range, heads, loops_for(problem)));
    for (; joined < block; ++joined)
      before.append(problem, carries[joined].wait());
    scan_block(problem, range, heads, problem.resume(before));
  }
}

template <class Problem>
Index threads_for(Problem const& problem, Index available) {
  // The caller's code may take microseconds an element, so it is shared out almost at once.
  constexpr Index min_calls_a_thread = 16;
  constexpr Index min_bytes_a_thread = 32 << 10;  // less does not pay for the thread's wait
  constexpr Index min_parallel_bytes = 256 << 10; // less does not pay for a parallel region
  Index const bytes = problem.size * Index{sizeof(typename Problem::value_type)};
  if (Problem::calls_user_code)
    return greater<Index>(1, lesser(available, problem.size / min_calls_a_thread));
  return bytes < min_parallel_bytes ? 1 : lesser(available, bytes / min_bytes_a_thread);
}

template <class Problem>
Index block_length(Problem const& problem, Index threads) {
  constexpr Index longest =
      lesser<Index>(max_block_elements, max_block_bytes / sizeof(typename Problem::value_type));
  // Whole cache lines and whole head words, for the loops that care.
  constexpr Index unit = Problem::in_source ? 1 : cache_line;
  return unit * ceil_div(greater<Index>(lesser(longest, ceil_div(problem.size, threads)), 1), unit);
}

template <class Exec, class Problem>
void scan(char const* label, Context<Exec> const& context, Problem const& problem) {
  using C = typename Problem::carry_type;
  Exec const& exec = context.exec;
  Index const threads = threads_for(problem, exec.concurrency());
  Tickets tickets;
  if constexpr (Problem::reproducible) {
    TreeShape const tree{ceil_div(problem.size, RunCarries<Problem>::tile_size) - 1};
    Mailboxes<C> const nodes(context, tree.nodes());
    run_workers(label, exec, lesser(threads, tree.leaves + 1),
                [&] { scan_fixed_tiles(problem, tree, tickets, nodes.data()); });
  } else if (threads == 1) {
    run_workers(label, exec, 1, [&] { scan_alone(problem); });
  } else {
    Index const length = block_length(problem, threads);
    Mailboxes<C> const carries(context, ceil_div(problem.size, length));
    run_workers(label, exec, threads,
                [&] { scan_blocks(problem, length, tickets, carries.data()); });
  }
}

} // namespace scansion::detail::host
