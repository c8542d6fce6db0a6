// SPDX-License-Identifier: BSD-3-Clause
// A libFuzzer target. Any bytes must give a consistent graph or a refusal that names its line, and
// the same answer when the file is saved another way.

#include "data_file.hpp"
#include "readers/line_reader.hpp"

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <sstream>

namespace scansion::tools {
namespace {

void require(bool condition, char const* what) {
  if (!condition) {
    std::fprintf(stderr, "violated: %s\n", what);
    std::abort();
  }
}

void check(GraphFile const& file, ReadOptions const& options) {
  int const rows = file.graph.num_vertices;
  require(rows <= options.max_vertices && file.num_columns <= options.max_vertices, "the limit");
  require(rows == file.num_columns || !file.symmetric, "a symmetric matrix is square");
  for (auto const& [row, column] : file.graph.edges)
    require(row >= 0 && row < rows && column >= 0 && column < file.num_columns, "ids in range");
  require(file.ids.empty() || file.ids.size() == static_cast<std::size_t>(rows), "an id a vertex");
  require(std::is_sorted(file.ids.begin(), file.ids.end(), std::less_equal<>{}), "ids ascend");
}

void check(DataFile const& file, ReadOptions const& options) {
  require(file.num_atoms <= options.max_vertices, "the limit");
  for (Elements const& elements : file.elements) {
    require(elements.atoms.size() == elements.ids.size() * elements.corners, "whole elements");
    for (int const atom : elements.atoms)
      require(atom >= 0 && atom < file.num_atoms, "atoms in range");
  }
}

template <class File = GraphFile>
std::optional<File> read_checked(std::string const& text, ReadOptions const& options,
                                 File (*read)(std::istream&, std::string const&,
                                              ReadOptions const&) = read_graph_file) {
  std::istringstream input(text);
  try {
    File file = read(input, "f", options);
    check(file, options);
    return file;
  } catch (std::runtime_error const& refusal) {
    std::string_view const message = refusal.what();
    require(message.substr(0, 2) == "f:" && is_digit(message[2]), "a refusal names its line");
    require(
        std::all_of(message.begin(), message.end(), [](char c) { return c >= ' ' && c <= '~'; }),
        "a refusal is printable");
    return std::nullopt;
  }
}

// With CRLF, and after a blank line so long that the first chunk ends within the text.
std::string saved_again(std::string_view text) {
  std::string saved(LineReader::chunk_size - std::min(text.size() / 2, LineReader::chunk_size),
                    ' ');
  saved += '\n';
  if (text.substr(0, 3) == "\xef\xbb\xbf")
    text.remove_prefix(3);
  for (char const c : text)
    saved.append(c == '\n' ? 1 : 0, '\r').push_back(c);
  return saved + "\r\n" + std::string(64, ' ');
}

void fuzz(std::string const& text) {
  ReadOptions options;
  options.allow_rectangular = true;
  options.max_vertices = 200;
  read_checked<DataFile>(text, options, read_data_file);
  for (Format const format : {Format::MatrixMarket, Format::Dimacs, Format::Edges}) {
    options.format = format;
    read_checked(text, options);
  }
  options.format = Format::Automatic;
  if (auto const file = read_checked(text, options)) {
    auto const again = read_checked(saved_again(text), options);
    require(again && again->graph.edges == file->graph.edges && again->ids == file->ids,
            "saving a file again changes nothing");
  }
}

} // namespace
} // namespace scansion::tools

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(std::uint8_t const* data, std::size_t size) {
  scansion::tools::fuzz({data, data + size});
  return 0;
}
