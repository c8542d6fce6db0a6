// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Doubts that a row is an edge, which the shape of the first rows raises.

#include "candidate.hpp"

namespace scansion::tools::edge_table {

// A first row of another width than all others may be a title, or hold sizes.
inline void check_first_row(Candidate const& list) {
  auto const& rows = list.rows;
  std::size_t const width = rows[0].cells.size();
  bool const lacks_separator =
      list.layout.has_names &&
      split_cells(list.lines, rows[0].text, list.table.separator).size() < 2;
  if ((width < 2 || lacks_separator) && !is_number(rows[0][0]))
    list.lines.fail_at(rows[0].line, "the first row " + excerpt(rows[0].text) +
                                         " is no edge; if it is a title, start it with '# '; " +
                                         other_formats::formats_read);
  if (rows.size() < 2 || width == 0 || width > 4 || list.integers[0].size() != width ||
      list.integers[0][0] < list.largest_id(1))
    return;
  std::size_t const next_width = rows[1].cells.size();
  bool const rest_are_even = std::all_of(
      rows.begin() + 1, rows.end(), [&](Row const& row) { return row.cells.size() == next_width; });
  if (rest_are_even && next_width != width && next_width >= 2 && (rows.size() > 2 || width == 1))
    ask_about_sizes(list.lines, list.table);
}

// Whether the cells from this row and column on look like the start of an adjacency matrix.
inline bool is_matrix_from(Candidate const& list, std::size_t top, std::size_t left) {
  auto const& rows = list.rows;
  if (rows.size() <= top || rows[top].cells.size() < left + 3)
    return false;
  std::size_t const height = rows.size() - top;
  std::size_t const size = rows[top].cells.size() - left;
  bool only_bits = true;
  bool zero_diagonal = true;
  bool symmetric = true;
  for (std::size_t i = 0; i < height; ++i) {
    if (rows[top + i].cells.size() != left + size)
      return false;
    for (std::size_t j = 0; j < size; ++j) {
      std::string_view const cell = rows[top + i][left + j];
      if (!is_number(cell) && !is_one_of(cell, {"true", "false"}))
        return false;
      only_bits = only_bits &&
                  (!is_number(cell) || is_zero(cell) || cell == "1.0" || integer_in(cell) == 1U);
      zero_diagonal &= i != j || is_zero(cell);
      symmetric &= j >= height || cell == rows[top + j][left + i];
    }
  }
  // Three edges with weights make a square too, so a small square needs more evidence.
  bool const square = list.table.is_whole_file ? height == size : height <= size && height > 2;
  return (only_bits && height >= 3) ||
         (square && (zero_diagonal || (symmetric && size > 3) || size > 7));
}

// The first row and the first column may hold labels.
inline void check_matrix(Candidate const& list) {
  if (is_matrix_from(list, 0, 0) || is_matrix_from(list, 0, 1) || is_matrix_from(list, 1, 0) ||
      is_matrix_from(list, 1, 1))
    list.ask_for_format("the table looks like an adjacency matrix", Format::AdjacencyMatrix);
}

// A 2 x m array has the sources in one row and the targets in the next.
inline void check_edge_index(Candidate const& list) {
  auto const& rows = list.rows;
  std::size_t const width =
      list.table.width() - std::min<std::size_t>(list.table.width(), list.layout.first_id);
  Integers const& sources = list.integers[0];
  Cells const& names = list.table.header.cells;
  if (!names.empty() && !is_digit(names.back().back())) // an array's columns are numbered
    return;
  if (rows.size() > 3 || width < 3 || sources.size() != width ||
      (rows.size() > 1 && list.integers[1].size() != width))
    return;
  // Two edges with weights and times have this shape too. Those are rarely small and distinct.
  auto const is_small_simple_graph = [&] {
    std::set<Set> edges;
    for (std::size_t k = 0; k < width; ++k) {
      Set const ends{sources[k], list.integers[1][k]};
      if (ends.size() < 2 || *ends.rbegin() > list.largest_id() + width - 2 ||
          !edges.insert(ends).second)
        return false;
    }
    return true;
  };
  if (width >= (rows.size() == 3 ? 8 : 5) || (rows.size() == 2 && is_small_simple_graph()))
    list.ask_for_format("the table may be a 2 x m array, with an edge in each column",
                        Format::EdgeIndex);
}

// VTK and OFF start a face with the number of its corners, as in "3 0 1 2".
inline void check_counted_rows(Candidate const& list) {
  if (list.integers.size() >= 4 && list.table.width() >= 4 && list.only_integers &&
      all_of(list.integers,
             [](Integers const& row) { return !row.empty() && row[0] == row.size() - 1; }))
    list.ask_for_columns(
        "each row starts with the number of its other cells, as the faces of a mesh do");
}

// Whether each vertex that a row lists has a row that lists it back, as far as the sample goes.
// A row is that of its first cell or, given the id of the first row's vertex, that of its place.
inline bool rows_mirror_each_other(Candidate const& list,
                                   std::optional<std::uint64_t> first_vertex) {
  std::map<std::uint64_t, Set> neighbors;
  for (std::size_t k = 0; k < list.integers.size(); ++k) {
    Integers const& row = list.integers[k];
    if (row.empty())
      return false;
    std::uint64_t const vertex = first_vertex ? *first_vertex + k : row[0];
    if (!neighbors.try_emplace(vertex, row.begin() + (first_vertex ? 0 : 1), row.end()).second)
      return false;
  }
  std::size_t mirrored = 0;
  for (auto const& [vertex, listed] : neighbors)
    for (std::uint64_t const neighbor : listed) {
      auto const other = neighbors.find(neighbor);
      if (other == neighbors.end() ? list.table.is_whole_file
                                   : neighbor == vertex || other->second.count(vertex) == 0)
        return false;
      mirrored += other != neighbors.end();
    }
  // "1 2 3", "2 3 1", "3 1 2" is the same triangle as a list of edges, which repeats no target.
  return mirrored > 6 || (mirrored == 6 && column_repeats(list.table, list.layout.second_id));
}

// Rows of integers that differ in length may also be edges of which only some have a weight.
inline void check_adjacency_list(Candidate const& list) {
  std::set<std::size_t> widths;
  for (Integers const& row : list.integers)
    widths.insert(row.size());
  if (!list.only_integers || *widths.rbegin() < 3)
    return;
  if (rows_mirror_each_other(list, std::nullopt))
    list.ask_for_format("the rows list each other, so the table may be an adjacency list",
                        Format::AdjacencyList);
  if (rows_mirror_each_other(list, 0) || rows_mirror_each_other(list, 1))
    list.ask_for_columns(
        "each row may list the neighbors of one vertex, as in a METIS file without "
        "its line of sizes");
  if (widths.size() < 2)
    return;
  Set const third = list.values_in(2);
  bool const may_be_ids =
      *third.begin() <= list.largest_id() + 1 || *widths.rbegin() > *widths.begin() + 1;
  bool const ends_in_ids =
      widths.size() == 3 && *list.values_in(*widths.rbegin() - 1).begin() <= list.largest_id() + 1;
  if (widths.size() > 3 || ends_in_ids ||
      (may_be_ids && !column_repeats(list.table, list.layout.first_id)))
    list.ask_for_format("the rows differ in length, so the table may be an adjacency list",
                        Format::AdjacencyList);
}

inline void check_shape(Candidate const& list) {
  if (!list.options.has_header && !list.table.has_header_row)
    check_first_row(list);
  if (list.layout.is_stated)
    return;
  check_matrix(list);
  check_edge_index(list);
  check_counted_rows(list);
  check_adjacency_list(list);
  if (column_names::names_three_vertices(list.table.header.cells))
    list.ask_for_format("the header names three vertices, so the rows may be triangles",
                        Format::Triangles);
}

} // namespace scansion::tools::edge_table
