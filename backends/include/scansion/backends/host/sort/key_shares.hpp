// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <scansion/backends/common/sort/bin_problem.hpp>
#include <scansion/backends/host/workers.hpp>

namespace scansion::detail::host {

// The keys of a binning, cut into equal ranges. A thread keeps its range through all phases.
template <class Exec>
struct KeyShares {
  Exec const& exec;
  Index size;
  Index threads;

  // Calls body(thread, its keys).
  template <class Body>
  void run(Label const& label, Body const& body) const {
    run_shares(label, exec, threads, [&](Index thread) {
      body(thread, Range{size * thread / threads, size * (thread + 1) / threads});
    });
  }
};

} // namespace scansion::detail::host
