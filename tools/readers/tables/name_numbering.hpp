// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Turns edges between names into edges between vertices numbered in the byte order of the names.

#include "graph_file.hpp"
#include "sample.hpp"
#include "sizes.hpp"

#include <numeric>
#include <unordered_map>

namespace scansion::tools {

// What R, pandas, databases and spreadsheets write where a value is missing.
inline bool marks_missing_value(std::string_view cell) {
  return cell == "NA" || cell == "<NA>" || cell == "N/A" || cell == "nan" || cell == "NaN" ||
         cell == "NULL" || cell == "\\N" || starts_with_error_value(cell);
}

// Has the interface of IdNumbering. An id is the place of a name in the order of first appearance.
class NameNumbering {
public:
  // With `any_name`, the user has said that every id is a name, whatever it looks like.
  NameNumbering(LineReader const& lines, bool any_name) : lines_(lines), any_name_(any_name) {}

  int next_id(Fields& fields, char const* what) {
    auto const [entry, is_new] =
        places_.try_emplace(cell_from(fields.next()), static_cast<int>(places_.size()));
    if (is_new)
      check(entry->first, what);
    return entry->second;
  }

  void add_vertex(int) {} // next_id has already added it

  void add_edge(int u, int v) { edges_.push_back({u, v}); }

  bool has_more_than(std::size_t limit) const { return places_.size() > limit; }

  GraphFile finish() && {
    std::vector<std::pair<std::string, int>> sorted;
    sorted.reserve(places_.size());
    while (!places_.empty()) {
      auto entry = places_.extract(places_.begin());
      sorted.emplace_back(std::move(entry.key()), entry.mapped());
    }
    std::sort(sorted.begin(), sorted.end());
    GraphFile file(static_cast<int>(sorted.size()));
    std::vector<int> vertex_at(sorted.size());
    for (auto& [name, place] : sorted) {
      vertex_at[place] = static_cast<int>(file.names.size());
      file.names.push_back(std::move(name));
    }
    for (auto& edge : edges_)
      edge = {vertex_at[edge[0]], vertex_at[edge[1]]};
    file.graph.edges = std::move(edges_);
    return file;
  }

private:
  void check(std::string const& name, char const* what) const {
    auto const refuse = [&](char const* cause) {
      lines_.fail(std::string("the ") + what + " " + excerpt(name) + " " + cause);
    };
    if (name.empty())
      lines_.fail(std::string("the ") + what + " is missing");
    if (any_of(name, is_control))
      refuse("holds a control character");
    if (name[0] == '"' && std::count(name.begin(), name.end(), '"') == 1)
      refuse("opens a quote that its line does not close");
    if (!any_name_ && marks_missing_value(name))
      refuse("may mark a missing value; if it is a name, give --names");
    if (!any_name_ && is_comment_mark(name[0]))
      refuse("may start a comment; if it is a name, give --names");
  }

  LineReader const& lines_;
  bool any_name_;
  std::unordered_map<std::string, int> places_;
  std::vector<std::array<int, 2>> edges_;
};

} // namespace scansion::tools
