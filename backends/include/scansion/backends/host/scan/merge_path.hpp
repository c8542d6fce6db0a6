// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The merge-path reduction on a host: each thread reduces one share at a time.

#include <scansion/backends/common/scan/merge_path.hpp>
#include <scansion/backends/host/scan/scan.hpp>

namespace scansion::detail::host {

template <class Loops>
struct ThreadReducer {
  Loops loops;

  template <class Test>
  Index first(Range range, Test const& test) const {
    return first_passing(range, test);
  }

  template <class Problem>
  auto fold(Problem const& problem, Range range) const {
    return range.size() < tuning::min_simd_segment ? ScalarLoops{}.fold(problem, range)
                                                   : loops.fold(problem, range);
  }

  bool writes() const { return true; }
};

// reduce_share compares each offset with the one before it, which spares a second pass over them.
// That covers all but the two ends, provided that each share stops where the next one starts.
template <class Problem, class Reducer>
void check_share([[maybe_unused]] Problem const& problem, [[maybe_unused]] Range share,
                 [[maybe_unused]] Reducer const& reducer, [[maybe_unused]] Index stopped_at) {
  if constexpr (has_check<typename Problem::heads_type>) {
    auto const& check = problem.heads.check;
    auto const segment = [&](Index place) {
      return segment_at(problem, place, tuning::thread_segment_cost, reducer);
    };
    if (stopped_at != segment(share.end) || (share.begin == 0 && segment(0) != 0))
      check(Range{0, check.size}, GroupRank{});
    if (share.begin == 0) {
      check(0);
      check(check.size - 1);
    }
  }
}

template <class Exec, class Problem>
void reduce_by_merge_path(Label const& label, Context<Exec> const& context, Problem const& given) {
  Problem const problem = untracked([&] { return given; });
  ThreadReducer<decltype(loops_for(problem))> const reducer{loops_for(problem)};
  Index const length = path_length(problem, tuning::thread_segment_cost);
  Index const threads = threads_for<Problem>(length, available_threads(context.exec));
  Index const shares = threads == 1 ? 1 : threads * tuning::shares_per_thread;

  Mailboxes<ShareEnds<typename Problem::value_type>> const share_ends(context, shares);
  Tickets tickets;
  run_workers(label / "merge_path", context.exec, threads, [&] {
    LocalCopy<Problem> local = problem;
    for (Index k = tickets.take(); k < shares; k = tickets.take()) {
      Range const share = piece(k, ceil_div(length, shares), length);
      Index stopped_at = 0;
      share_ends.data()[k].post(
          reduce_share(local, share, tuning::thread_segment_cost, reducer, stopped_at));
      check_share(problem, share, reducer, stopped_at);
    }
  });

  Prefix<typename Problem::carry_type> before;
  for (Index k = 0; k < shares; ++k) {
    auto const& ends = share_ends.data()[k].wait();
    ends.finish_segment(problem, before);
    before.append(problem, ends.carry);
  }
}

} // namespace scansion::detail::host
