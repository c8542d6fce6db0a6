// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The host scan engine: one pass over memory, in blocks that fit a core's own cache.
//
// A worker takes the next block, folds it, publishes that carry, gathers the carries of the blocks
// before it, and scans the block, which is now in cache. Publishing never waits, so a slow worker
// holds up the others for one block at most. Every worker joins the same carries from left to
// right, so floating results do not depend on who took which block.
//
// An array that fits the cores' caches together is cut into one block for each thread instead, as a
// Kokkos loop cuts it. Each thread then finds its block where the kernel before has left it.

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

// One worker of a scan in blocks of `length` elements.
template <class Problem>
class BlockWorker {
public:
  using C = typename Problem::carry_type;

  BlockWorker(Problem const& problem, Index length, Mailbox<C>* carries)
      : problem_(problem), length_(length), carries_(carries) {}

  Index blocks() const { return ceil_div(problem_.size, length_); }

  // Publishes the carry of a block, and waits for those of all before it.
  void exchange(Index block) {
    Range const range = piece(block, length_, problem_.size);
    heads_.mark(problem_.heads, range);
    if (range.end < problem_.size)
      carries_[block].post(carry_of(problem_, range, heads_, loops_for(problem_)));
    check_part(problem_.heads, block, checks_per_tile(problem_.heads, blocks()));
    for (; joined_ < block; ++joined_)
      before_.append(problem_, carries_[joined_].wait());
  }

  // Writes the results of that block. Meanwhile it brings `next` into the cache, so that reading
  // and writing overlap as in a copy.
  void scan(Index block, Index next) {
    Index const ahead = next < blocks() ? (next - block) * length_ : 0;
    scan_range(problem_, piece(block, length_, problem_.size), heads_, loops_for(problem_, ahead),
               problem_.resume(before_));
  }

private:
  Problem const& problem_;
  Index length_;
  Mailbox<C>* carries_;
  BlockHeads<Problem> heads_;
  Prefix<C> before_;
  Index joined_ = 0; // the blocks in `before_`
};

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
  constexpr Index element_bytes = sizeof(typename Problem::value_type);
  constexpr Index longest =
      lesser<Index>(max_block_elements, tuning::max_block_bytes / element_bytes);
  // Heads have room for an ordinary block alone.
  constexpr Index longest_share =
      Problem::segmented ? longest : tuning::max_cached_share_bytes / element_bytes;
  // Whole cache lines and whole head words, for the loops that care.
  constexpr Index unit = Problem::in_source ? 1 : cache_line;
  Index const share = ceil_div(size, threads);
  return unit * ceil_div(greater<Index>(share <= longest_share ? share : longest, 1), unit);
}

template <class Exec, class Problem>
void scan_in_parallel(Label const& label, Context<Exec> const& context, Problem const& problem,
                      Index threads) {
  Index const length = block_length<Problem>(problem.size, threads);
  Index const blocks = ceil_div(problem.size, length);
  Mailboxes<typename Problem::carry_type> const carries(context, blocks);
  // A share waits for lower ones alone, and no thread runs a higher share before a lower one.
  bool const by_shares = blocks <= threads;
  Tickets tickets;
  run_shares(label / "scan_blocks", context.exec, lesser(blocks, threads), [&](Index share) {
    BlockWorker<Problem> worker(problem, length, carries.data());
    for (Index block = by_shares ? share : tickets.take(); block < blocks;) {
      worker.exchange(block);
      Index const next = by_shares ? blocks : tickets.take();
      worker.scan(block, next);
      block = next;
    }
  });
}

template <class Exec, class Problem>
void scan(Label const& label, Context<Exec> const& context, Problem const& given) {
  Problem const problem = untracked_copy(given);
  Index const threads = threads_for<Problem>(problem.size, available_threads(context.exec));
  if constexpr (Problem::reproducible)
    scan_fixed(label, context, problem, threads);
  else if (threads == 1 || (only_counts<Problem> && problem.size < tuning::min_parallel_counts))
    run_workers(label / "scan_serially", context.exec, 1, [&] { scan_alone(problem); });
  else
    scan_in_parallel(label, context, problem, threads);
}

} // namespace scansion::detail::host
