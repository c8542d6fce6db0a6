// SPDX-License-Identifier: BSD-3-Clause
#include "graph_file.hpp"

#include "formats/dimacs.hpp"
#include "formats/matrix_market.hpp"
#include "formats/metis.hpp"
#include "tables/edge_table.hpp"
#include "tables/other_tables.hpp"
#include "text/open_input.hpp"

#include <sstream>

namespace scansion::tools {
namespace {

// A LAMMPS data file would otherwise fail as an edge list, with a message that does not help.
void refuse_data_file(LineReader const& lines) {
  constexpr std::size_t longest_header = 2048;
  std::istringstream header(std::string(lines.unread().substr(0, longest_header)));
  int number = 0;
  for (std::string line; std::getline(header, line);) {
    std::istringstream words(line);
    std::uint64_t count = 0;
    if (std::string items; ++number > 1 && words >> count >> items && items == "atoms")
      lines.fail_at(number, "this is a LAMMPS data file; give --elements");
  }
}

// Matrix Market and DIMACS files have keywords. Any other file is some kind of table.
std::optional<Format> format_by_keyword(LineReader& lines) {
  // "comment" may start a DIMACS comment, and "cat" an edge. So may "v" and "x".
  int undecided_lines_left = 1000;
  bool only_dimacs_comments = true;
  bool has_dimacs_comment = false;
  while (lines.next_line()) {
    if (matrix_market::at_banner(lines))
      return Format::MatrixMarket;
    if (is_comment_mark(lines.first()))
      continue;
    if (dimacs::at_statement(lines))
      return Format::Dimacs;
    std::string_view const kind = Fields(lines).next();
    if (is_one_of(kind, {"c"})) {
      has_dimacs_comment = true;
      continue;
    }
    only_dimacs_comments &= kind.size() > 1 && !is_letter(kind[1]) && !is_digit(kind[1]); // "c---"
    if (!(dimacs::at_comment(lines) || dimacs::is_descriptor(kind)) || --undecided_lines_left == 0)
      return std::nullopt;
  }
  if (!has_dimacs_comment || !only_dimacs_comments)
    return std::nullopt;
  lines.add_advice("; it was taken for DIMACS, so if it is an edge list, give --format edges");
  return Format::Dimacs;
}

bool is_table(Format format) {
  return format != Format::MatrixMarket && format != Format::Dimacs && format != Format::Metis;
}

// A flag that would have no effect shows that the user expects another format.
void refuse_idle_flags(LineReader const& lines, Format format, ReadOptions const& options) {
  char const* const flag = options.id_columns && format != Format::Edges ? "--id-columns"
                           : is_table(format)                            ? nullptr
                           : options.has_header ? (*options.has_header ? "--header" : "--no-header")
                           : options.ids_are_names ? "--names"
                                                   : nullptr;
  if (flag != nullptr)
    lines.fail(std::string("the file's format is ") + name_of(format) + ", where " + flag +
               " has no meaning; if it is an edge list, give --format edges");
}

GraphFile read_as(Format format, LineReader& lines, Sample sample, ReadOptions const& options) {
  // The readers of tables move to their first row themselves.
  if ((!is_table(format) || sample.rows.empty()) && !lines.next_line())
    lines.fail("the file is empty");
  switch (format) {
  case Format::MatrixMarket:
    return matrix_market::read(lines, options);
  case Format::Dimacs:
    return dimacs::read(lines, options);
  case Format::Metis:
    return metis::read(lines, options);
  case Format::EdgeIndex:
    return other_tables::read_edge_index(lines, std::move(sample), options);
  case Format::AdjacencyList:
    return other_tables::read_adjacency_list(lines, std::move(sample), options);
  case Format::AdjacencyMatrix:
    return other_tables::read_adjacency_matrix(lines, std::move(sample), options);
  case Format::Triangles:
    return other_tables::read_triangles(lines, std::move(sample), options);
  default:
    return edge_table::read(lines, std::move(sample), options);
  }
}

} // namespace

GraphFile read_graph_file(std::istream& input, std::string const& name,
                          ReadOptions const& options) {
  LineReader lines(input, name, options.progress);
  Format format = options.format;
  if (format == Format::Automatic) {
    refuse_data_file(lines);
    format = lines.look_ahead([&] { return format_by_keyword(lines); }).value_or(Format::Automatic);
  }
  Sample sample;
  if (is_table(format))
    sample = lines.look_ahead([&] { return take_sample(lines, options.ids_are_names); });
  if (format == Format::Automatic) {
    other_formats::refuse(lines, sample);
    format = metis::is_in(sample, name) ? Format::Metis : Format::Edges;
  }
  refuse_idle_flags(lines, format, options);
  if (format == Format::Metis && options.format == Format::Automatic)
    lines.add_advice(
        "; the file was taken for METIS, so if it is an edge list, give --format edges");
  GraphFile file = read_as(format, lines, std::move(sample), options);
  file.format = format;
  return file;
}

GraphFile read_graph_file(std::string const& path, ReadOptions const& options) {
  return with_input(path, [&](std::istream& input, std::string const& name) {
    return read_graph_file(input, name, options);
  });
}

} // namespace scansion::tools
