// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A loop whose floating results are the same whether or not the program flushes subnormal numbers.

#include <scansion/backends/common/kokkos/loops.hpp>
#include <scansion/backends/common/support/strict_math.hpp>

namespace scansion::detail {

// A host thread takes indices in batches, and sets its floating-point mode once for each.
template <class Body>
struct StrictBatch {
  static constexpr Index length = tuning::uneven_chunk;

  Body body;
  Index size;

  KOKKOS_FUNCTION void operator()(Index batch) const {
    GradualUnderflow<> const exact;
    Range const indices = piece(batch, length, size);
    for (Index i = indices.begin; i < indices.end; ++i)
      body(i);
  }
};

// As for_each_uneven_index.
template <class Exec, class Body>
void for_each_index_keeping_subnormals(Label const& label, Exec const& exec, Index size,
                                       Body const& body) {
  if constexpr (runs_on_host<Exec>)
    for_each_uneven_index(label, exec, ceil_div(size, StrictBatch<Body>::length),
                          StrictBatch<Body>{body, size}, 1);
  else
    for_each_index(label, exec, size, body);
}

} // namespace scansion::detail
