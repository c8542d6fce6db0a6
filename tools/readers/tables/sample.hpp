// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The first rows of a table, split into cells. What kind of table a file holds is decided from
// them, since a pipe cannot be read twice.

#include "text/fields.hpp"

#include <map>
#include <vector>

namespace scansion::tools {

using Cells = std::vector<std::string>;

struct Row {
  std::int64_t line = 0;
  std::int64_t blank_lines_before = 0; // since the previous row
  std::string text;
  Cells cells;

  // A cell past the end of the row is empty.
  std::string_view operator[](std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
  }
};

struct Sample {
  std::vector<Row> comments; // those above the first row
  std::vector<Row> rows;
  char separator = Fields::blanks; // the one that most rows use
  bool is_whole_file = false;
  std::int64_t blank_lines_after = 0; // below the last row
};

template <class Items, class Predicate>
bool all_of(Items const& items, Predicate const& holds) {
  return std::all_of(items.begin(), items.end(), holds);
}

template <class Items, class Predicate>
bool any_of(Items const& items, Predicate const& holds) {
  return std::any_of(items.begin(), items.end(), holds);
}

// Whether it holds for more than half of the items.
template <class Items, class Predicate>
bool most_of(Items const& items, Predicate const& holds) {
  return 2 * static_cast<std::size_t>(std::count_if(items.begin(), items.end(), holds)) >
         items.size();
}

// A row without a comment "# text" at its end, or the attributes "{'weight': 2}" of NetworkX.
inline std::string_view without_notes(std::string_view text) {
  bool quoted = false;
  bool has_letters = false;
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    quoted ^= text[at] == '"';
    has_letters |= is_letter(text[at]);
    if (quoted || !(is_blank(text[at]) || is_delimiter(text[at])))
      continue;
    std::string_view const next = text.substr(at + 1, 2);
    // Among names, "%" may be a word.
    bool const is_comment = next == "# " || next == "#" || (next == "% " && !has_letters);
    if (next == "{}" || next == "{'" || (is_blank(text[at]) && is_comment))
      return text.substr(0, at);
  }
  return text;
}

// The value of a field, in which a doubled quote stands for one.
inline std::string cell_from(std::string_view field) {
  std::string cell(field);
  if (contains(field, "\"\""))
    cell.erase(
        std::unique(cell.begin(), cell.end(), [](char a, char b) { return a == '"' && b == '"'; }),
        cell.end());
  return cell;
}

inline Cells split_cells(LineReader const& lines, std::string_view text, char separator) {
  Cells cells;
  for (Fields fields(lines, without_notes(text), separator); !fields.at_end();)
    cells.push_back(cell_from(fields.next()));
  while (!cells.empty() && cells.back().empty())
    cells.pop_back();
  return cells;
}

// Between numbers, any separator will do. A name may hold spaces, as in "New York,Boston", and a
// comma before a space, as in "Curie, M.;Bohr, N.".
inline char separator_of(LineReader const& lines, std::string_view text) {
  text = without_notes(text);
  Fields fields(lines, text, Fields::any_separator);
  if (is_number(fields.next()) && is_number(fields.next()))
    return fields.separator() == Fields::blanks && is_number(Fields(lines, text, '\t').next())
               ? '\t'
               : fields.separator();
  auto const second_cell_at = [&](char separator) {
    Fields cells(lines, text, separator);
    cells.next();
    return text.size() - cells.rest().size();
  };
  std::size_t const comma = second_cell_at(',');
  std::size_t const semicolon = second_cell_at(';');
  if (second_cell_at('\t') < text.size() && text[0] != '\t')
    return '\t';
  if (semicolon < text.size() && (semicolon < comma || text[comma - 1] == ' '))
    return ';';
  return comma < text.size() ? ',' : Fields::blanks;
}

// A row that lacks the table's separator may have one of its own.
inline void split_rows(LineReader const& lines, Sample& sample, char separator) {
  sample.separator = separator;
  for (Row& row : sample.rows) {
    row.cells = split_cells(lines, row.text, separator);
    if (row.cells.size() < 2)
      row.cells = split_cells(lines, row.text, separator_of(lines, row.text));
  }
}

// A quoted cell may hold line breaks, and what follows them is no row. Moves past such lines, given
// the cells left in this one. Returns false if the file ends inside the quotes.
inline bool skip_quoted_lines(LineReader& lines, std::string_view text, char separator) {
  if (separator == Fields::blanks || text.find('"') == std::string_view::npos)
    return true;
  bool quoted = false;
  bool may_open = true; // a quote in the middle of a cell, as in 5" pipe, opens nothing
  while (true) {
    for (char const c : text)
      if (c == '"' && (quoted || may_open))
        quoted = !quoted;
      else if (!quoted && c != ' ')
        may_open = c == separator;
    if (!quoted)
      return true;
    if (!lines.next_raw_line())
      return false;
    text = lines.line();
  }
}

// Whether the line's comment mark may be the start of a name, as in "#kokkos,#cuda".
inline bool mark_starts_word(LineReader const& lines) {
  std::string_view const rest = lines.line().substr(lines.line().find(lines.first()) + 1);
  return !rest.empty() && (is_letter(rest[0]) || is_digit(rest[0]));
}

// Starts before the file's first line. With `ids_are_names`, "#kokkos" is a name and no comment.
inline Sample take_sample(LineReader& lines, bool ids_are_names) {
  constexpr std::size_t most_rows = 1000;
  constexpr std::size_t most_bytes = 1 << 20;
  Sample sample;
  std::map<char, int> votes;
  std::size_t bytes = 0;
  std::int64_t blank_lines = 0;
  while (sample.rows.empty() || (sample.rows.size() < most_rows && bytes < most_bytes)) {
    std::int64_t const previous = lines.number();
    sample.is_whole_file = !lines.next_line();
    blank_lines += lines.number() - previous - (sample.is_whole_file ? 0 : 1);
    if (sample.is_whole_file)
      break;
    Row row{lines.number(), 0, std::string(lines.line()), {}};
    bytes += row.text.size();
    bool const hint_to_excel = sample.rows.empty() && is_one_of(row.text.substr(0, 4), {"sep="});
    if (hint_to_excel || (lines.at_comment() && !(ids_are_names && mark_starts_word(lines)))) {
      if (sample.rows.empty())
        sample.comments.push_back(std::move(row));
      continue;
    }
    char const separator = separator_of(lines, row.text);
    ++votes[separator];
    skip_quoted_lines(lines, row.text, separator);
    row.blank_lines_before = std::exchange(blank_lines, 0);
    sample.rows.push_back(std::move(row));
  }
  sample.blank_lines_after = blank_lines;
  // Blanks lose a tie, since a title has them whatever the table's separator is.
  char separator = Fields::blanks;
  for (char const candidate : {',', ';', '\t'})
    if (votes[candidate] > 0 && votes[candidate] >= votes[separator])
      separator = candidate;
  split_rows(lines, sample, separator);
  return sample;
}

} // namespace scansion::tools
