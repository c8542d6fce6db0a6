// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Reads the topology of LAMMPS data files. Needs no Kokkos.

#include "graph_file.hpp"

#include <map>

namespace scansion::tools {

struct ElementKind {
  char const* name; // in the header, and but for letter case the keyword of its section
  int corners;
};

inline constexpr std::array<ElementKind, 4> element_kinds{
    {{"bonds", 2}, {"angles", 3}, {"dihedrals", 4}, {"impropers", 4}}};

// The rows of one section, in the file's order.
struct Elements {
  int corners = 0;
  std::vector<std::uint64_t> ids;
  std::vector<int> atoms; // `corners` for each, as rows of the Atoms section from 0
};

struct DataFile {
  int num_atoms = 0;
  std::array<Elements, element_kinds.size()> elements;
  // With `keep_text`, the rows of each section by its keyword in lower case, and of the header by
  // "".
  std::map<std::string, std::vector<std::string>> text;
};

// Throws std::runtime_error with the text "name:line: cause".
DataFile read_data_file(std::istream& input, std::string const& name,
                        ReadOptions const& options = {});

// The path "-" is standard input.
DataFile read_data_file(std::string const& path, ReadOptions const& options = {});

} // namespace scansion::tools
