// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// What the tests of the readers share.

#include "graph_file.hpp"

#include <gtest/gtest.h>

#include <sstream>

namespace scansion::test {

using Edges = std::vector<std::array<int, 2>>;
using Ids = std::vector<std::uint64_t>;

inline tools::GraphFile read(std::string const& text, tools::ReadOptions const& options = {}) {
  std::istringstream input(text);
  return tools::read_graph_file(input, "f", options);
}

// Each case is a text, and the "line: cause" of its refusal.
template <class File = tools::GraphFile>
void expect_errors(std::vector<std::array<std::string, 2>> const& cases,
                   tools::ReadOptions const& options = {},
                   File (*reader)(std::string const&, tools::ReadOptions const&) = read) {
  for (auto const& [text, message] : cases) {
    std::string error = "no error";
    try {
      reader(text, options);
    } catch (std::runtime_error const& refusal) {
      error = refusal.what();
    }
    EXPECT_EQ(error, "f:" + message) << text.substr(0, 200);
  }
}

// Each text holds the path 2 - 1, 3 - 2. It is read again with comments after it, since numbers
// near the end of a file take another route.
inline void expect_path(std::vector<std::string> const& texts) {
  for (std::string const& text : texts)
    for (std::string const& whole : {text, text + "\n" + std::string(64, '#')}) {
      SCOPED_TRACE(whole.substr(0, 200));
      auto const file = read(whole);
      EXPECT_EQ(file.graph.num_vertices, 3);
      EXPECT_EQ(file.graph.edges, (Edges{{1, 0}, {2, 1}}));
      EXPECT_EQ(file.id_of(2), 3U);
    }
}

inline tools::ReadOptions in_format(tools::Format format) {
  tools::ReadOptions options;
  options.format = format;
  return options;
}

} // namespace scansion::test
