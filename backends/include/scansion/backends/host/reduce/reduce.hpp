// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The host reduction. Each thread reduces a share of the leaves to a few subtrees, and the caller's
// thread joins those.

#include <scansion/backends/common/memory/context.hpp>
#include <scansion/backends/common/support/strict_math.hpp>
#include <scansion/backends/host/reduce/subtrees.hpp>
#include <scansion/backends/host/workers.hpp>

#include <algorithm>

namespace scansion::detail::host {

template <class Problem>
Index threads_to_reduce(Index size, int available) {
  constexpr Index leaf_bytes = sizeof(typename Problem::value_type);
  if (Problem::calls_user_code)
    return lesser<Index>(size, available);
  if (size * leaf_bytes < tuning::min_parallel_bytes)
    return 1;
  return lesser<Index>(size * leaf_bytes / tuning::min_bytes_per_thread, available);
}

// About size / shares, rounded up to a few leading bits so that a share has few subtrees.
inline Index share_length(Index size, Index shares) {
  Index const even = ceil_div(size, shares);
  Index const grain = greater<Index>(bit_floor(even) >> tuning::share_bits(even), 1);
  return ceil_div(even, grain) * grain;
}

template <class Exec, class Problem>
void reduce(Label const& label, Context<Exec> const& context, Problem const& problem) {
  using T = typename Problem::value_type;
  Index const threads = threads_to_reduce<Problem>(problem.size, available_threads(context.exec));
  bool const takes_tickets = Problem::uneven && threads > 1;
  Index const length =
      share_length(problem.size, takes_tickets ? threads * tuning::uneven_shares : threads);
  Index const shares = ceil_div(problem.size, length);

  // A stack for each share, on cache lines of its own, and one to join them.
  Index const stack_size =
      Subtrees<Problem>::capacity(problem.size) + ceil_div(2 * cache_line, sizeof(T));
  Scratch const stacks = take_scratch<CarryScratch>(context, (shares + 1) * stack_size * sizeof(T));
  auto const stack_of = [&](Index share) { return stacks.as<T>() + share * stack_size; };

  Tickets tickets;
  run_shares(label / "reduce_shares", context.exec, lesser(threads, shares), [&](Index thread) {
    GradualUnderflow<Problem::reproducible> const exact;
    for (Index share = thread; share < shares;
         share = takes_tickets ? threads + tickets.take() : shares) {
      Range const leaves = piece(share, length, problem.size);
      Subtrees<Problem> own(problem, stack_of(share), leaves.begin);
      host::push_leaves(problem, own, leaves.end);
    }
  });

  GradualUnderflow<Problem::reproducible> const exact;
  Subtrees<Problem> all(problem, stack_of(shares), 0);
  for (Index share = 0; share < shares; ++share) {
    T const* root = stack_of(share);
    for_each_subtree(piece(share, length, problem.size),
                     [&](Range leaves) { all.push(*root++, leaves.size()); });
  }
  problem.finish(all.root());
}

} // namespace scansion::detail::host
