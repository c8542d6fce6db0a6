// SPDX-License-Identifier: BSD-3-Clause
// A libFuzzer target. Any bytes must give a consistent graph or a refusal that names its line, and
// the same answer when the file is saved another way.

#include "data_file.hpp"
#include "gzip_text.hpp"
#include "text/line_reader.hpp"

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <set>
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
  require(file.names.empty() || file.names.size() == static_cast<std::size_t>(rows),
          "a name a vertex");
  require(std::set(file.names.begin(), file.names.end()).size() == file.names.size(),
          "names differ");
  require(file.id_columns.size() == (file.format == Format::Edges ? 2 : 0),
          "an edge list has two id columns");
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
  return saved;
}

// In two members, so that one may end anywhere in the text.
std::string in_gzip(std::string_view text) {
  std::string packed;
  for (std::string_view const part :
       {text.substr(0, text.size() / 2), text.substr(text.size() / 2)})
    packed += gzip(part);
  return packed;
}

bool is_same(std::optional<GraphFile> const& a, GraphFile const& b) {
  return a && a->graph.edges == b.graph.edges && a->ids == b.ids && a->names == b.names;
}

void fuzz(std::string const& text) {
  ReadOptions options;
  options.allow_rectangular = true;
  options.max_vertices = 200;
  read_checked<DataFile>(text, options, read_data_file);
  if (auto const file = read_checked(text, options); file && !starts_with(text, "\x1f\x8b")) {
    require(is_same(read_checked(saved_again(text), options), *file),
            "saving a file again changes nothing");
    require(is_same(read_checked(in_gzip(text), options), *file), "gzip changes nothing");
  }

  for (Format const format : {Format::MatrixMarket, Format::Dimacs, Format::Metis}) {
    options.format = format;
    read_checked(text, options);
  }

  // The length of the text picks the flags for tables, so that one input takes few readings.
  options.ids_are_names = text.size() % 2 == 1;
  if (text.size() % 3 > 0)
    options.has_header = text.size() % 3 == 1;
  for (Format const format :
       {Format::EdgeIndex, Format::AdjacencyList, Format::AdjacencyMatrix, Format::Triangles}) {
    options.format = format;
    read_checked(text, options);
  }
  if (text.size() % 5 < 2)
    options.id_columns = {"3", text.size() % 5 == 0 ? "1" : "target"};
  options.format = text.size() % 7 < 4 ? Format::Edges : Format::Automatic;
  read_checked(text, options);
}

} // namespace
} // namespace scansion::tools

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(std::uint8_t const* data, std::size_t size) {
  scansion::tools::fuzz({data, data + size});
  return 0;
}
