// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Checks of an edge list that need all its rows: whether it is as long as its comments declare, and
// whether its first row was an edge at all.

#include "candidate.hpp"

namespace scansion::tools::edge_table {

inline Row words_of_comment(LineReader const& lines, Row comment) {
  std::replace_if(
      comment.text.begin(), comment.text.end(),
      [](char c) {
        return contains("#%\":;", {&c, 1});
      },
      ' ');
  comment.cells = split_cells(lines, comment.text, Fields::blanks);
  // A spreadsheet may have put commas between the words, or after them.
  if (comment.cells.size() < 2 || ends_with(comment[0], ","))
    comment.cells = split_cells(lines, comment.text, Fields::any_separator);
  return comment;
}

// KONECT starts a file with a comment such as "% sym unweighted". Returns its first word.
inline std::string konect_kind(LineReader const& lines, Table const& table) {
  if (table.comments.empty() || !contains(table.comments[0].text, "%"))
    return {};
  std::string const kind(words_of_comment(lines, table.comments[0])[0]);
  return kind == "sym" || kind == "asym" || kind == "bip" ? kind : "";
}

inline void refuse_bipartite(LineReader const& lines, Table const& table) {
  if (konect_kind(lines, table) == "bip")
    lines.fail_at(table.comments[0].line,
                  "the graph is bipartite, and each column numbers its own vertices; give --format "
                  "edges if equal ids in the two columns are one vertex");
}

// SNAP declares "# Nodes: 5 Edges: 10", and KONECT "% 10 5 5" in its second line. A file may have
// more rows than that, since some list each edge both ways. Returns whether it has just as many.
inline bool check_declared_edges(LineReader const& lines, Table const& table,
                                 std::size_t num_rows) {
  bool matches = false;
  for (std::size_t k = 0; k < table.comments.size(); ++k) {
    Row const words = words_of_comment(lines, table.comments[k]);
    std::optional<std::uint64_t> declared;
    if (is_one_of(words[0], {"nodes", "vertices"}) && is_one_of(words[2], {"edges"}))
      declared = integer_in(words[3]);
    else if (k == 1 && words.cells.size() == 3 && !konect_kind(lines, table).empty())
      declared = integer_in(words[0]);
    if (declared && num_rows < *declared)
      lines.fail("the file is truncated: it ends after " + std::to_string(num_rows) + " of the " +
                 std::to_string(*declared) + " edges that line " + std::to_string(words.line) +
                 " declares; to color a part on purpose, remove that line");
    matches |= declared == num_rows;
  }
  return matches;
}

// Whether the first row, which was read as an edge, counts the vertices and rows that follow.
inline bool starts_with_sizes(Table const& table, GraphFile const& file) {
  Integers const sizes = leading_integers(table.rows[0], 0);
  auto const& edges = file.graph.edges;
  std::uint64_t const num_rows = edges.size() - 1;
  bool const has_attribute = // only an edge has one
      contains(table.rows[0].text, "{") ||
      (sizes.size() < table.rows[0].cells.size() &&
       table.rows[0].cells.size() == table.rows.back().cells.size());
  if (sizes.size() < 2 || sizes.size() > 4 || num_rows < 2 || has_attribute)
    return false;
  std::uint64_t const a = sizes[0];
  std::uint64_t const b = sizes[1];
  bool const third_counts_rows = sizes.size() == 3 && sizes[2] == num_rows;
  if (a != num_rows && b != num_rows && 2 * b != num_rows && !third_counts_rows &&
      b != file.ids.back())
    return false; // nearly every edge list, with no pass over its edges

  std::array<std::uint64_t, 2> largest_in{};
  std::vector<bool> is_used(file.ids.size());
  for (std::size_t e = 1; e < edges.size(); ++e)
    for (int const end : {0, 1}) {
      largest_in[end] = std::max(largest_in[end], file.ids[edges[e][end]]);
      is_used[edges[e][end]] = true;
    }
  auto const num_used =
      static_cast<std::uint64_t>(std::count(is_used.begin(), is_used.end(), true));
  std::uint64_t const largest = std::max(largest_in[0], largest_in[1]);
  auto const is_vertex_count = [&](std::uint64_t count) {
    return count == largest || count == largest + 1;
  };
  // Short lists meet the rarer forms by chance.
  bool const is_long = num_rows >= 8;
  if (sizes.size() > 2 && !is_long)
    return third_counts_rows && a == b && a >= largest;
  bool const vertices_and_edges = b == num_rows && (a >= largest || (is_long && a == num_used));
  bool const matrix = third_counts_rows && a >= largest_in[0] && b >= largest_in[1];
  bool const metis = a == num_rows && a >= largest && b >= a;
  bool const edges_and_vertices = is_long && a == num_rows && is_vertex_count(b);
  bool const listed_both_ways = num_rows >= 6 && 2 * b == num_rows && is_vertex_count(a);
  bool const truncated = is_long && a >= largest && b > std::max(num_rows, a + 1);
  return vertices_and_edges || matrix || metis || edges_and_vertices || listed_both_ways ||
         truncated;
}

// Among names, a header such as "person,friend" shows only in that neither word comes again.
inline bool starts_with_lone_edge(GraphFile const& file) {
  auto const& edges = file.graph.edges;
  auto const is_in_first = [&](int vertex) {
    return vertex == edges[0][0] || vertex == edges[0][1];
  };
  return edges.size() > 1 && std::none_of(edges.begin() + 1, edges.end(), [&](auto const& edge) {
           return any_of(edge, is_in_first);
         });
}

// Without names of their own, the columns of a pandas table get the header "0,1".
inline bool starts_with_column_numbers(Table const& table, GraphFile const& file) {
  Integers const first_row = leading_integers(table.rows[0], 0);
  return table.separator == ',' && first_row.size() >= 2 && first_row[0] == 0 &&
         first_row[1] == 1 && file.ids.size() > 2 && file.ids[2] > 2;
}

// Above weights that are all written as reals, "0,1,2" is such a header whatever the ids are.
inline bool numbers_columns_of_reals(Table const& table) {
  return table.separator == ',' && table.rows.size() > 2 &&
         table.rows[0].cells == Cells{"0", "1", "2"} &&
         std::all_of(table.rows.begin() + 1, table.rows.end(),
                     [](Row const& row) { return is_number(row[2]) && contains(row[2], "."); });
}

inline void check_first_edge(Candidate const& list, GraphFile const& file) {
  Table const& table = list.table;
  if (list.options.has_header || table.has_header_row)
    return;
  bool const may_be_header =
      list.layout.has_names ? table.mostly_names(list.layout.first_id) && table.header.cells.empty()
                            : starts_with_column_numbers(table, file);
  auto const ask_about_header = [&](char const* reason) {
    list.lines.fail_at(table.rows[0].line, "the first row " + excerpt(table.rows[0].text) +
                                               " may be a header, since " + reason +
                                               "; give --header or --no-header");
  };
  if (may_be_header && starts_with_lone_edge(file))
    ask_about_header("its ids are in no other row");
  if (numbers_columns_of_reals(table))
    ask_about_header("it numbers the columns");
  if (!list.layout.has_names && list.options.format == Format::Automatic &&
      list.layout.second_id == 1 && starts_with_sizes(table, file))
    ask_about_sizes(list.lines, table);
}

} // namespace scansion::tools::edge_table
