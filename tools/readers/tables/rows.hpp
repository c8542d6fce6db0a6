// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The loop over a table's rows, for every format whose cells are the ids of vertices.

#include "header.hpp"
#include "id_numbering.hpp"
#include "name_numbering.hpp"

namespace scansion::tools {

// Moves to the next row of a table of names, where a comment and a header can look like an edge.
inline bool next_row_of_names(LineReader& lines, Table const& table, ReadOptions const& options) {
  while (lines.next_line()) {
    if (table.has_header_row && lines.line() == table.header.text)
      lines.fail("the header comes again; if files were joined, keep only the first header");
    if (!lines.at_comment())
      return true;
    if (mark_starts_word(lines)) {
      if (options.ids_are_names)
        return true;
      if (split_cells(lines, lines.line(), table.separator).size() == table.rows[0].cells.size())
        lines.fail(excerpt(lines.line()) + " may be a comment or an edge; put a space after the "
                                           "mark of a comment, or give --names");
    }
  }
  return false;
}

// These two call read_row(numbering) on each row, from the table's first to the end of the file.
template <class ReadRow>
GraphFile read_rows_of_numbers(LineReader& lines, Table const& table, ReadOptions const& options,
                               ReadRow const& read_row) {
  go_to_first_row(lines, table);
  IdNumbering numbering;
  do {
    read_row(numbering);
    if (numbering.has_more_than(options.max_vertices))
      refuse_too_many_ids(lines, options.max_vertices);
  } while (lines.next_data_line());
  return std::move(numbering).finish();
}

template <class ReadRow>
GraphFile read_rows_of_names(LineReader& lines, Table const& table, ReadOptions const& options,
                             ReadRow const& read_row) {
  go_to_first_row(lines, table);
  NameNumbering numbering(lines, options.ids_are_names);
  do {
    read_row(numbering);
    if (numbering.has_more_than(options.max_vertices))
      refuse_too_many_ids(lines, options.max_vertices);
  } while (next_row_of_names(lines, table, options));
  return std::move(numbering).finish();
}

} // namespace scansion::tools
