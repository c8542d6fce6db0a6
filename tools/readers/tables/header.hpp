// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Finds the header of a table, and separates it from the rows of data.

#include "column_names.hpp"
#include "graph_file.hpp"
#include "name_numbering.hpp"

namespace scansion::tools {

// A sample whose rows are all data.
struct Table : Sample {
  Row header;                  // without cells if there is none
  bool has_header_row = false; // a header may also stand in a comment

  bool mostly_numbers(std::size_t column) const {
    return most_of(rows, [&](Row const& row) { return is_number(row[column]); });
  }

  bool mostly_names(std::size_t column) const {
    return most_of(rows,
                   [&](Row const& row) { return !row[column].empty() && !is_number(row[column]); });
  }

  bool mostly_integers(std::size_t column) const {
    return most_of(rows, [&](Row const& row) { return integer_in(row[column]).has_value(); });
  }

  // Whether two columns hold the same kind of value: integers, other numbers or names.
  bool are_alike(std::size_t a, std::size_t b) const {
    return mostly_integers(a) == mostly_integers(b) && mostly_numbers(a) == mostly_numbers(b);
  }

  // The most cells in a row.
  std::size_t width() const {
    std::size_t most = 0;
    for (Row const& row : rows)
      most = std::max(most, row.cells.size());
    return most;
  }
};

namespace header {

// A damaged number, such as "2x" or "-1", is no word.
inline bool is_word(std::string_view cell) {
  std::size_t const start = cell.find_first_not_of("+-.");
  return start != std::string_view::npos && !is_digit(cell[start]);
}

// Looks among the first rows for one that names a source and a target, and returns its place. Its
// separator is that of the table, even if the rows start with a label that has spaces.
inline std::optional<std::size_t> find_source_and_target(LineReader const& lines, Table& table) {
  constexpr std::size_t most_titles = 10;
  for (std::size_t k = 0; k < std::min(table.rows.size(), most_titles + 1); ++k) {
    for (char const separator : {',', ';', '\t', Fields::blanks}) {
      Cells names = split_cells(lines, table.rows[k].text, separator);
      // A title may speak of "edges from 1990 to 2000", but blanks do not split the rows below it.
      bool const splits_rows = k + 1 == table.rows.size() ||
                               split_cells(lines, table.rows[k + 1].text, separator).size() > 1;
      if (!column_names::source_and_target(names) || (!splits_rows && names.size() > 3))
        continue;
      if (splits_rows && separator != table.separator)
        split_rows(lines, table, separator);
      table.rows[k].cells = std::move(names);
      return k;
    }
    if (is_number(table.rows[k][0]))
      break;
  }
  return std::nullopt;
}

// pandas leaves the corner above its index empty, and writes ",a,b" or ",0,1". A row ",2,5" is an
// edge that lacks its first id.
inline bool is_header_with_index(Row const& row) {
  for (std::size_t column = 1; column < row.cells.size(); ++column)
    if (!is_word(row[column]) && integer_in(row[column]) != column - 1)
      return false;
  return row.cells.size() > 2;
}

// Whether `first` is a header over the table's rows, though it names no source and target.
inline bool is_other_header(Row const& first, Table const& table) {
  if (table.rows.empty())
    return column_names::likely_ends(first.cells).has_value();
  if (first[0].empty())
    return !table.rows[0][0].empty() && is_header_with_index(first);
  if (!is_word(first[0]) || !is_word(first[1]))
    return false;
  if (!table.mostly_names(0) || !table.mostly_names(1))
    return true;

  // The vertices have names. A row whose ids come again is an edge.
  auto const any_id = [&table](auto const& holds) {
    return any_of(table.rows, [&](Row const& row) { return holds(row[0]) || holds(row[1]); });
  };
  if (any_id([&](std::string_view id) { return id == first[0] || id == first[1]; }))
    return false;
  for (std::size_t column = 2; column < first.cells.size(); ++column)
    if (is_word(first[column]) && !marks_missing_value(first[column]) &&
        table.mostly_numbers(column))
      return true;
  // "node1,node2" is a header above "ant,bee", but an edge above "node3,node4".
  std::string_view const stem = first[0].substr(0, std::max<std::size_t>(first[0].size(), 2) - 1);
  return first[0].size() > 1 && column_names::likely_ends(first.cells) &&
         !any_id([stem](std::string_view id) { return starts_with(id, stem); });
}

// "Links from A to B" is a sentence, whatever the number of columns.
inline bool is_sentence(Row const& row) {
  for (std::size_t k = 0; k + 3 < row.cells.size(); ++k)
    if (is_one_of(row[k], {"from"}) && is_one_of(row[k + 2], {"to"}))
      return true;
  return false;
}

// SNAP and NumPy put the header in a comment, as in "# id source target". One that names only the
// source and the target may leave out further columns.
inline Row in_comments(LineReader const& lines, Table const& table) {
  Row found;
  for (Row row : table.comments) {
    std::size_t const start = row.text.find_first_not_of("#%\" \t", row.text.find(':') + 1);
    row.text.erase(0, start);
    row.cells = split_cells(lines, row.text, separator_of(lines, row.text));
    bool const fits = row.cells.size() == table.rows[0].cells.size() ||
                      (row.cells.size() == 2 && column_names::source_and_target(row.cells));
    if (fits && all_of(row.cells, is_word) && !is_sentence(row) &&
        (column_names::source_and_target(row.cells) || column_names::likely_ends(row.cells) ||
         is_one_of(column_names::key_of(row[0]), {"id", "index", "edgeid"})))
      found = std::move(row);
  }
  return found;
}

// Text above the header is a title only if it cannot be an edge.
inline void check_titles(LineReader const& lines, Table const& table,
                         std::vector<Row> const& titles) {
  if (table.mostly_names(0) && table.mostly_names(1))
    for (Row const& title : titles)
      if (split_cells(lines, title.text, table.separator).size() > 1)
        lines.fail_at(title.line,
                      "this row may be a title or an edge, since line " +
                          std::to_string(table.header.line) +
                          " looks like a header; start a title with '# ', or give --no-header");
}

} // namespace header

inline Table take_header(LineReader const& lines, Sample sample, ReadOptions const& options) {
  Table table{std::move(sample), {}, false};
  auto& rows = table.rows;
  if (!rows.empty() && options.has_header != false) {
    std::optional<std::size_t> const named = header::find_source_and_target(lines, table);
    auto const place = rows.begin() + named.value_or(0);
    std::vector<Row> const titles(rows.begin(), place);
    Row first = std::move(*place);
    rows.erase(rows.begin(), place + 1);
    table.has_header_row =
        named || options.has_header == true || header::is_other_header(first, table);
    if (table.has_header_row)
      table.header = std::move(first);
    else
      rows.insert(rows.begin(), std::move(first));
    header::check_titles(lines, table, titles);
  }
  if (rows.empty())
    lines.fail_at(table.has_header_row || table.comments.empty() ? table.header.line
                                                                 : table.comments.back().line,
                  "the file holds no edges");
  if (!table.has_header_row)
    table.header = header::in_comments(lines, table);
  return table;
}

// Moves from the start of the file to the table's first row of data.
inline void go_to_first_row(LineReader& lines, Table const& table) {
  while (lines.number() < table.rows[0].line && lines.next_line()) {
  }
}

} // namespace scansion::tools
