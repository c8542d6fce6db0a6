// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <scansion/backends/common/memory/context.hpp>

#include <memory>

namespace scansion {

template <class Exec>
class Workspace;

namespace detail {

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

} // namespace detail

/// An execution space instance with scratch memory of its own. Scans take it in place of `exec`.
///
/// It grows when a call needs more, and frees nothing until it is destroyed, which must happen
/// before Kokkos::finalize. So once a call has run, the same call can be captured in a CUDA graph,
/// and replayed for as long as the workspace lives. One call or replay may use it at a time.
template <class Exec = Kokkos::DefaultExecutionSpace>
class Workspace {
public:
  using execution_space = Exec;

  explicit Workspace(Exec const& exec = {}) : exec_(exec) {}

  Exec const& space() const { return exec_; }

private:
  friend detail::Context<Exec> detail::context_of<Exec>(Workspace const& workspace);

  Exec exec_;
  std::unique_ptr<detail::OwnedScratch> scratch_ = std::make_unique<detail::OwnedScratch>();
};

} // namespace scansion
