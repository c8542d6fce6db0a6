// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Scratch memory that the caller owns.

#include <scansion/detail/support/context_of.hpp>

#include <memory>

namespace scansion {

/// An execution space instance with scratch memory of its own. Scans, reductions, compaction and
/// binning take it in place of `exec`. It can be moved, but not copied.
///
/// It grows when a call needs more, and frees nothing until it is destroyed, which must happen
/// before Kokkos::finalize. So once a call has run, the same call can be captured in a CUDA graph,
/// and replayed for as long as the workspace lives. One call or replay may use it at a time.
///
/// \code
/// // data = {1, 1, 1}
/// scansion::Workspace const workspace(exec);
/// scansion::inclusive_scan(workspace, data, data);
/// // data == {1, 2, 3}
/// \endcode
template <class Exec = Kokkos::DefaultExecutionSpace>
class Workspace {
public:
  /// The type of the instance.
  using execution_space = Exec;

  /// Holds no memory until a call needs some.
  explicit Workspace(Exec const& exec = {}) : exec_(exec) {}

  /// The instance on which its calls run.
  Exec const& space() const { return exec_; }

private:
  friend detail::Context<Exec> detail::context_of<Exec>(Workspace const& workspace);

  Exec exec_;
  std::unique_ptr<detail::OwnedScratch> scratch_ = std::make_unique<detail::OwnedScratch>();
};

} // namespace scansion
