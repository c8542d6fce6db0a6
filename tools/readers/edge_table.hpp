// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Edge lists, as SNAP publishes them or a spreadsheet saves them: a row for each edge.

#include "id_numbering.hpp"
#include "sizes.hpp"
#include "table_layout.hpp"

#include <optional>

namespace scansion::tools::edge_table {

inline bool has_tab(LineReader const& lines) {
  return lines.line().find('\t') != std::string_view::npos;
}

inline void require_two_id_cells(LineReader const& lines) {
  Fields cells(lines, '\t');
  cells.next_integer("first id", 0, UINT64_MAX);
  cells.next_integer("second id", 0, UINT64_MAX);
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

using IdPair = std::array<std::uint64_t, 2>;

// Most rows start with two ids and one separator, and hold no quote. They need none of the care of
// read_row.
inline std::optional<IdPair> plain_row(LineReader const& lines, Layout const& layout) {
  std::string_view const line = lines.line();
  char const* const text = line.data();
  if (layout.second_id != 1 || !lines.can_read(text, 2 * number_window))
    return std::nullopt;
  Digits const u = leading_number(text);
  Digits const v = leading_number(text + u.count + 1);
  std::size_t const end = u.count + 1 + v.count;
  if (u.count == 0 || v.count == 0 || end > line.size())
    return std::nullopt;
  char const separator = line[u.count];
  bool const tabbed = layout.separator == '\t' || layout.two_tabbed_cells;
  bool const separates =
      separator == '\t' || (!tabbed && (separator == ' ' || is_delimiter(separator)));
  if (!separates || (end < line.size() &&
                     (line[end] != separator || line.find('"', end) != std::string_view::npos)))
    return std::nullopt;
  return IdPair{u.value, v.value};
}

inline IdPair read_row(LineReader& lines, Layout const& layout) {
  bool const untabbed = layout.separator == '\t' && !has_tab(lines);
  Fields fields(lines, untabbed ? Fields::any_separator : layout.separator);
  for (int column = 0; column < layout.first_id; ++column)
    fields.next();
  std::uint64_t const u = fields.next_integer("first id", 0, UINT64_MAX);
  for (int column = layout.first_id + 1; column < layout.second_id; ++column)
    fields.next();
  std::uint64_t const v = fields.next_integer("second id", 0, UINT64_MAX);
  if (layout.two_tabbed_cells && !fields.at_end() && has_tab(lines))
    require_two_id_cells(lines);
  skip_further_cells(lines, fields);
  return {u, v};
}

// Starts on the file's first line.
inline GraphFile read(LineReader& lines, ReadOptions const& options) {
  Layout const layout = read_header(lines);
  IdNumbering numbering(lines);
  do {
    std::optional<IdPair> const plain = plain_row(lines, layout);
    auto const [u, v] = plain ? *plain : read_row(lines, layout);
    numbering.add_edge(u, v);
    if (numbering.has_more_than(options.max_vertices))
      lines.fail("the number of distinct ids is past " +
                 past_the_limit(options.max_vertices + std::uint64_t{1}, options.max_vertices));
  } while (lines.next_data_line());
  return std::move(numbering).finish();
}

} // namespace scansion::tools::edge_table
