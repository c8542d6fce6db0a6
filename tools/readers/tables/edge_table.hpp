// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Edge lists, as SNAP publishes them or a spreadsheet saves them: a row for each edge.

#include "rows.hpp"
#include "tables/doubts/columns.hpp"
#include "tables/doubts/mesh_test.hpp"
#include "tables/doubts/shapes.hpp"
#include "tables/doubts/whole_list.hpp"

namespace scansion::tools::edge_table {

inline bool has_tab(LineReader const& lines) {
  return lines.line().find('\t') != std::string_view::npos;
}

inline void require_two_id_cells(LineReader const& lines) {
  Fields cells(lines, '\t');
  cells.next_integer("first id", 0, UINT64_MAX);
  cells.next_integer("second id", 0, UINT64_MAX);
}

inline void skip_further_cells(LineReader& lines, Fields const& fields) {
  std::int64_t const first_line = lines.number();
  if (!skip_quoted_lines(lines, fields.rest(), fields.separator()))
    lines.fail_at(first_line, "a quote is never closed");
}

using IdPair = std::array<std::uint64_t, 2>;

template <class Numbering>
auto next_ids(Fields& fields, Layout const& layout, Numbering& numbering) {
  for (int column = 0; column < layout.first_id; ++column)
    fields.next();
  auto const u = numbering.next_id(fields, "first id");
  for (int column = layout.first_id + 1; column < layout.second_id; ++column)
    fields.next();
  return std::array{u, numbering.next_id(fields, "second id")};
}

// A spreadsheet's last row may sum the ids, and its label then stands in a column that is not read.
inline void refuse_totals(LineReader const& lines, char separator) {
  if (is_one_of(Fields(lines, separator).next(), {"total", "totals", "grand total", "sum"}))
    lines.fail("the row " + excerpt(lines.line()) + " holds totals, and is no edge; remove it");
}

inline IdPair read_row(LineReader& lines, Layout const& layout, IdNumbering& numbering) {
  if (layout.numbers_first && !is_digit(lines.first()))
    refuse_totals(lines, layout.separator);
  bool const untabbed = layout.separator == '\t' && !has_tab(lines);
  Fields fields(lines, untabbed ? Fields::any_separator : layout.separator);
  IdPair const ids = next_ids(fields, layout, numbering);
  if (layout.two_tabbed_cells && !fields.at_end() && has_tab(lines))
    require_two_id_cells(lines);
  if (!fields.at_end())
    skip_further_cells(lines, fields);
  return ids;
}

// Where blanks separate the cells, the row "New York Boston" is no edge from New to York.
inline void refuse_spare_words(LineReader const& lines, Fields further, std::size_t num_expected) {
  std::size_t count = 0;
  bool has_word = false;
  for (; !further.at_end(); ++count) {
    std::string_view const cell = further.next();
    has_word |= !cell.empty() && is_letter(cell[0]) && !marks_missing_value(cell);
  }
  if (has_word && count > num_expected)
    lines.fail(
        std::string("the row has more than two names; put quotes around names that hold spaces, "
                    "pick two columns with --id-columns A,B, or give --format adjacency-list; ") +
        other_formats::formats_read);
}

inline GraphFile read_names(LineReader& lines, Candidate const& list) {
  Layout const& layout = list.layout;
  std::size_t const up_to_ids = layout.second_id + 1;
  std::size_t const named_further = std::max(list.table.header.cells.size(), up_to_ids) - up_to_ids;
  return read_rows_of_names(lines, list.table, list.options, [&](NameNumbering& numbering) {
    Fields fields(lines, without_notes(lines.line()), layout.separator);
    auto const [u, v] = next_ids(fields, layout, numbering);
    numbering.add_edge(u, v);
    if (layout.separator == Fields::blanks && !list.options.id_columns)
      refuse_spare_words(lines, fields, named_further);
    skip_further_cells(lines, fields);
  });
}

inline GraphFile read_numbers(LineReader& lines, Candidate const& list) {
  MeshTest mesh(list);
  auto const read_edge = [&](IdNumbering& numbering) {
    auto const [u, v] = read_row(lines, list.layout, numbering);
    numbering.add_edge(u, v);
    if (mesh.is_needed() && mesh.may_share_pair(u, v))
      mesh.add_row(lines);
  };
  GraphFile file = read_rows_of_numbers(lines, list.table, list.options, read_edge);
  mesh.refuse_mesh(list);
  return file;
}

// Starts before the file's first line.
inline GraphFile read(LineReader& lines, Sample sample, ReadOptions options) {
  if (!sample.rows.empty() && names_id_columns(sample.rows[0], options))
    options.has_header = options.has_header.value_or(true);
  Table table = take_header(lines, std::move(sample), options);
  Layout layout = find_layout(lines, table, options);
  layout.is_stated |= !konect_kind(lines, table).empty();
  Candidate const list(lines, table, layout, options);
  if (options.format == Format::Automatic) {
    refuse_bipartite(lines, table);
    check_shape(list);
  }
  check_columns(list);

  GraphFile file = layout.has_names ? read_names(lines, list) : read_numbers(lines, list);
  for (int const column : {layout.first_id, layout.second_id})
    file.id_columns.push_back({column + 1, std::string(table.header[column])});
  if (!check_declared_edges(lines, table, file.graph.edges.size()))
    check_first_edge(list, file);
  return file;
}

} // namespace scansion::tools::edge_table
