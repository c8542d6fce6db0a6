// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// What the names in a table's header say of its columns.

#include "sample.hpp"

#include <array>

namespace scansion::tools::column_names {

using ColumnPair = std::array<int, 2>; // from 0, in ascending order
using Words = std::initializer_list<std::string_view>;

// Only the letters and digits, in lower case, so that "Source ID" and "source_id" are the same.
inline std::string key_of(std::string_view name) {
  std::string key;
  for (char const c : name)
    if (is_letter(c) || is_digit(c))
      key += lowercase(c);
  return key;
}

inline Cells keys_of(Cells names) {
  for (std::string& name : names)
    name = key_of(name);
  return names;
}

// The first column whose key is one of `firsts`, and the first whose key is one of `seconds`. The
// `affix` must stand before or after each.
inline std::optional<ColumnPair> find_pair(Cells const& keys, Words firsts, Words seconds,
                                           std::string const& affix = "") {
  auto const find = [&](Words words) {
    return static_cast<int>(std::find_if(keys.begin(), keys.end(),
                                         [&](std::string const& key) {
                                           return any_of(words, [&](std::string_view word) {
                                             return key.size() == word.size() + affix.size() &&
                                                    (key == std::string(word) + affix ||
                                                     key == affix + std::string(word));
                                           });
                                         }) -
                            keys.begin());
  };
  int const first = find(firsts);
  int const second = find(seconds);
  if (std::max(first, second) == static_cast<int>(keys.size()))
    return std::nullopt;
  return ColumnPair{std::min(first, second), std::max(first, second)};
}

inline constexpr std::array vertex_words{"nodeid", "id",    "node", "vertexid",
                                         "vertex", "index", "name"};

// Columns whose names leave no doubt, such as "source" and "target", or "from_id" and "to_id".
inline std::optional<ColumnPair> source_and_target(Cells const& names) {
  Cells const keys = keys_of(names);
  Words const sources{"source", "src", "from", "fromnodeid"};
  Words const targets{"target", "dst", "destination", "to", "tonodeid", "dest", "tgt"};
  std::optional<ColumnPair> pair = find_pair(keys, sources, targets);
  for (char const* const affix : vertex_words)
    if (!pair)
      pair = find_pair(keys, sources, targets, affix);
  return pair;
}

// Columns whose names suggest the ends of an edge, such as "node1" and "node2", or "u" and "v".
inline std::optional<ColumnPair> likely_ends(Cells const& names) {
  Cells const keys = keys_of(names);
  for (char const* const affix : vertex_words)
    for (auto const& [first, second] :
         {std::pair{"0", "1"}, {"1", "2"}, {"a", "b"}, {"i", "j"}, {"start", "end"}})
      if (auto const pair = find_pair(keys, {first}, {second}, affix))
        return pair;
  for (auto const& [first, second] : {std::pair{"u", "v"},
                                      {"i", "j"},
                                      {"row", "col"},
                                      {"row", "column"},
                                      {"head", "tail"},
                                      {"parent", "child"},
                                      {"sender", "receiver"},
                                      {"sender", "recipient"},
                                      {"origin", "destination"},
                                      {"origin", "dest"},
                                      {"source", "sink"}})
    if (auto const pair = find_pair(keys, {first}, {second}))
      return pair;
  return std::nullopt;
}

// Whether the header names three corners, as in "node1,node2,node3".
inline bool names_three_vertices(Cells const& names) {
  Cells const keys = keys_of(names);
  return any_of(vertex_words, [&](char const* affix) {
    return find_pair(keys, {"1"}, {"2"}, affix) && find_pair(keys, {"2"}, {"0", "3"}, affix);
  });
}

// The index that pandas or R writes first, and what they call it when they write it again.
inline bool is_unnamed_index(std::string_view name) {
  return name.empty() || name == "...1" || starts_with(key_of(name), "unnamed");
}

// A name for the row itself. It may also be that of a vertex, as in "id,friend".
inline bool may_number_rows(std::string_view name) {
  return is_one_of(key_of(name), {"id", "index", "idx", "row", "rowid", "no", "nr", "number", "key",
                                  "edge", "edgeid", "eid", "link", "linkid"});
}

// A name for a property of the edge, and not for one of its ends.
inline bool is_attribute(std::string_view name) {
  return is_one_of(key_of(name),
                   {"weight", "weights", "value", "cost", "length", "distance", "capacity", "count",
                    "score", "rating", "sign", "time", "timestamp", "date", "year", "type", "label",
                    "relation", "interaction"});
}

inline bool may_name_vertices(std::string_view name) {
  return !is_unnamed_index(name) && !may_number_rows(name) && !is_attribute(name);
}

} // namespace scansion::tools::column_names
