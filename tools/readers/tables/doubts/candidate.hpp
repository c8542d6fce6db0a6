// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A table that may be an edge list. The checks in this folder refuse it if it looks more like
// something else. Each refusal names the doubt, and the flags that settle it either way.

#include "formats/other_formats.hpp"
#include "tables/layout.hpp"

namespace scansion::tools::edge_table {

using Set = std::set<std::uint64_t>;
using Integers = std::vector<std::uint64_t>;

// The integers that start a row at the given column, up to the first cell that is none.
inline Integers leading_integers(Row const& row, std::size_t column) {
  Integers integers;
  while (auto const value = integer_in(row[column++]))
    integers.push_back(*value);
  return integers;
}

[[noreturn]] inline void ask_about_sizes(LineReader const& lines, Table const& table) {
  lines.fail_at(table.rows[0].line,
                "the first row " + excerpt(table.rows[0].text) +
                    " may be a line of sizes; give --header to skip it, --no-header if it is an "
                    "edge, or --format metis if the other rows list each vertex's neighbors");
}

struct Candidate {
  Candidate(LineReader const& its_lines, Table const& its_table, Layout const& its_layout,
            ReadOptions const& its_options)
      : lines(its_lines), table(its_table), rows(its_table.rows), layout(its_layout),
        options(its_options) {
    for (Row const& row : rows) {
      integers.push_back(leading_integers(row, layout.first_id));
      only_integers &= layout.first_id + integers.back().size() == row.cells.size();
    }
  }

  // The `doubt` says why the table may be in that format.
  [[noreturn]] void ask_for_format(std::string const& doubt, Format format) const {
    lines.fail_at(rows[0].line, doubt + "; if so, give --format " + name_of(format) +
                                    ", and if each row is one edge, give --id-columns " +
                                    std::to_string(layout.first_id + 1) + "," +
                                    std::to_string(layout.second_id + 1));
  }

  [[noreturn]] void ask_for_columns(std::string const& doubt) const {
    edge_table::ask_for_columns(lines, table, doubt);
  }

  // The integers in a column, which is counted from that of the first id.
  Set values_in(std::size_t column) const {
    Set values;
    for (Integers const& row : integers)
      if (column < row.size())
        values.insert(row[column]);
    return values;
  }

  // The largest id of an edge, from the given row on.
  std::uint64_t largest_id(std::size_t first_row = 0) const {
    std::uint64_t largest = 0;
    for (std::size_t k = first_row; k < integers.size(); ++k)
      for (std::size_t column = 0; column < std::min<std::size_t>(2, integers[k].size()); ++column)
        largest = std::max(largest, integers[k][column]);
    return largest;
  }

  LineReader const& lines;
  Table const& table;
  std::vector<Row> const& rows;
  Layout const& layout;
  ReadOptions const& options;
  std::vector<Integers> integers; // of each row, from the first id on
  bool only_integers = true;      // whether those are all of the rows' cells
};

} // namespace scansion::tools::edge_table
