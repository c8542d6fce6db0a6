// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Reads graphs and sparse matrices from text, plain or compressed with gzip. Needs no Kokkos.

#include "edge_list.hpp"

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>

namespace scansion::tools {

enum class Format {
  Automatic,
  MatrixMarket,
  Dimacs,
  Metis,
  Edges,
  EdgeIndex,
  AdjacencyList,
  AdjacencyMatrix,
  Triangles
};

// What --format and the reports call each format, in the order of the enumeration.
inline constexpr std::array format_names{
    "auto",     "mtx",        "dimacs",         "metis",
    "edges",    "edge-index", "adjacency-list", "adjacency-matrix",
    "triangles"};

inline char const* name_of(Format format) {
  return format_names.at(static_cast<std::size_t>(format));
}

struct ReadOptions {
  Format format = Format::Automatic;
  // The two columns of an edge list that hold ids, each as a number from 1 or as its header names
  // it.
  std::optional<std::array<std::string, 2>> id_columns;
  std::optional<bool> has_header; // whether the first row of a table is a header
  bool ids_are_names = false;     // even those that look like numbers
  // Coloring takes memory for every vertex, and a header of a few bytes can declare billions.
  int max_vertices = 50'000'000;
  bool allow_rectangular = false;
  bool keep_text = false; // whether to fill DataFile::text
  // The size is 0 where it is not known.
  std::function<void(std::uint64_t bytes_read, std::uint64_t size)> progress;
};

struct IdColumn {
  int number = 0;   // from 1
  std::string name; // empty if no header names it
};

// A file's entries as it lists them, with ids from 0. In a matrix, an edge is (row, column).
struct GraphFile {
  explicit GraphFile(int num_vertices = 0) : graph{num_vertices, {}}, num_columns(num_vertices) {}

  EdgeList graph;                 // a vertex for each row
  int num_columns;                // as many as rows, unless allow_rectangular was set
  bool symmetric = true;          // whether an entry also stands for its mirror image
  std::vector<std::uint64_t> ids; // of a table's vertices, ascending
  std::vector<std::string> names; // in place of ids, if the vertices have names

  Format format = Format::Automatic; // the format that was given or detected
  std::vector<IdColumn> id_columns;  // two for an edge list, and none for other formats

  // What the file calls a vertex, row or column that has no name.
  std::uint64_t id_of(std::size_t vertex) const { return ids.empty() ? vertex + 1 : ids[vertex]; }
};

// Throws std::runtime_error with the text "name:line: cause".
GraphFile read_graph_file(std::istream& input, std::string const& name,
                          ReadOptions const& options = {});

// The path "-" is standard input.
GraphFile read_graph_file(std::string const& path, ReadOptions const& options = {});

} // namespace scansion::tools
