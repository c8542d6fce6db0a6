// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// From the first argument of a call, an instance or a Workspace, to its Context.

#include <scansion/backends/common/memory/context.hpp>
#include <scansion/detail/support/public_types.hpp>

namespace scansion::detail {

template <class Exec>
Context<Exec> context_of(Workspace<Exec> const& workspace) {
  return {workspace.exec_, workspace.scratch_.get()};
}

template <class Exec>
Context<Exec> context_of(Exec const& exec) {
  static_assert(Kokkos::is_execution_space<Exec>::value,
                "The first argument of a scan is an execution space instance or a Workspace.");
  return {exec};
}

} // namespace scansion::detail
