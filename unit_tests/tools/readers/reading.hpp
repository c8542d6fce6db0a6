// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// What the tests of the readers share.

#include "graph_file.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>
#include <sstream>

namespace scansion::test {

using Edges = std::vector<std::array<int, 2>>;
using Ids = std::vector<std::uint64_t>;

inline tools::GraphFile read(std::string const& text, tools::ReadOptions const& options = {}) {
  std::istringstream input(text);
  return tools::read_graph_file(input, "f", options);
}

template <class File = tools::GraphFile>
std::string refusal_of(std::string const& text, tools::ReadOptions const& options = {},
                       File (*reader)(std::string const&, tools::ReadOptions const&) = read) {
  try {
    reader(text, options);
  } catch (std::runtime_error const& refusal) {
    return refusal.what();
  }
  return "no error";
}

// Each case is a text, and the "line: cause" of its refusal.
template <class File = tools::GraphFile>
void expect_errors(std::vector<std::array<std::string, 2>> const& cases,
                   tools::ReadOptions const& options = {},
                   File (*reader)(std::string const&, tools::ReadOptions const&) = read) {
  for (auto const& [text, message] : cases) {
    EXPECT_EQ(refusal_of(text, options, reader), "f:" + message) << text.substr(0, 200);
  }
}

// Each case is a text, and a part of its refusal.
inline void expect_refusals(std::vector<std::array<std::string, 2>> const& cases,
                            tools::ReadOptions const& options = {}) {
  for (auto const& [text, part] : cases)
    EXPECT_PRED_FORMAT2(testing::IsSubstring, part, refusal_of(text, options))
        << text.substr(0, 200);
}

// The distinct edges in the file's own ids or names, sorted, as in "1-2 1-3".
inline std::string edges_of(tools::GraphFile const& file) {
  auto const label = [&file](int v) {
    return file.names.empty() ? std::to_string(file.id_of(v)) : file.names[v];
  };
  std::set<std::pair<int, int>> edges;
  for (auto const& [u, v] : file.graph.edges)
    edges.insert(std::minmax(u, v));
  std::string list;
  for (auto const& [u, v] : edges)
    list += (list.empty() ? "" : " ") + label(u) + "-" + label(v);
  return list;
}

inline void expect_edges(std::string const& edges, std::vector<std::string> const& texts,
                         tools::ReadOptions const& options = {}) {
  for (std::string const& text : texts) {
    SCOPED_TRACE(text.substr(0, 200));
    EXPECT_NO_THROW(EXPECT_EQ(edges_of(read(text, options)), edges));
  }
}

// Each text holds the path 2 - 1, 3 - 2.
inline void expect_path(std::vector<std::string> const& texts) {
  for (std::string const& text : texts) {
    SCOPED_TRACE(text.substr(0, 200));
    auto const file = read(text);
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

inline tools::ReadOptions with_id_columns(std::string const& first, std::string const& second) {
  tools::ReadOptions options;
  options.id_columns = {first, second};
  return options;
}

inline tools::ReadOptions with_header(bool has_header,
                                      tools::Format format = tools::Format::Automatic) {
  tools::ReadOptions options = in_format(format);
  options.has_header = has_header;
  return options;
}

inline tools::ReadOptions with_names() {
  tools::ReadOptions options;
  options.ids_are_names = true;
  return options;
}

} // namespace scansion::test
