// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "graph_file.hpp"

namespace scansion::tools {

// The graph of a square Matrix Market coordinate file.
inline EdgeList read_matrix_market(std::string const& path) {
  ReadOptions options;
  options.format = Format::MatrixMarket;
  return read_graph_file(path, options).graph;
}

} // namespace scansion::tools
