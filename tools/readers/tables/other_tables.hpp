// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Tables that are read only when --format names them, since each could be an edge list too. All
// start before the file's first line.

#include "rows.hpp"

#include <set>

namespace scansion::tools::other_tables {

// Calls read_row(fields, numbering) on each row, past any index that pandas or R put first.
template <class ReadRow>
GraphFile read_ids(LineReader& lines, Table const& table, ReadOptions const& options,
                   ReadRow const& read_row) {
  Cells const& names = table.header.cells;
  bool const has_index =
      !names.empty() && (column_names::is_unnamed_index(names[0]) ||
                         (table.rows[0].text[0] == '"' && table.width() == names.size() + 1));
  auto const read_fields = [&](auto& numbering) {
    Fields fields(lines, without_notes(lines.line()), table.separator);
    if (has_index)
      fields.next();
    read_row(fields, numbering);
  };
  return options.ids_are_names || table.mostly_names(has_index ? 1 : 0)
             ? read_rows_of_names(lines, table, options, read_fields)
             : read_rows_of_numbers(lines, table, options, read_fields);
}

// A row is a vertex and then its neighbors, as in "0 1 2 3".
inline GraphFile read_adjacency_list(LineReader& lines, Sample sample, ReadOptions options) {
  options.has_header = options.has_header.value_or(false);
  // Most rows may be a lone vertex, which shows no separator.
  auto const longest =
      std::max_element(sample.rows.begin(), sample.rows.end(),
                       [](Row const& a, Row const& b) { return a.cells.size() < b.cells.size(); });
  if (longest != sample.rows.end() && sample.separator == Fields::blanks)
    split_rows(lines, sample, separator_of(lines, longest->text));
  Table const table = take_header(lines, std::move(sample), options);
  return read_ids(lines, table, options, [](Fields& fields, auto& numbering) {
    auto const vertex = numbering.next_id(fields, "vertex");
    numbering.add_vertex(vertex);
    while (!fields.at_end())
      numbering.add_edge(vertex, numbering.next_id(fields, "neighbor"));
  });
}

// A row is the three corners of a triangle, and stands for its three sides.
inline GraphFile read_triangles(LineReader& lines, Sample sample, ReadOptions const& options) {
  Table const table = take_header(lines, std::move(sample), options);
  return read_ids(lines, table, options, [&lines](Fields& fields, auto& numbering) {
    auto const a = numbering.next_id(fields, "first corner");
    auto const b = numbering.next_id(fields, "second corner");
    auto const c = numbering.next_id(fields, "third corner");
    if (!fields.at_end())
      lines.fail("expected the three corners of a triangle, not " + excerpt(lines.line()));
    numbering.add_edge(a, b);
    numbering.add_edge(b, c);
    numbering.add_edge(c, a);
  });
}

// A 2 x m array, with the sources in one row and the targets in the other.
inline GraphFile read_edge_index(LineReader& lines, Sample sample, ReadOptions const& options) {
  Table const table = take_header(lines, std::move(sample), options);
  std::vector<std::uint64_t> sources;
  int num_rows = 0;
  GraphFile file = read_ids(lines, table, options, [&](Fields& fields, auto& numbering) {
    if (++num_rows > 2)
      lines.fail("an edge index has only two rows; if the first is a header, give --header");
    if (num_rows == 1) {
      while (!fields.at_end())
        sources.push_back(numbering.next_id(fields, "source"));
      return;
    }
    for (std::uint64_t const source : sources)
      numbering.add_edge(source, numbering.next_id(fields, "target"));
    if (!fields.at_end())
      lines.fail("there are more targets than the " + std::to_string(sources.size()) + " sources");
  });
  if (num_rows < 2)
    lines.fail("the file ends before the row of targets");
  return file;
}

inline bool is_edge(LineReader const& lines, std::string_view cell) {
  if (is_one_of(cell, {"true", "false"}))
    return is_one_of(cell, {"true"});
  if (!is_number(cell))
    lines.fail("the entry " + excerpt(cell) + " is not a number");
  return !is_zero(cell);
}

// A square of numbers, in which each that is not zero is an edge. A header names the vertices, and
// the rows may then start with a label.
inline GraphFile read_adjacency_matrix(LineReader& lines, Sample sample, ReadOptions options) {
  if (!options.has_header && !sample.rows.empty())
    options.has_header = !all_of(sample.rows[0].cells, [](std::string const& cell) {
      return is_number(cell) || is_one_of(cell, {"true", "false"});
    });
  Table const table = take_header(lines, std::move(sample), options);
  Cells names = table.has_header_row ? table.header.cells : Cells{};
  std::size_t const width = table.rows[0].cells.size();
  bool const has_labels =
      !names.empty() &&
      (names[0].empty() || width == names.size() + 1 || header::is_word(table.rows[0][0])) &&
      !is_one_of(table.rows[0][0], {"true", "false"});
  if (has_labels && names.size() == width)
    names.erase(names.begin());
  std::size_t const size = width - (has_labels && width > 0 ? 1 : 0);
  std::set<std::string> const distinct(names.begin(), names.end());
  if (table.has_header_row &&
      (names.size() != size || distinct.size() != size || distinct.count("") > 0))
    lines.fail_at(table.header.line, "the header must have a name of its own for each of the " +
                                         std::to_string(size) + " columns");
  if (size > static_cast<std::size_t>(options.max_vertices))
    refuse_too_many_ids(lines, options.max_vertices);

  GraphFile file(static_cast<int>(size));
  file.symmetric = false;
  go_to_first_row(lines, table);
  int row = 0;
  do {
    if (row == file.graph.num_vertices)
      lines.fail("the matrix has more rows than its " + std::to_string(size) +
                 " columns; if the first is a header, give --header");
    Cells const cells = split_cells(lines, lines.line(), table.separator);
    if (cells.size() != width)
      lines.fail("the row has " + std::to_string(cells.size()) + " cells, but the first has " +
                 std::to_string(width));
    if (has_labels && cells[0] != names[row] && distinct.count(cells[0]) > 0)
      lines.fail("the row " + excerpt(cells[0]) + " stands where the header has " +
                 excerpt(names[row]));
    for (int column = 0; column < file.num_columns; ++column)
      if (is_edge(lines, cells[width - size + column]))
        file.graph.edges.push_back({row, column});
    ++row;
  } while (lines.next_data_line());
  if (row < file.graph.num_vertices)
    lines.fail(too_few(row, size, "rows"));
  file.names = std::move(names);
  return file;
}

} // namespace scansion::tools::other_tables
