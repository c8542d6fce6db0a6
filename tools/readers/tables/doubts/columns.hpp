// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Doubts that the right two columns were picked, which the values in the first rows raise.

#include "candidate.hpp"

namespace scansion::tools::edge_table {

inline void check_kinds_of_ids(Candidate const& list) {
  for (auto const& [names, numbers] : {std::pair{list.layout.first_id, list.layout.second_id},
                                       {list.layout.second_id, list.layout.first_id}})
    if (list.table.mostly_names(names) && list.table.mostly_numbers(numbers))
      list.ask_for_columns("column " + std::to_string(names + 1) + " holds names and column " +
                           std::to_string(numbers + 1) +
                           " numbers; if both hold vertices, give --names");
}

// The share of two sets' values that both have.
inline double overlap(Set const& a, Set const& b) {
  auto const common = static_cast<double>(
      std::count_if(a.begin(), a.end(), [&](std::uint64_t value) { return b.count(value) > 0; }));
  return common / (static_cast<double>(a.size() + b.size()) - common);
}

// Whether a row has the same value in this column and the next.
inline bool has_loop_at(Candidate const& list, std::size_t column) {
  return any_of(list.integers, [=](Integers const& row) { return row[column] == row[column + 1]; });
}

// Whether this column and the next would give a graph without self-loops or repeated edges.
inline bool is_simple_at(Candidate const& list, std::size_t column) {
  std::set<Set> edges;
  return !has_loop_at(list, column) && all_of(list.integers, [&](Integers const& row) {
    return edges.insert({row[column], row[column + 1]}).second;
  });
}

inline bool ascends_at(Candidate const& list, std::size_t column) {
  return std::is_sorted(
      list.integers.begin(), list.integers.end(),
      [=](Integers const& a, Integers const& b) { return a[column] < b[column]; });
}

// Paths, cycles, stars and trees may have one row for each vertex in turn, with a weight.
inline bool has_edge_per_vertex(Candidate const& list) {
  auto const& rows = list.integers;
  bool const is_path = most_of(rows, [](Integers const& row) { return row[1] == row[0] + 1; });
  bool const is_star = list.values_in(1).size() == 1 && !is_simple_at(list, 1);
  // The ids of sorted edges stay below their row numbers too, as parents do below their children.
  bool const is_tree = all_of(rows, [](Integers const& row) { return row[1] < row[0]; }) &&
                       !ascends_at(list, 1) && !ascends_at(list, 2);
  return is_path || (is_star && !has_loop_at(list, 0)) || is_tree;
}

// A filtered table keeps its row numbers, so these may have gaps.
inline void check_row_numbers(Candidate const& list) {
  Set const first = list.values_in(0);
  Set const second = list.values_in(1);
  Set const third = list.values_in(2);
  std::size_t const num_rows = list.integers.size();
  if (!ascends_at(list, 0) || first.size() < num_rows || has_edge_per_vertex(list))
    return;
  bool const has_no_gaps = *first.rbegin() - *first.begin() + 1 == num_rows;
  bool const reaches_ids = *third.rbegin() >= *second.rbegin() / 2;
  bool const long_and_alike = num_rows >= 16 && overlap(first, second) < 0.9 && reaches_ids &&
                              *third.begin() / 100 <= *second.rbegin();
  bool const later_fit_better =
      !has_loop_at(list, 1) &&
      (has_loop_at(list, 0) || overlap(second, third) > overlap(first, second));
  bool const later_fit_as_well = *first.begin() <= 1 && is_simple_at(list, 1) && reaches_ids &&
                                 *third.rbegin() <= list.largest_id() + num_rows;
  if (long_and_alike || (has_no_gaps && (later_fit_better || later_fit_as_well)))
    list.ask_for_columns("the first column counts the rows, so it may hold row numbers, or the "
                         "table may be an adjacency list (--format adjacency-list)");
}

// A row number or a time may stand before the ids. Then the second and third columns have more
// in common than the first and second.
inline void check_ids_come_first(Candidate const& list) {
  auto const& integers = list.integers;
  if (integers.size() < 3 || !all_of(integers, [](Integers const& row) { return row.size() >= 3; }))
    return;
  check_row_numbers(list);
  Set const first = list.values_in(0);
  Set const second = list.values_in(1);
  Set const third = list.values_in(2);
  if (ascends_at(list, 0) && *first.begin() / 10'000 > std::max(*second.rbegin(), *third.rbegin()))
    list.ask_for_columns("the first column ascends far above the next two, so it may hold times");
  if (first.size() >= 3 && overlap(first, second) == 0 && overlap(second, third) >= 0.25 &&
      !has_loop_at(list, 1))
    list.ask_for_columns(
        "the second column shares its values with the third and not with the first");
}

// For example "->", "key:" or "(0".
inline bool looks_like_syntax(std::string_view id) {
  auto const count = [id](char c) { return std::count(id.begin(), id.end(), c); };
  return !id.empty() && (!any_of(id, [](char c) { return is_letter(c) || is_digit(c); }) ||
                         id.back() == ':' || count('(') != count(')') || count('[') != count(']') ||
                         count('{') != count('}') || count('<') != count('>'));
}

// Any text splits into words, so the ids must look like names.
inline void check_names_are_plausible(Candidate const& list) {
  for (Row const& row : list.rows)
    for (std::string_view const id : {row[list.layout.first_id], row[list.layout.second_id]})
      if (looks_like_syntax(id))
        list.lines.fail_at(row.line,
                           excerpt(id) +
                               " does not look like the name of a vertex; if it is one, give "
                               "--names, and if the ids are in other columns, --id-columns A,B; " +
                               other_formats::formats_read);
}

// The label of an edge is seldom also the name of a vertex.
inline void check_further_names(Candidate const& list) {
  std::set<std::string_view> ids;
  for (Row const& row : list.rows)
    ids.insert({row[list.layout.first_id], row[list.layout.second_id]});
  std::size_t words = 0;
  std::size_t known = 0;
  for (Row const& row : list.rows)
    for (std::size_t column = list.layout.second_id + 1; column < row.cells.size(); ++column)
      if (!row[column].empty() && !is_number(row[column])) {
        ++words;
        known += ids.count(row[column]);
      }
  if (4 * known > words)
    list.ask_for_columns(
        "further columns hold names of vertices too, as in an adjacency list (--format "
        "adjacency-list), triangles (--format triangles) or unquoted names with spaces");
}

// In "ann,knows,bob" the second column has few values, and none of them is in the first.
inline void check_relation_column(Candidate const& list) {
  auto const names_in = [&list](std::size_t column) {
    std::set<std::string_view> names;
    for (Row const& row : list.rows)
      if (!row[column].empty() && is_letter(row[column][0]))
        names.insert(row[column]);
    return names;
  };
  auto const first = names_in(list.layout.first_id);
  auto const second = names_in(list.layout.second_id);
  if (!second.empty() && names_in(list.layout.second_id + 1).size() > 2 * second.size() &&
      !any_of(second, [&](std::string_view name) { return first.count(name) > 0; }))
    list.ask_for_columns("the second column has few values, so it may name the kind of an edge");
}

inline void check_columns(Candidate const& list) {
  if (!list.options.ids_are_names)
    check_kinds_of_ids(list);
  if (list.layout.is_stated)
    return;
  if (!list.layout.has_names) {
    if (!list.layout.is_likely)
      check_ids_come_first(list);
    return;
  }
  if (!list.options.ids_are_names)
    check_names_are_plausible(list);
  check_further_names(list);
  check_relation_column(list);
}

} // namespace scansion::tools::edge_table
