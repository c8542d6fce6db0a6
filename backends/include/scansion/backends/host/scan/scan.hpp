// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The host scan engine: one pass over memory, in blocks that fit a core's own cache.
//
// A worker takes the next block, folds it, publishes that carry, gathers the carries of the blocks
// before it, and scans the block, which is now in cache. Publishing never waits, so a slow worker
// holds up the others for one fold at most. Every worker joins the same carries from left to right,
// so floating results do not depend on who took which block.

#include <scansion/backends/common/memory/context.hpp>
#include <scansion/backends/common/tuning.hpp>
#include <scansion/backends/host/scan/block.hpp>
#include <scansion/backends/host/scan/fixed_tiles.hpp>
#include <scansion/backends/host/workers.hpp>

#include <type_traits>

namespace scansion::detail::host {

template <class Problem>
void scan_alone(Problem const& problem) {
  Index const blocks = ceil_div(problem.size, max_block_elements);
  Index const checks = checks_per_tile(problem.heads, blocks);
  auto running = problem.resume({});
  BlockHeads<Problem> heads;
  for (Index block = 0; block < blocks; ++block) {
    Range const range = piece(block, max_block_elements, problem.size);
    heads.mark(problem.heads, range);
    check_part(problem.heads, block, checks);
    running = scan_range(problem, range, heads, loops_for(problem), running);
  }
}

// One worker's loop over blocks of `length` elements.
template <class Problem, class C>
void scan_blocks(Problem const& problem, Index length, Tickets& tickets, Mailbox<C>* carries) {
  Index const blocks = ceil_div(problem.size, length);
  Index const checks = checks_per_tile(problem.heads, blocks);
  BlockHeads<Problem> heads;
  Prefix<C> before;
  Index joined = 0; // the blocks in `before`
  for (Index block = tickets.take(); block < blocks; block = tickets.take()) {
    Range const range = piece(block, length, problem.size);
    heads.mark(problem.heads, range);
    if (range.end < problem.size)
      carries[block].post(carry_of(problem, range, heads, loops_for(problem)));
    check_part(problem.heads, block, checks);
    for (; joined < block; ++joined)
      before.append(problem, carries[joined].wait());
    scan_range(problem, range, heads, loops_for(problem), problem.resume(before));
  }
}

// The size alone decides, so a functor gets the same calls on every run.
template <class Problem>
Index threads_for(Index size, Index available) {
  if (Problem::calls_user_code)
    return greater<Index>(1, lesser(available, size / tuning::min_calls_per_thread));
  Index const bytes = size * Index{sizeof(typename Problem::value_type)};
  return bytes < tuning::min_parallel_bytes
             ? 1
             : lesser(available, bytes / tuning::min_bytes_per_thread);
}

// Whether the caller's code most likely does no more than count, as in a compaction.
template <class Problem>
inline constexpr bool only_counts = std::is_integral_v<typename Problem::value_type> &&
                                    !Problem::segmented && Problem::calls_user_code;

template <class Problem>
Index block_length(Index size, Index threads) {
  constexpr Index longest = lesser<Index>(
      max_block_elements, tuning::max_block_bytes / sizeof(typename Problem::value_type));
  // Whole cache lines and whole head words, for the loops that care.
  constexpr Index unit = Problem::in_source ? 1 : cache_line;
  return unit * ceil_div(greater<Index>(lesser(longest, ceil_div(size, threads)), 1), unit);
}

template <class Exec, class Problem>
void scan_in_parallel(Label const& label, Context<Exec> const& context, Problem const& problem,
                      Index threads) {
  Index const length = block_length<Problem>(problem.size, threads);
  Mailboxes<typename Problem::carry_type> const carries(context, ceil_div(problem.size, length));
  Tickets tickets;
  run_workers(label / "scan_blocks", context.exec, threads,
              [&] { scan_blocks(problem, length, tickets, carries.data()); });
}

template <class Exec, class Problem>
void scan(Label const& label, Context<Exec> const& context, Problem const& given) {
  Problem const problem = untracked([&] { return given; });
  Index const threads = threads_for<Problem>(problem.size, available_threads(context.exec));
  if constexpr (Problem::reproducible)
    scan_fixed(label, context, problem, threads);
  else if (threads == 1 || (only_counts<Problem> && problem.size < tuning::min_parallel_counts))
    run_workers(label / "scan_serially", context.exec, 1, [&] { scan_alone(problem); });
  else
    scan_in_parallel(label, context, problem, threads);
}

} // namespace scansion::detail::host
