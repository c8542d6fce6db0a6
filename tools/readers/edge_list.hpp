// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <array>
#include <vector>

namespace scansion::tools {

// A graph on the host. Ids start at 0; edges may repeat or be self-loops.
struct EdgeList {
  int num_vertices = 0;
  std::vector<std::array<int, 2>> edges;
};

} // namespace scansion::tools
