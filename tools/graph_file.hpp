// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Reads graphs and sparse matrices from text. Needs no Kokkos.

#include "edge_list.hpp"

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string>

namespace scansion::tools {

enum class Format { Automatic, MatrixMarket, Dimacs, Edges };

struct ReadOptions {
  Format format = Format::Automatic;
  // Coloring takes memory for every vertex, and a header of a few bytes can declare billions.
  int max_vertices = 50'000'000;
  bool allow_rectangular = false;
  bool keep_text = false; // of a data file
  // The size is 0 where it is not known.
  std::function<void(std::uint64_t bytes_read, std::uint64_t size)> progress;
};

// A file's entries as it lists them, with ids from 0. In a matrix, an edge is (row, column).
struct GraphFile {
  EdgeList graph;                 // a vertex for each row
  int num_columns = 0;            // as many as rows, unless allow_rectangular was set
  bool symmetric = true;          // whether an entry also stands for its mirror image
  std::vector<std::uint64_t> ids; // of an edge list's vertices, ascending

  // What the file calls a vertex, row or column.
  std::uint64_t id_of(std::size_t vertex) const { return ids.empty() ? vertex + 1 : ids[vertex]; }
};

// Throws std::runtime_error with the text "name:line: cause".
GraphFile read_graph_file(std::istream& input, std::string const& name,
                          ReadOptions const& options = {});

// The path "-" is standard input.
GraphFile read_graph_file(std::string const& path, ReadOptions const& options = {});

} // namespace scansion::tools
