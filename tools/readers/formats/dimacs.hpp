// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// DIMACS .col files: a line "p edge VERTICES EDGES", then a line "e U V" for each edge.

#include "graph_file.hpp"
#include "sizes.hpp"

namespace scansion::tools::dimacs {

inline bool at_comment(LineReader const& lines) {
  return lowercase(lines.first()) == 'c' || is_comment_mark(lines.first());
}

// A line "n" gives the weight of a vertex. Lines "d", "v" and "x" describe the geometry and the
// parameters from which the graph was made.
inline bool is_descriptor(std::string_view kind) {
  return is_one_of(kind, {"n", "d", "v", "x"});
}

// Whether this is a problem line or an edge, and not a row "p,q" of an edge list.
inline bool at_statement(LineReader const& lines) {
  Fields fields(lines);
  std::string_view const kind = fields.next();
  std::string_view const second = fields.next();
  if (is_one_of(kind, {"p"}))
    return is_one_of(second, {"edge", "edges", "col"}) ||
           (is_number(fields.next()) && is_number(fields.next()));
  return is_one_of(kind, {"e"}) && is_number(second);
}

// An edge and its mirror image count as one.
inline std::size_t count_distinct(std::vector<std::array<int, 2>> edges) {
  for (auto& [u, v] : edges)
    if (u > v)
      std::swap(u, v);
  std::sort(edges.begin(), edges.end());
  return std::unique(edges.begin(), edges.end()) - edges.begin();
}

// Published files count their lines, or their distinct edges while they list each both ways, or
// both ways of edges that they list once.
inline void check_count(LineReader const& lines, std::vector<std::array<int, 2>> const& edges,
                        std::uint64_t declared) {
  if (edges.size() > declared && count_distinct(edges) != declared)
    lines.fail("the file lists " + std::to_string(edges.size()) + " edges, " +
               std::to_string(count_distinct(edges)) + " of them distinct, but declares " +
               std::to_string(declared));
  if (edges.size() < declared &&
      (2 * edges.size() != declared || count_distinct(edges) != edges.size()))
    lines.fail(too_few(edges.size(), declared, "edges"));
}

// Starts on the file's first line.
inline GraphFile read(LineReader& lines, ReadOptions const& options) {
  while (at_comment(lines) || is_descriptor(Fields(lines).next()))
    if (!lines.next_line())
      lines.fail("the file ends before its problem line");
  Fields problem(lines);
  if (!is_one_of(problem.next(), {"p"}))
    lines.fail("expected the problem line 'p edge VERTICES EDGES', not " + excerpt(lines.line()));
  if (auto const kind = problem.next(); !is_one_of(kind, {"edge", "edges", "col"}))
    lines.fail("the problem is " + excerpt(kind) + "; expected edge or col");
  int const size = next_dimension(lines, problem, "number of vertices", options.max_vertices);
  std::uint64_t const declared = problem.next_integer("number of edges", 0, UINT64_MAX);

  GraphFile file(size);
  auto& edges = file.graph.edges;
  while (lines.next_line()) {
    Fields fields(lines);
    if (std::string_view const kind = fields.next(); !is_one_of(kind, {"e"})) {
      if (at_comment(lines) || is_descriptor(kind))
        continue;
      lines.fail("expected an edge 'e U V', not " + excerpt(lines.line()));
    }
    int const u = next_index(fields, "first vertex", size);
    edges.push_back({u, next_index(fields, "second vertex", size)});
  }
  check_count(lines, edges, declared);
  return file;
}

} // namespace scansion::tools::dimacs
