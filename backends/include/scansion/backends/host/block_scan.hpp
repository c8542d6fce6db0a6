// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// What a worker of the host engine does with one block.

#include <scansion/backends/host/simd_loops.hpp>

namespace scansion::detail::host {

inline constexpr int max_block_elements = 32768; // bounds the head bits on a worker's stack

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

// The results of a block for a sink that picks. One thread asks for the segments' last results in
// ascending order, so each is one fold, and no other result is ever formed.
template <class Problem, class Loops>
struct FoldsOnDemand {
  using T = typename Problem::value_type;

  Problem const& problem;
  Loops loops;
  T running;
  bool continues; // the next element is no head
  Index next;

  SCANSION_DETAIL_MAY_CALL_HOST
  KOKKOS_FORCEINLINE_FUNCTION T operator[](Index last) {
    if (last >= next) { // bad offsets may go back
      constexpr Index worth_a_call = 32;
      Range const range{next, last + 1};
      T const folded = range.size() < worth_a_call ? ScalarLoops{}.fold(problem, range)
                                                   : loops.fold(problem, range);
      running = continues ? problem(running, folded) : problem.form.resume(problem, folded);
      continues = false;
      next = last + 1;
    }
    return running;
  }
};

// Gives the sink its results. With `go_on`, returns the running value after the block.
template <class Problem, class T>
T scan_block(Problem const& problem, Range block, BlockHeads<Problem> const& heads,
             T const& running, [[maybe_unused]] bool go_on) {
  auto const loops = loops_for(problem);
  if constexpr (Problem::picks) {
    bool const continues = block.begin > 0 && (heads.from(block.begin) & 1U) == 0;
    FoldsOnDemand<Problem, decltype(loops)> results{problem, loops, running, continues,
                                                    block.begin};
    problem.store(block, Crew{}, results);
    return go_on ? results[block.end - 1] : running;
  } else {
    return scan_range(problem, block, heads, loops, running);
  }
}

} // namespace scansion::detail::host
