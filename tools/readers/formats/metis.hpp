// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// METIS graph files: a line "VERTICES EDGES [FMT [NCON]]", then a row for each vertex that lists
// its neighbors from 1. An empty row is a vertex without neighbors. Each edge stands in two rows.

#include "graph_file.hpp"
#include "sizes.hpp"
#include "tables/sample.hpp"

#include <set>

namespace scansion::tools::metis {

// What a row holds besides neighbors.
struct RowFormat {
  std::uint64_t vertex_values = 0; // a size and weights, before the first neighbor
  bool edge_weights = false;       // one after each neighbor
};

// The three digits of `fmt` say whether there are vertex sizes, vertex weights and edge weights.
// `ncon` is the number of weights of a vertex, where 0 stands for 1.
inline std::optional<RowFormat> row_format(std::uint64_t fmt, std::uint64_t ncon) {
  bool const vertex_weights = fmt / 10 % 10 == 1;
  if (fmt > 111 || fmt / 10 % 10 > 1 || fmt % 10 > 1 || ncon > (vertex_weights ? INT_MAX : 1))
    return std::nullopt;
  return RowFormat{fmt / 100 + (vertex_weights ? std::max<std::uint64_t>(ncon, 1) : 0),
                   fmt % 10 == 1};
}

// An entry (u, v) whose mirror image (v, u) is absent. Only rows below `num_rows` are known.
inline std::optional<std::array<int, 2>> one_way_entry(std::vector<std::array<int, 2>> entries,
                                                       int num_rows) {
  std::sort(entries.begin(), entries.end());
  for (auto const& [u, v] : entries)
    if (v < num_rows && !std::binary_search(entries.begin(), entries.end(), std::array{v, u}))
      return std::array{u, v};
  return std::nullopt;
}

// Each edge has two entries. A self-loop has one, and writers count it as half an edge or as one.
inline bool has_declared_edges(std::vector<std::array<int, 2>> const& entries,
                               std::uint64_t declared) {
  auto const loops = static_cast<std::size_t>(std::count_if(
      entries.begin(), entries.end(), [](auto const& entry) { return entry[0] == entry[1]; }));
  return entries.size() / 2 == declared || (entries.size() + loops) / 2 == declared;
}

inline bool has_metis_extension(std::string const& file_name) {
  std::string name = lowercased(file_name);
  name.resize(name.size() - (ends_with(name, ".gz") ? 3 : 0));
  return ends_with(name, ".graph") || ends_with(name, ".metis") || ends_with(name, ".chaco");
}

// A METIS file has no keyword, and its first line could be an edge. But its rows mirror each other,
// which those of an edge list almost never do.
inline bool is_in(Sample const& sample, std::string const& file_name) {
  auto const& rows = sample.rows;
  if (rows.empty() || rows[0].cells.size() < 2 || rows[0].cells.size() > 4 ||
      !all_of(rows[0].cells, integer_in))
    return false;
  auto const header = [&](std::size_t k) { return integer_in(rows[0][k]).value_or(0); };
  std::uint64_t const size = header(0);
  std::uint64_t const declared = header(1);
  std::optional<RowFormat> const format = row_format(header(2), header(3));
  std::set<std::size_t> widths;
  for (std::size_t k = 1; k < rows.size(); ++k)
    widths.insert(rows[k].cells.size());
  // Edge lists are called "*.graph" too, so the name alone does not decide for an even table.
  bool const is_even_table = widths == std::set{rows[0].cells.size()};
  if (has_metis_extension(file_name) &&
      (!is_even_table || rows.size() - 1 == size || (rows.size() <= 3 && rows.size() <= size)))
    return true;
  if (!format || size > INT_MAX)
    return false;

  std::size_t const step = format->edge_weights ? 2 : 1;
  std::vector<std::array<int, 2>> entries;
  std::uint64_t num_rows = 0;
  for (auto row = rows.begin() + 1; row != rows.end(); ++row) {
    num_rows += row->blank_lines_before + 1;
    std::size_t const width = row->cells.size();
    if (num_rows > size || width < format->vertex_values ||
        (width - format->vertex_values) % step != 0)
      return false;
    for (std::size_t k = format->vertex_values; k < width; k += step) {
      std::uint64_t const neighbor = integer_in(row->cells[k]).value_or(0);
      if (neighbor < 1 || neighbor > size)
        return false;
      entries.push_back({static_cast<int>(num_rows - 1), static_cast<int>(neighbor - 1)});
    }
  }
  if (entries.size() / 2 > declared || one_way_entry(entries, static_cast<int>(num_rows)))
    return false;
  if (rows.size() == 1) // a graph without edges, or one edge to vertex 0
    return declared == 0 && size > 1 && sample.blank_lines_after > 1 &&
           sample.blank_lines_after + std::uint64_t{1} >= size;
  bool const has_loop = any_of(entries, [](auto const& entry) { return entry[0] == entry[1]; });
  if (sample.is_whole_file && num_rows + sample.blank_lines_after >= size && !has_loop &&
      has_declared_edges(entries, declared) && !one_way_entry(entries, static_cast<int>(size)))
    return true;

  // These rows are the start of a longer file, or of one that was cut.
  constexpr int enough_mirrored = 16;
  auto const mirrored = std::count_if(entries.begin(), entries.end(),
                                      [&](auto const& entry) { return entry[1] < entry[0]; });
  bool const is_regular = size * (*widths.begin() - format->vertex_values) / step == 2 * declared;
  return widths.size() > 1 || mirrored >= enough_mirrored ||
         (is_regular && rows.size() > 2 && !has_loop);
}

// The sum of this over all entries is zero if each has its mirror image.
inline std::uint64_t asymmetry_of(int u, int v) {
  std::uint64_t mixed =
      (static_cast<std::uint64_t>(std::min(u, v)) << 32 | std::max(u, v)) * 0x9e3779b97f4a7c15;
  mixed = (mixed ^ mixed >> 32) * 0xbf58476d1ce4e5b9;
  mixed ^= mixed >> 29;
  return u < v ? mixed : u > v ? -mixed : 0;
}

inline void skip_value(LineReader const& lines, Fields& fields, char const* what) {
  if (std::string_view const value = fields.next(); !is_number(value))
    lines.fail(std::string("the ") + what +
               (value.empty() ? " is missing" : " " + excerpt(value) + " is not a number"));
}

inline bool at_end_of_row(Fields const& fields) {
  return fields.at_end() || is_comment_mark(fields.rest()[0]);
}

// Starts on the file's first line.
inline GraphFile read(LineReader& lines, ReadOptions const& options) {
  if (lines.at_comment() && !lines.next_data_line())
    lines.fail("the file ends before its line of sizes");
  Fields header(lines);
  int const size = next_dimension(lines, header, "number of vertices", options.max_vertices);
  std::uint64_t const declared = header.next_integer("number of edges", 0, UINT64_MAX);
  std::uint64_t const fmt =
      at_end_of_row(header) ? 0 : header.next_integer("fmt code", 0, UINT64_MAX);
  std::uint64_t const ncon = at_end_of_row(header) ? 0 : header.next_integer("ncon", 0, INT_MAX);
  std::optional<RowFormat> const format = row_format(fmt, ncon);
  if (!format || !at_end_of_row(header))
    lines.fail("expected 'VERTICES EDGES [FMT [NCON]]', where FMT is up to three digits 0 or 1 and "
               "NCON needs vertex weights, not " +
               excerpt(lines.line()));

  GraphFile file(size);
  auto& entries = file.graph.edges;
  std::uint64_t asymmetry = 0;
  std::int64_t num_rows = 0;
  for (std::int64_t previous = lines.number(); lines.next_line(); previous = lines.number()) {
    if (format->vertex_values == 0) // otherwise no row is empty
      num_rows += lines.number() - previous - 1;
    if (lines.at_comment())
      continue;
    if (num_rows >= size)
      lines.fail(too_many(size, "rows") + ", counting empty lines");
    int const vertex = static_cast<int>(num_rows++);
    Fields fields(lines);
    for (std::uint64_t k = 0; k < format->vertex_values; ++k)
      skip_value(lines, fields, "size or weight of the vertex");
    while (!at_end_of_row(fields)) {
      int const neighbor = next_index(fields, "neighbor", size);
      if (format->edge_weights)
        skip_value(lines, fields, "weight of an edge");
      entries.push_back({vertex, neighbor});
      asymmetry += asymmetry_of(vertex, neighbor);
    }
  }

  // Editors drop empty lines at the end of a file. If the edges are all there, nothing else is
  // lost.
  bool const has_all_edges = has_declared_edges(entries, declared);
  if (num_rows < size &&
      (format->vertex_values > 0 || (!has_all_edges && entries.size() / 2 < declared)))
    lines.fail(too_few(num_rows, size, "rows") + ", with " + std::to_string(entries.size() / 2) +
               " of " + std::to_string(declared) + " edges");
  if (auto const entry = asymmetry != 0 ? one_way_entry(entries, size) : std::nullopt)
    lines.fail("vertex " + std::to_string((*entry)[0] + 1) + " lists " +
               std::to_string((*entry)[1] + 1) + " as a neighbor, but not the reverse");
  if (!has_all_edges)
    lines.fail("the rows hold " + std::to_string(entries.size() / 2) + " edges, but " +
               std::to_string(declared) + " are declared");
  return file;
}

} // namespace scansion::tools::metis
