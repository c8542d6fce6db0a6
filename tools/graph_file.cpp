// SPDX-License-Identifier: BSD-3-Clause
#include "graph_file.hpp"

#include "readers/dimacs.hpp"
#include "readers/edge_table.hpp"
#include "readers/matrix_market.hpp"
#include "readers/open_input.hpp"

#include <sstream>

namespace scansion::tools {
namespace {

// Its header would otherwise fail as a row of an edge list, which would not say what to do.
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
  if (options.format == Format::Automatic)
    refuse_data_file(lines);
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
  return with_input(path, [&](std::istream& input, std::string const& name) {
    return read_graph_file(input, name, options);
  });
}

} // namespace scansion::tools
