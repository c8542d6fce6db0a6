// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "edge_list.hpp"

#include <iosfwd>
#include <string>

namespace scansion::tools {

// The graph of a square Matrix Market coordinate file: an edge for each stored entry, whatever its
// value. Throws std::runtime_error with the text "name:line: cause".
EdgeList read_matrix_market(std::istream& input, std::string const& name);

EdgeList read_matrix_market(std::string const& path);

} // namespace scansion::tools
