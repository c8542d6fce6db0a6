// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Where the rows of an edge list keep their ids, as its header and first row tell.

#include "fields.hpp"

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
    std::size_t const gap = cell.rfind(' ');
    return !cell.empty() && cell.find_first_not_of("0123456789 ") == std::string_view::npos &&
           (gap == std::string_view::npos || gap + 4 == cell.size()); // before thousands
  };
  if (!is_number(cells.next()) || !is_number(cells.next()))
    return;
  if (cells.at_end())
    layout.two_tabbed_cells = true;
  else
    layout.separator = '\t';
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

} // namespace scansion::tools::edge_table
