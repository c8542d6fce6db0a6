// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The walk of a segmented reduction on a host: a thread is a walker.

#include <scansion/backends/common/scan/merge_path.hpp>
#include <scansion/backends/host/scan/scan.hpp>

namespace scansion::detail::host {

template <class Loops>
struct ThreadWalker {
  Loops loops;

  template <class Test>
  Index first(Range range, Test const& test) const {
    return first_passing(range, test);
  }

  template <class Problem>
  auto fold(Problem const& problem, Range range) const {
    constexpr Index worth_a_call = 32;
    return range.size() < worth_a_call ? ScalarLoops{}.fold(problem, range)
                                       : loops.fold(problem, range);
  }

  bool writes() const { return true; }
};

// Walkers compare each offset with the one before it, which spares a second pass over them. That
// covers all but the two ends, provided that each walker stops where the next one starts.
template <class Problem, class Walker>
void check_share([[maybe_unused]] Problem const& problem, [[maybe_unused]] Range share,
                 [[maybe_unused]] Walker const& walker, [[maybe_unused]] Index stopped_at) {
  if constexpr (has_check<typename Problem::heads_type>) {
    auto const& check = problem.heads.check;
    auto const segment = [&](Index place) {
      return segment_at(problem, place, tuning::thread_toll, walker);
    };
    if (stopped_at != segment(share.end) || (share.begin == 0 && segment(0) != 0))
      check(Range{0, check.size}, Crew{});
    if (share.begin == 0) {
      check(0);
      check(check.size - 1);
    }
  }
}

template <class Exec, class Problem>
void walk(char const* label, Context<Exec> const& context, Problem const& given) {
  Problem const problem = untracked([&] { return given; });
  ThreadWalker<decltype(loops_for(problem))> const walker{loops_for(problem)};
  Index const length = path_length(problem, tuning::thread_toll);
  Index const threads = threads_for<Problem>(length, available_threads(context.exec));
  Index const shares = threads == 1 ? 1 : threads * tuning::shares_a_thread;

  Mailboxes<LooseEnds<typename Problem::value_type>> const loose(context, shares);
  Tickets tickets;
  run_workers(label, context.exec, threads, [&] {
    LocalCopy<Problem> local = problem;
    for (Index k = tickets.take(); k < shares; k = tickets.take()) {
      Range const share = piece(k, ceil_div(length, shares), length);
      Index stopped_at = 0;
      loose.data()[k].post(walk_share(local, share, tuning::thread_toll, walker, stopped_at));
      check_share(problem, share, walker, stopped_at);
    }
  });

  Prefix<typename Problem::carry_type> before;
  for (Index k = 0; k < shares; ++k) {
    auto const& ends = loose.data()[k].wait();
    ends.tie(problem, before);
    before.append(problem, ends.carry);
  }
}

} // namespace scansion::detail::host
