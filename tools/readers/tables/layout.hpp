// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Where the rows of an edge list keep their ids, as the user, the header and the first rows tell.

#include "header.hpp"

#include <set>

namespace scansion::tools::edge_table {

struct Layout {
  int first_id = 0; // the columns that hold ids, from 0 and in ascending order
  int second_id = 1;
  bool is_stated = false; // by the user or the header, so that the rows' shape raises no doubt
  bool is_likely = false; // from names such as "u" and "v", though a third may be a vertex too
  bool has_names = false;
  bool numbers_first = false; // whether a column of numbers, which are no ids, starts the rows
  char separator = Fields::any_separator;
  bool two_tabbed_cells = false; // as in SNAP, where more tabs or spaces are only padding
};

// For example, "1 'id', 2 'a', 3 'b'". Without a header, the first row stands in for it.
inline std::string list_columns(Table const& table) {
  constexpr std::size_t most_listed = 12;
  Cells const& cells = (table.header.cells.empty() ? table.rows[0] : table.header).cells;
  std::string list;
  for (std::size_t column = 0; column < std::min(cells.size(), most_listed); ++column)
    list += (column > 0 ? ", " : "") + std::to_string(column + 1) + " " + excerpt(cells[column]);
  return list + (cells.size() > most_listed ? " and more" : "");
}

[[noreturn]] inline void ask_for_columns(LineReader const& lines, Table const& table,
                                         std::string const& doubt) {
  lines.fail_at((table.header.cells.empty() ? table.rows[0] : table.header).line,
                doubt + "; the columns are " + list_columns(table) +
                    "; pick the two that hold the ids with --id-columns A,B");
}

inline bool column_repeats(Table const& table, std::size_t column) {
  std::set<std::string_view> seen;
  return !all_of(table.rows, [&](Row const& row) { return seen.insert(row[column]).second; });
}

// R's write.table starts each row with its name, in quotes, and gives that column no header. But a
// header may also leave out a last column of weights.
inline void align_header(LineReader const& lines, Table& table, bool user_picks_numbers) {
  Cells& names = table.header.cells;
  if (!table.has_header_row || names.size() < 2 || table.width() != names.size() + 1 ||
      column_repeats(table, 0))
    return;
  bool const quoted_row_names = all_of(table.rows, [](Row const& row) {
    bool const quotes_numbers =
        is_number(row[1]) && std::count(row.text.begin(), row.text.end(), '"') ==
                                 2 * static_cast<std::ptrdiff_t>(row.cells.size());
    return row.text[0] == '"' && is_number(row[0]) && !quotes_numbers;
  });
  bool const always_longer =
      all_of(table.rows, [&](Row const& row) { return row.cells.size() > names.size(); });
  bool const starts_with_edge =
      table.are_alike(0, 1) && (!always_longer || (names.size() == 2 && !table.are_alike(1, 2)));
  if (quoted_row_names) {
    names.insert(names.begin(), "");
  } else if (!starts_with_edge) {
    names.clear(); // they may belong to either set of columns
    if (!user_picks_numbers)
      ask_for_columns(
          lines, table,
          "the rows have one cell more than the header, so they may start with row names");
  }
}

inline Layout picked_by_user(LineReader const& lines, Table const& table,
                             std::array<std::string, 2> const& wanted) {
  auto const find = [&](std::string const& column) {
    if (auto const number = integer_in(column);
        number && *number >= 1 && *number <= std::max(table.width(), table.header.cells.size()))
      return static_cast<int>(*number) - 1;
    Cells const& names = table.header.cells;
    auto const is_wanted = [&](std::string const& name) {
      return is_one_of(name, {lowercased(column)});
    };
    if (integer_in(column) || std::count_if(names.begin(), names.end(), is_wanted) != 1)
      ask_for_columns(lines, table, "no single column is " + excerpt(column));
    return static_cast<int>(std::find_if(names.begin(), names.end(), is_wanted) - names.begin());
  };
  int const first = find(wanted[0]);
  int const second = find(wanted[1]);
  if (first == second)
    ask_for_columns(lines, table, "both ids are given as column " + std::to_string(first + 1));
  return {std::min(first, second), std::max(first, second), true};
}

// Refuses to pass over columns before `end` that may hold vertices themselves.
inline void check_skipped_columns(LineReader const& lines, Table const& table, int end) {
  Cells const& names = table.header.cells;
  if (std::any_of(names.begin(), names.begin() + end, column_names::may_name_vertices))
    ask_for_columns(lines, table, "the ids may be in the first columns or in later ones");
}

inline Layout picked_by_header(LineReader const& lines, Table const& table) {
  using namespace column_names;
  Cells const& names = table.header.cells;
  if (auto const pair = source_and_target(names)) {
    if (!table.has_header_row) // a comment is weaker evidence than a header
      check_skipped_columns(lines, table, (*pair)[0]);
    return {(*pair)[0], (*pair)[1], true};
  }
  int const count = static_cast<int>(names.size());
  int first = static_cast<int>(std::find_if_not(names.begin(), names.end(), is_unnamed_index) -
                               names.begin());
  // More words than cells make a title.
  if (first + 2 > count || (table.separator == Fields::blanks && names.size() > table.width()))
    return {};

  int second = first + 1;
  std::optional<ColumnPair> likely = likely_ends(names);
  if (likely && table.mostly_numbers((*likely)[0]) && !table.mostly_integers((*likely)[0]))
    likely.reset(); // "u" and "v" may be coordinates
  if (likely) {
    if ((*likely)[0] > second || !table.has_header_row)
      check_skipped_columns(lines, table, (*likely)[0]);
    first = (*likely)[0];
    second = (*likely)[1];
  }
  bool rest_may_be_ids = false;
  for (int column = second + 1; column < count; ++column)
    rest_may_be_ids |= !is_attribute(names[column]) && table.are_alike(column, column - 1);
  if (is_attribute(names[first]) || is_attribute(names[second]) ||
      (!likely && may_number_rows(names[first]) && rest_may_be_ids))
    ask_for_columns(lines, table,
                    "the header suggests that the first two columns are not both ids");
  bool const ends_in_attributes =
      second + 1 < count && std::all_of(names.begin() + second + 1, names.end(), is_attribute);
  return {first, second, second > first + 1 || ends_in_attributes, likely.has_value()};
}

// If tabs alone separate the ids of this row, they do so in the whole file. Otherwise an empty cell
// would turn a weight into an id, and "1 234" in one cell would be two ids.
inline void note_tabs(LineReader const& lines, Row const& row, Layout& layout) {
  Fields cells(lines, row.text, '\t');
  auto const is_integer = [](std::string_view cell) {
    std::size_t const gap = cell.rfind(' ');
    return !cell.empty() && cell.find_first_not_of("0123456789 ") == std::string_view::npos &&
           (gap == std::string_view::npos || gap + 4 == cell.size()); // as in "1 234"
  };
  if (!is_integer(cells.next()) || !is_integer(cells.next()))
    return;
  if (cells.at_end())
    layout.two_tabbed_cells = true;
  else
    layout.separator = '\t';
}

inline bool picks_columns_by_name(ReadOptions const& options) {
  return options.id_columns && !all_of(*options.id_columns, integer_in);
}

// Whether the row holds the names by which the user picks columns, and so is the header.
inline bool names_id_columns(Row const& row, ReadOptions const& options) {
  return options.id_columns && picks_columns_by_name(options) &&
         all_of(*options.id_columns, [&](std::string const& wanted) {
           return integer_in(wanted) || any_of(row.cells, [&](std::string const& cell) {
                    return lowercased(cell) == lowercased(wanted);
                  });
         });
}

// May add a name to the table's header, for a column of row names.
inline Layout find_layout(LineReader const& lines, Table& table, ReadOptions const& options) {
  align_header(lines, table, options.id_columns && !picks_columns_by_name(options));
  Layout layout = options.id_columns ? picked_by_user(lines, table, *options.id_columns)
                                     : picked_by_header(lines, table);
  layout.has_names = options.ids_are_names || table.mostly_names(layout.first_id) ||
                     table.mostly_names(layout.second_id);
  layout.numbers_first = layout.first_id > 0 && table.mostly_numbers(0);
  if (layout.has_names || layout.second_id != 1)
    layout.separator = table.separator;
  else
    note_tabs(lines, table.rows[0], layout);
  return layout;
}

} // namespace scansion::tools::edge_table
