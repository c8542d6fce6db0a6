// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Where a scan runs, and where its scratch comes from.

#include <scansion/backends/common/memory/scratch_pool.hpp>

#include <map>
#include <string_view>

namespace scansion::detail {

// The buffers of a Workspace, by the label of their purpose.
using OwnedScratch = std::map<std::string_view, ScratchBuffer>;

template <class Exec>
struct Context {
  Exec const& exec;
  OwnedScratch* owned = nullptr; // null for the pool
};

// A Workspace keeps what it outgrows, since a CUDA graph may hold the address.
template <class Purpose, class Exec>
Scratch take_scratch(Context<Exec> const& context, std::size_t bytes) {
  if (context.owned == nullptr)
    return take_scratch<Purpose>(context.exec, bytes);
  return (*context.owned)[Purpose::label].template take<Purpose>(context.exec, bytes, true);
}

} // namespace scansion::detail
