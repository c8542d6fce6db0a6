// SPDX-License-Identifier: BSD-3-Clause
#include "graph_file.hpp"

#include "readers/dimacs.hpp"
#include "readers/edge_table.hpp"
#include "readers/matrix_market.hpp"

#include <cerrno>
#include <fstream>
#include <iostream>
#include <system_error>

namespace scansion::tools {
namespace {

Format guess_format(LineReader& lines) {
  bool has_dimacs_comment = false;
  while (lines.next_line()) {
    if (matrix_market::at_banner(lines))
      return Format::MatrixMarket;
    if (!dimacs::at_comment(lines))
      return dimacs::at_statement(lines) ? Format::Dimacs : Format::Edges;
    has_dimacs_comment |= is_one_of(Fields(lines).next(), {"c"});
  }
  return has_dimacs_comment ? Format::Dimacs : Format::Edges;
}

} // namespace

GraphFile read_graph_file(std::istream& input, std::string const& name,
                          ReadOptions const& options) {
  LineReader lines(input, name, options.progress);
  Format const format = options.format != Format::Automatic
                            ? options.format
                            : lines.look_ahead([&lines] { return guess_format(lines); });
  if (!lines.next_line())
    lines.fail("the file is empty");
  if (format == Format::MatrixMarket)
    return matrix_market::read(lines, options);
  if (format == Format::Dimacs)
    return dimacs::read(lines, options);
  return edge_table::read(lines, options);
}

GraphFile read_graph_file(std::string const& path, ReadOptions const& options) {
  if (path == "-")
    return read_graph_file(std::cin, "<stdin>", options);
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw std::system_error(errno, std::generic_category(), path);
  return read_graph_file(file, path, options);
}

} // namespace scansion::tools
