// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The host scan engine: one pass over memory, in blocks that fit a core's own cache.
//
// A worker takes the next block, folds it, publishes that carry, gathers the carries of the blocks
// before it, and scans the block, which is now in cache. Publishing never waits, so a slow worker
// holds up the others for one fold at most. Every worker joins the same carries from left to right,
// so floating results do not depend on who took which block.

#include <scansion/backends/common/scratch.hpp>
#include <scansion/backends/host/simd_loops.hpp>
#include <scansion/backends/host/workers.hpp>

#include <atomic>
#include <new>
#include <optional>

namespace scansion::detail::host {

inline constexpr int max_block_elements = 32768;       // bounds the head bits on a worker's stack
inline constexpr Index max_block_bytes = 128 << 10;    // input and output together fit any L2 cache
inline constexpr Index min_bytes_a_thread = 32 << 10;  // less does not pay for the thread's wait
inline constexpr Index min_parallel_bytes = 256 << 10; // less does not pay for a parallel region

template <class Problem>
using BlockHeads = LocalHeads<typename Problem::heads_type, max_block_elements>;

// A block's carry, and whether it is there yet.
template <class Carry>
class Mailbox {
public:
  void post(Carry const& carry) {
    new (storage_) Carry(carry);
    posted_.store(true, std::memory_order_release);
  }

  Carry const& wait() const {
    wait_until([this] { return posted_.load(std::memory_order_acquire); });
    return *std::launder(reinterpret_cast<Carry const*>(storage_));
  }

private:
  alignas(Carry) unsigned char storage_[sizeof(Carry)] = {};
  std::atomic<bool> posted_{false};
};

template <class Problem>
void scan_alone(Problem const& problem) {
  auto const loops = loops_for(problem);
  auto running = running_value(problem, nullptr);
  for (Index block = 0; block * max_block_elements < problem.size; ++block) {
    Range const range = piece(block, max_block_elements, problem.size);
    running = scan_range(problem, range, BlockHeads<Problem>(problem.heads, range), loops, running);
  }
}

template <class Problem, class Carry>
void scan_blocks(Problem const& problem, Index length, Tickets& tickets, Mailbox<Carry>* carries) {
  auto const loops = loops_for(problem);
  std::optional<Carry> before; // the carry of the blocks below `joined`
  Index joined = 0;
  for (Index block = tickets.take(); block * length < problem.size; block = tickets.take()) {
    Range const range = piece(block, length, problem.size);
    BlockHeads<Problem> const heads(problem.heads, range);
    carries[block].post(carry_of(problem, range, heads, loops));
    for (; joined < block; ++joined) {
      Carry const& next = carries[joined].wait();
      before = before ? problem.join(*before, next) : next;
    }
    scan_range(problem, range, heads, loops, running_value(problem, before ? &*before : nullptr));
  }
}

template <class Exec, class Problem>
void scan(char const* label, Exec const& exec, Problem const& problem) {
  constexpr Index element_bytes = sizeof(typename Problem::value_type);
  Index const bytes = problem.size * element_bytes;
  Index const threads = bytes < min_parallel_bytes
                            ? 1
                            : lesser<Index>(exec.concurrency(), bytes / min_bytes_a_thread);
  if (threads == 1) {
    run_workers(label, exec, 1, [&] { scan_alone(problem); });
    return;
  }

  // Blocks are whole cache lines and whole head words.
  constexpr Index longest = lesser<Index>(max_block_elements, max_block_bytes / element_bytes);
  Index const length =
      cache_line *
      ceil_div(greater<Index>(lesser(longest, ceil_div(problem.size, threads)), 1), cache_line);
  Index const blocks = ceil_div(problem.size, length);

  using Box = Mailbox<typename Problem::carry_type>;
  auto const scratch = take_scratch<CarryScratch>(exec, blocks * sizeof(Box));
  Box* const carries = scratch.template as<Box>();
  std::uninitialized_default_construct_n(carries, blocks);
  Tickets tickets;
  run_workers(label, exec, threads, [&] { scan_blocks(problem, length, tickets, carries); });
}

} // namespace scansion::detail::host
