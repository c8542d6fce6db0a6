// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The problem that every back end's compaction solves.

#include <scansion/backends/common/support/index.hpp>

namespace scansion::detail {

// emit(i, position) is called for each i with keep(i), and count(number kept) once. The size is at
// least 1.
template <class Keep, class Emit, class Count>
struct CompactProblem {
  Index size;
  Keep keep;
  Emit emit;
  Count count;
};

} // namespace scansion::detail
