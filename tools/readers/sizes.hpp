// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Checks of the sizes that a header declares. Nothing is allocated from them: the list of entries
// grows as entries arrive.

#include "fields.hpp"
#include "large_vector.hpp"

#include <array>
#include <climits>
#include <vector>

namespace scansion::tools {

inline std::string past_the_limit(std::uint64_t count, int limit) {
  return count > INT_MAX ? "the limit of " + std::to_string(limit) + ", and the " +
                               std::to_string(INT_MAX) + " that --max-vertices can allow"
                         : "the limit of " + std::to_string(limit) + "; --max-vertices raises it";
}

[[noreturn]] inline void refuse_too_many_ids(LineReader const& lines, int limit) {
  lines.fail("the number of distinct ids is past " +
             past_the_limit(limit + std::uint64_t{1}, limit));
}

inline int next_dimension(LineReader const& lines, Fields& fields, char const* what, int limit) {
  std::uint64_t const count = fields.next_integer(what, 0, UINT64_MAX);
  if (count > static_cast<std::uint64_t>(limit))
    lines.fail(std::string("the ") + what + ", " + std::to_string(count) + ", is past " +
               past_the_limit(count, limit));
  return static_cast<int>(count);
}

// Counts from 0, where the file counts from 1.
inline int next_index(Fields& fields, char const* what, int dimension) {
  return static_cast<int>(fields.next_integer(what, 1, static_cast<std::uint64_t>(dimension))) - 1;
}

// Makes room for one more edge. Doubling would touch twice the memory, which costs as much as the
// parsing, so the room follows the share of the file that the edges so far took up.
inline void make_room(std::vector<std::array<int, 2>>& edges, LineReader const& lines) {
  if (edges.size() < edges.capacity())
    return;
  double growth = 1.1 * lines.whole_over_read();
  while (growth > 64) // a large file may hold few edges
    growth /= 32;
  reserve_large(
      edges, static_cast<std::size_t>(std::max(growth, 2.0) * static_cast<double>(edges.size())));
}

inline std::string too_many(std::uint64_t declared, char const* items) {
  return "there are more than the " + std::to_string(declared) + " " + items + " declared";
}

inline std::string too_few(std::uint64_t found, std::uint64_t declared, char const* items) {
  return "the file ends after " + std::to_string(found) + " of " + std::to_string(declared) + " " +
         items;
}

} // namespace scansion::tools
