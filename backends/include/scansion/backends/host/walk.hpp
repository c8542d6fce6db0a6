// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The walk of a segmented reduction on a host: a thread is a walker.

#include <scansion/backends/common/walk.hpp>
#include <scansion/backends/host/scan.hpp>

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

// The walkers have compared each offset with the one before it, which spares a second pass over
// them. Only the two ends are left, unless something is wrong.
template <class Problem>
void check_what_was_not_walked([[maybe_unused]] Problem const& problem,
                               [[maybe_unused]] Trail const& whole) {
  if constexpr (has_check<typename Problem::heads_type>) {
    auto const& check = problem.heads.check;
    if (whole.met_bad_offset || whole.last_segment != problem.sink.size)
      check(Range{0, check.size}, Crew{});
    check(Range{0, 1}, Crew{});
    check(Range{check.size - 1, check.size}, Crew{});
  }
}

template <class Exec, class Problem>
void walk(char const* label, Context<Exec> const& context, Problem const& given) {
  Problem const problem = untracked([&] { return given; });
  ThreadWalker<decltype(loops_for(problem))> const walker{loops_for(problem)};
  Index const length = path_length(problem, tuning::thread_toll);
  Index const threads = threads_for<Problem>(length, available_threads(context.exec));
  Index const shares = threads == 1 ? 1 : threads * tuning::shares_a_thread;

  struct Walked {
    LooseEnds<typename Problem::value_type> ends;
    Trail trail;
  };
  Mailboxes<Walked> const walked(context, shares);
  Tickets tickets;
  run_workers(label, context.exec, threads, [&] {
    LocalCopy<Problem> local = problem;
    for (Index k = tickets.take(); k < shares; k = tickets.take()) {
      Trail trail;
      auto const ends = walk_share(local, piece(k, ceil_div(length, shares), length),
                                   tuning::thread_toll, walker, trail);
      walked.data()[k].post({ends, trail});
    }
  });

  Prefix<typename Problem::carry_type> before;
  Trail whole;
  for (Index k = 0; k < shares; ++k) {
    auto const& [ends, trail] = walked.data()[k].wait();
    ends.tie(problem, before);
    before.append(problem, ends.carry);
    whole.met_bad_offset |= trail.met_bad_offset || trail.first_segment != whole.last_segment;
    whole.last_segment = trail.last_segment;
  }
  check_what_was_not_walked(problem, whole);
}

} // namespace scansion::detail::host
