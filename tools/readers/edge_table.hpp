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
  bool two_tabbed_cells = false; // as in SNAP, where more tabs or spaces are only padding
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

// If tabs alone part the ids of this row, they do so in the whole file. Otherwise an empty cell
// would turn a weight into an id, and "1 234" in one cell would be two ids.
inline void note_tabs(LineReader const& lines, Layout& layout) {
  Fields cells(lines, '\t');
  auto const is_number = [](std::string_view cell) {
    return !cell.empty() && cell.find_first_not_of("0123456789 ") == std::string_view::npos;
  };
  if (!is_number(cells.next()) || !is_number(cells.next()))
    return;
  if (cells.at_end())
    layout.two_tabbed_cells = true;
  else
    layout.separator = '\t';
}

inline bool has_tab(LineReader const& lines) {
  return lines.line().find('\t') != std::string_view::npos;
}

inline void require_two_id_cells(LineReader const& lines) {
  Fields cells(lines, '\t');
  cells.next_integer("first id", 0, UINT64_MAX);
  cells.next_integer("second id", 0, UINT64_MAX);
}

// Moves from the file's first line to its first edge.
inline Layout read_header(LineReader& lines) {
  auto const advance = [&lines] {
    if (!lines.next_data_line())
      lines.fail("the file holds no edges");
  };
  if (lines.at_comment())
    advance();
  if (is_one_of(lines.line().substr(0, 4), {"sep="})) // a hint to Excel
    advance();
  std::optional<Layout> const named = layout_by_name(lines);
  if (named || at_header(lines))
    advance();
  Layout layout = named.value_or(Layout{});
  if (layout.separator == Fields::any_separator)
    note_tabs(lines, layout);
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
    bool const untabbed = layout.separator == '\t' && !has_tab(lines);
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
    if (layout.two_tabbed_cells && !fields.at_end() && has_tab(lines))
      require_two_id_cells(lines);
    skip_further_cells(lines, fields);
  } while (lines.next_data_line());
  return std::move(numbering).finish();
}

} // namespace scansion::tools::edge_table
