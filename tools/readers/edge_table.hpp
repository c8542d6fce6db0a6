// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Edge lists, as SNAP publishes them or a spreadsheet saves them: a row for each edge.

#include "id_numbering.hpp"
#include "sizes.hpp"

#include <optional>

namespace scansion::tools::edge_table {

struct Layout {
  int first_id = 0; // the columns that hold ids, in ascending order
  int second_id = 1;
  char separator = Fields::any_separator;
};

// A header may name the columns of the ids, as one does that puts a row number or a label first.
inline std::optional<Layout> layout_by_name(LineReader const& lines) {
  for (char const separator : {',', ';', '\t', Fields::blanks}) {
    int source = -1;
    int target = -1;
    Fields fields(lines, separator);
    for (int column = 0; !fields.at_end(); ++column) {
      std::string_view const name = fields.next();
      if (source < 0 && is_one_of(name, {"source", "src", "from", "fromnodeid"}))
        source = column;
      if (target < 0 && is_one_of(name, {"target", "dst", "destination", "to", "tonodeid"}))
        target = column;
    }
    if (source >= 0 && target >= 0)
      return source + target == 1
                 ? Layout{}
                 : Layout{std::min(source, target), std::max(source, target), separator};
  }
  return std::nullopt;
}

// A damaged first edge, such as "x 2" or "-1 2", must not pass for a header.
inline bool at_header(LineReader const& lines) {
  auto const is_name = [](std::string_view field) {
    std::size_t const start = field.find_first_not_of("+-.");
    return start != std::string_view::npos && !is_digit(field[start]);
  };
  Fields fields(lines);
  return is_name(fields.next()) && is_name(fields.next());
}

// With a third column, taking two tabs for one would turn a weight into the id that is missing.
inline bool at_row_of_tabbed_cells(LineReader const& lines) {
  Fields fields(lines, '\t');
  auto const is_id = [](std::string_view field) {
    return !field.empty() && std::all_of(field.begin(), field.end(), is_digit);
  };
  return is_id(fields.next()) && is_id(fields.next()) && !fields.at_end();
}

// Moves from the file's first line to its first edge.
inline Layout read_header(LineReader& lines) {
  auto const advance = [&lines] {
    if (!lines.next_data_line())
      lines.fail("the file holds no edges");
  };
  if (is_comment_mark(lines.first()))
    advance();
  if (is_one_of(lines.line().substr(0, 4), {"sep="})) // a hint to Excel
    advance();
  std::optional<Layout> const named = layout_by_name(lines);
  if (named || at_header(lines))
    advance();
  Layout layout = named.value_or(Layout{});
  if (layout.separator == Fields::any_separator && at_row_of_tabbed_cells(lines))
    layout.separator = '\t';
  return layout;
}

// A quoted cell may hold line breaks, and what follows them is no edge.
inline void skip_further_cells(LineReader& lines, Fields const& fields) {
  std::string_view text = fields.rest();
  char const separator = fields.separator();
  if (separator == Fields::blanks || text.find('"') == std::string_view::npos)
    return;
  std::int64_t const first_line = lines.number();
  bool quoted = false;
  bool may_open = true; // a quote in the middle of a cell, as in 5" pipe, opens nothing
  while (true) {
    for (char const c : text)
      if (c == '"' && (quoted || may_open))
        quoted = !quoted;
      else if (!quoted && c != ' ')
        may_open = c == separator;
    if (!quoted)
      return;
    if (!lines.next_raw_line())
      lines.fail_at(first_line, "a quote is never closed");
    text = lines.line();
  }
}

// Starts on the file's first line.
inline GraphFile read(LineReader& lines, ReadOptions const& options) {
  Layout const layout = read_header(lines);
  IdNumbering numbering(lines);
  do {
    bool const untabbed =
        layout.separator == '\t' && lines.line().find('\t') == std::string_view::npos;
    Fields fields(lines, untabbed ? Fields::any_separator : layout.separator);
    for (int column = 0; column < layout.first_id; ++column)
      fields.next();
    std::uint64_t const u = fields.next_integer("first id", 0, UINT64_MAX);
    for (int column = layout.first_id + 1; column < layout.second_id; ++column)
      fields.next();
    numbering.add_edge(u, fields.next_integer("second id", 0, UINT64_MAX));
    if (numbering.has_more_than(options.max_vertices))
      lines.fail("the number of distinct ids is past " +
                 past_the_limit(options.max_vertices + std::uint64_t{1}, options.max_vertices));
    skip_further_cells(lines, fields);
  } while (lines.next_data_line());
  return std::move(numbering).finish();
}

} // namespace scansion::tools::edge_table
