// SPDX-License-Identifier: BSD-3-Clause
#include "matrix_market.hpp"

#include "line_reader.hpp"

#include <cctype>
#include <cerrno>
#include <climits>
#include <fstream>
#include <initializer_list>
#include <system_error>

namespace scansion::tools {
namespace {

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower)
    c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string next_keyword(LineReader& lines, char const* what,
                         std::initializer_list<std::string_view> known) {
  std::string keyword = lowercase(lines.next_field());
  if (std::find(known.begin(), known.end(), keyword) == known.end()) {
    std::string cause =
        std::string("the ") + what + " is " + LineReader::quoted(keyword) + "; expected";
    for (std::string_view const choice : known)
      cause.append(choice == *known.begin() ? " " : " or ").append(choice);
    lines.fail(cause);
  }
  return keyword;
}

// Returns how many values follow the two indices of an entry.
int read_banner(LineReader& lines) {
  if (!lines.next_line())
    lines.fail("the file is empty");
  if (std::string const mark = lowercase(lines.next_field());
      mark != "%%matrixmarket" && mark != "%matrixmarket")
    lines.fail("not a Matrix Market file: it must start with %%MatrixMarket");
  next_keyword(lines, "object", {"matrix"});
  next_keyword(lines, "format", {"coordinate"});
  std::string const field =
      next_keyword(lines, "field", {"real", "double", "integer", "complex", "pattern"});
  next_keyword(lines, "symmetry", {"general", "symmetric", "skew-symmetric", "hermitian"});
  return field == "pattern" ? 0 : field == "complex" ? 2 : 1;
}

bool next_data_line(LineReader& lines) {
  while (lines.next_line())
    if (lines.rest()[0] != '%' && lines.rest()[0] != '#')
      return true;
  return false;
}

} // namespace

EdgeList read_matrix_market(std::istream& input, std::string const& name) {
  LineReader lines(input, name);
  int const num_values = read_banner(lines);
  if (!next_data_line(lines))
    lines.fail("the file ends before its size line");
  auto const rows = lines.next_integer("number of rows", 0, INT_MAX);
  auto const columns = lines.next_integer("number of columns", 0, INT_MAX);
  auto const declared =
      static_cast<std::size_t>(lines.next_integer("number of entries", 0, INT64_MAX));
  if (rows != columns)
    lines.fail("the matrix is " + std::to_string(rows) + " x " + std::to_string(columns) +
               ", but a graph needs a square one");

  EdgeList graph{static_cast<int>(rows), {}};
  while (next_data_line(lines)) {
    if (graph.edges.size() == declared)
      lines.fail("there are more than the " + std::to_string(declared) + " entries declared");
    auto const row = static_cast<int>(lines.next_integer("row index", 1, rows));
    auto const column = static_cast<int>(lines.next_integer("column index", 1, rows));
    // A file cut inside its last index would otherwise pass, with another edge.
    for (int k = 0; k < num_values; ++k)
      if (lines.next_field().empty())
        lines.fail("the entry's value is missing");
    graph.edges.push_back({row - 1, column - 1});
  }
  if (graph.edges.size() < declared)
    lines.fail("the file ends after " + std::to_string(graph.edges.size()) + " of " +
               std::to_string(declared) + " entries");
  return graph;
}

EdgeList read_matrix_market(std::string const& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw std::system_error(errno, std::generic_category(), path);
  return read_matrix_market(file, path);
}

} // namespace scansion::tools
