// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Reads the topology of LAMMPS data files. Needs no Kokkos.

#include "graph_file.hpp"

#include <map>

namespace scansion::tools {

struct ElementKind {
  char const* name; // as in the header line "12 bonds" and, capitalized, the section "Bonds"
  int corners;
};

inline constexpr std::array<ElementKind, 4> element_kinds{
    {{"bonds", 2}, {"angles", 3}, {"dihedrals", 4}, {"impropers", 4}}};

// The rows of one section, in the file's order.
struct Elements {
  int corners = 0;
  std::vector<std::uint64_t> ids;
  std::vector<int> atoms; // `corners` for each element: row numbers in Atoms, from 0
};

struct DataFile {
  int num_atoms = 0;
  std::array<Elements, element_kinds.size()> elements;
  // Filled only with `keep_text`: the rows of each section, by its keyword in lower case. The
  // header's lines have the empty keyword.
  std::map<std::string, std::vector<std::string>> text;
};

// Throws std::runtime_error with the text "name:line: cause".
DataFile read_data_file(std::istream& input, std::string const& name,
                        ReadOptions const& options = {});

// The path "-" is standard input.
DataFile read_data_file(std::string const& path, ReadOptions const& options = {});

} // namespace scansion::tools
