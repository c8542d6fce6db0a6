// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// What a worker of the host engine does with one block.

#include <scansion/backends/host/simd/loops.hpp>

namespace scansion::detail::host {

using tuning::max_block_elements;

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

// The fastest loops for a problem. A cache line of segmented bytes has more heads than a HeadWord,
// and the vector loops look for a fall in the stored results. `ahead` is the distance to the
// block that the worker reads next, if that is known.
template <class Problem>
auto loops_for([[maybe_unused]] Problem const& problem, [[maybe_unused]] Index ahead = 0) {
  using T = typename Problem::value_type;
  if constexpr (Problem::in_source)
    return SourceLoops{};
  else if constexpr (has_simd<T, typename Problem::op_type> &&
                     !(Problem::segmented && sizeof(T) == 1) &&
                     (!Problem::must_rise || std::is_same_v<decltype(problem.sink), Span<T>>))
    return SimdLoops<Problem>(problem, ahead);
  else
    return ScalarLoops{};
}

} // namespace scansion::detail::host
