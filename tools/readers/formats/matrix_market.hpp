// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Matrix Market coordinate files. Every stored entry counts, whatever its value.

#include "graph_file.hpp"
#include "sizes.hpp"

namespace scansion::tools::matrix_market {

inline bool at_banner(LineReader const& lines) {
  if (lines.first() != '%')
    return false;
  std::string_view const line = lines.line();
  std::string_view const mark = "matrixmarket";
  std::size_t const start = line.find_first_not_of("%\" \t");
  if (start == std::string_view::npos || !is_one_of(line.substr(start, mark.size()), {mark}))
    return false;
  if (line[start - 1] == '%' || starts_with(line, "%%"))
    return true;
  // "% MatrixMarket" may start a comment that speaks of the format, so the keywords must follow.
  Fields words(lines, line.substr(start), Fields::any_separator);
  words.next();
  return is_one_of(words.next(), {"matrix"}) && is_one_of(words.next(), {"coordinate", "array"});
}

inline std::string_view next_keyword(LineReader const& lines, Fields& fields, char const* what,
                                     std::initializer_list<std::string_view> known) {
  std::string_view const keyword = fields.next();
  for (std::string_view const choice : known)
    if (is_one_of(keyword, {choice}))
      return choice;
  std::string cause = std::string("the ") + what + " is " +
                      (keyword.empty() ? "missing" : excerpt(keyword)) + "; expected";
  for (std::string_view const choice : known)
    cause.append(choice == *known.begin() ? " " : " or ").append(choice);
  lines.fail(cause);
}

struct Banner {
  int num_values; // after the two indices of an entry
  bool symmetric;
};

inline Banner read_banner(LineReader& lines) {
  while (!at_banner(lines))
    if (!is_comment_mark(lines.first()) || !lines.next_line())
      lines.fail("not a Matrix Market file: it must start with %%MatrixMarket");
  Fields fields(lines);
  if (is_one_of(fields.next(), {"%", "%%"}))
    fields.next();
  next_keyword(lines, fields, "object", {"matrix"});
  next_keyword(lines, fields, "format", {"coordinate"});
  auto const field =
      next_keyword(lines, fields, "field", {"real", "double", "integer", "complex", "pattern"});
  auto const symmetry = next_keyword(lines, fields, "symmetry",
                                     {"general", "symmetric", "skew-symmetric", "hermitian"});
  return {field == "pattern" ? 0 : field == "complex" ? 2 : 1, symmetry != "general"};
}

// Starts on the file's first line.
inline GraphFile read(LineReader& lines, ReadOptions const& options) {
  Banner const banner = read_banner(lines);
  if (!lines.next_data_line())
    lines.fail("the file ends before its size line");
  Fields sizes(lines);
  int const rows = next_dimension(lines, sizes, "number of rows", options.max_vertices);
  int const columns = next_dimension(lines, sizes, "number of columns", options.max_vertices);
  std::uint64_t const declared = sizes.next_integer("number of entries", 0, UINT64_MAX);
  if (rows != columns && (banner.symmetric || !options.allow_rectangular))
    lines.fail("the matrix is " + std::to_string(rows) + " x " + std::to_string(columns) +
               (banner.symmetric ? ", but its symmetry needs a square one"
                                 : ", but a graph needs a square one; give --columns or --rows"));

  GraphFile file(rows);
  file.num_columns = columns;
  file.symmetric = banner.symmetric;
  auto& entries = file.graph.edges;
  while (lines.next_data_line()) {
    if (entries.size() == declared)
      lines.fail(too_many(declared, "entries"));
    Fields fields(lines);
    int const row = next_index(fields, "row index", rows);
    int const column = next_index(fields, "column index", columns);
    // A file cut inside its last index would otherwise pass, with another edge.
    if (banner.num_values == 2)
      fields.next();
    if (banner.num_values > 0 && (fields.at_end() || is_comment_mark(fields.rest()[0])))
      lines.fail("the entry's value is missing");
    entries.push_back({row, column});
  }
  if (entries.size() < declared)
    lines.fail(too_few(entries.size(), declared, "entries"));
  return file;
}

} // namespace scansion::tools::matrix_market
