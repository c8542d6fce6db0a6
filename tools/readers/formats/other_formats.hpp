// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Recognizes formats that are not read. Since any word may name a vertex, their lines could
// otherwise pass for edges.

#include "tables/sample.hpp"

namespace scansion::tools::other_formats {

inline constexpr char const* formats_read =
    "the formats that are read are Matrix Market, DIMACS, METIS, edge lists and LAMMPS data, and "
    "with --format also adjacency lists and matrices, edge indices and triangles";

// A format, and how one of its first lines starts, in lower case.
inline constexpr std::pair<char const*, char const*> openings[] = {
    {"GraphML", "<graphml"},
    {"GEXF", "<gexf"},
    {"HTML", "<!doctype html"},
    {"HTML", "<html"},
    {"Pajek", "*vertices"},
    {"Pajek", "*network"},
    {"Pajek", "*edges"},
    {"Pajek", "*arcs"},
    {"LEDA", "leda.graph"},
    {"GDF", "nodedef>"},
    {"Tulip", "(tlp"},
    {"UCINET DL", "dl n="},
    {"UCINET DL", "dl n ="},
    {"PLY", "format ascii"},
    {"PLY", "format binary_"},
    {"STL", "facet normal"},
    {"Gmsh", "$meshformat"},
    {"Medit", "meshversionformatted"},
    {"VTK", "dataset polydata"},
    {"VTK", "dataset unstructured_grid"},
    {"TSPLIB", "edge_weight_type"},
    {"TSPLIB", "edge_data_format"},
    {"graph6", ">>graph6<<"},
    {"sparse6", ">>sparse6<<"},
    {"Wavefront OBJ", "mtllib "},
    {"Git LFS pointer", "oid sha256:"}};

// A line in lower case, without its indentation, and its words.
struct Line {
  std::string text;
  Row words;
};

inline bool is_obj_element(Row const& words) {
  return words.cells.size() >= 4 && is_one_of(words[0], {"v", "vn", "f"}) &&
         std::all_of(words.cells.begin() + 1, words.cells.end(), [](std::string_view word) {
           return is_number(word.substr(0, word.find('/')));
         });
}

// The third line starts with a type, such as RUA for real, unsymmetric and assembled.
inline bool is_harwell_boeing_type(Row const& words) {
  std::string_view const type = words[0];
  return type.size() == 3 && contains("rcpiq", type.substr(0, 1)) &&
         contains("suhzr", type.substr(1, 1)) && contains("ae", type.substr(2)) &&
         is_number(words[1]) && is_number(words[2]) && is_number(words[3]);
}

// GML and DOT both start with "graph", and differ in the bracket that follows.
inline char const* by_bracket(Line const& line, std::string_view next_line) {
  std::string const keyword = line.text.substr(0, line.text.find_first_of(" \t[{"));
  if (!is_one_of(keyword, {"graph", "digraph", "strict"}))
    return nullptr;
  std::string const text = std::string(without_notes(line.text)).append(next_line.substr(0, 1));
  std::size_t const bracket = text.find_first_of("[{");
  return bracket == std::string::npos ? nullptr : text[bracket] == '[' ? "GML" : "DOT";
}

// The name of the format, or null. There must be a line.
inline char const* recognize(std::vector<Line> const& lines) {
  for (std::size_t k = 0; k < lines.size(); ++k) {
    for (auto const& [format, opening] : openings)
      if (starts_with(lines[k].text, opening))
        return format;
    if (auto const* format = by_bracket(lines[k], k + 1 < lines.size() ? lines[k + 1].text : ""))
      return format;
    if (is_obj_element(lines[k].words))
      return "Wavefront OBJ";
    if (k <= 2 && is_harwell_boeing_type(lines[k].words))
      return "Harwell-Boeing";
  }
  auto const& [text, words] = lines[0];
  if (is_one_of(words[0], {"off", "coff", "noff", "cnoff", "stoff"}) &&
      (words.cells.size() == 1 || is_number(words[1])) && !contains(text, ","))
    return "OFF";
  if (starts_with(text, "<?xml"))
    return "XML";
  if (text == "{" || text == "[" || starts_with(text, "{\"") || starts_with(text, "[{") ||
      starts_with(text, "[["))
    return "JSON";
  return nullptr;
}

inline void refuse(LineReader const& reader, Sample const& sample) {
  constexpr std::size_t most_lines = 20;
  std::vector<Line> lines;
  for (Row const& row : sample.rows) {
    if (lines.size() == most_lines)
      break;
    if (contains(row.text, {"\0", 1}))
      reader.fail_at(row.line, std::string("the file is not text; ") + formats_read);
    Line& line = lines.emplace_back();
    line.text = lowercased(row.text.substr(row.text.find_first_not_of(" \t")));
    line.words.cells = split_cells(reader, line.text, Fields::blanks);
  }
  if (char const* const format = lines.empty() ? nullptr : recognize(lines))
    reader.fail_at(sample.rows[0].line, std::string("the format of this file looks like ") +
                                            format + "; " + formats_read);
}

} // namespace scansion::tools::other_formats
