// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// DIMACS .col files: a line "p edge VERTICES EDGES", then a line "e U V" for each edge.

#include "../graph_file.hpp"
#include "sizes.hpp"

namespace scansion::tools::dimacs {

inline bool at_comment(LineReader const& lines) {
  return lowercase(lines.first()) == 'c' || is_comment_mark(lines.first());
}

// Whether this is a problem line or an edge, and not the header "p,q" of an edge list.
inline bool at_statement(LineReader const& lines) {
  Fields fields(lines);
  std::string_view const kind = fields.next();
  std::string_view const second = fields.next();
  auto const is_number = [](std::string_view field) {
    return !field.empty() && is_digit(field[0]);
  };
  if (is_one_of(kind, {"p"}))
    return is_one_of(second, {"edge", "edges", "col"}) || is_number(fields.next());
  return is_one_of(kind, {"e"}) && is_number(second);
}

// Starts on the file's first line.
inline GraphFile read(LineReader& lines, ReadOptions const& options) {
  while (at_comment(lines))
    if (!lines.next_line())
      lines.fail("the file ends before its problem line");
  Fields problem(lines);
  if (!is_one_of(problem.next(), {"p"}))
    lines.fail("expected the problem line 'p edge VERTICES EDGES', not " + excerpt(lines.line()));
  if (auto const kind = problem.next(); !is_one_of(kind, {"edge", "edges", "col"}))
    lines.fail("the problem is " + excerpt(kind) + "; expected edge or col");
  int const size = next_dimension(lines, problem, "number of vertices", options.max_vertices);
  std::uint64_t const declared = problem.next_integer("number of edges", 0, UINT64_MAX);

  GraphFile file{{size, {}}, size, true, {}};
  auto& edges = file.graph.edges;
  while (lines.next_line()) {
    if (at_comment(lines))
      continue;
    Fields fields(lines);
    std::string_view const kind = fields.next();
    if (kind == "n" || kind == "N") // the weight of a vertex
      continue;
    if (kind != "e" && kind != "E")
      lines.fail("expected an edge 'e U V', not " + excerpt(lines.line()));
    if (edges.size() == declared)
      lines.fail(too_many(declared, "edges"));
    int const u = next_index(fields, "first vertex", size);
    make_room(edges, lines);
    edges.push_back({u, next_index(fields, "second vertex", size)});
  }
  // A whole file that counts both directions looks just like half of one, so the user must say.
  if (edges.size() < declared)
    lines.fail(too_few(edges.size(), declared, "edges") +
               (2 * edges.size() == declared
                    ? "; if its problem line counts each edge twice, halve that count"
                    : ""));
  return file;
}

} // namespace scansion::tools::dimacs
