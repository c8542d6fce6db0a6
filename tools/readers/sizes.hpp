// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Checks of the sizes that a header declares. Nothing is allocated from them: the list of entries
// grows as entries arrive.

#include "text/fields.hpp"

#include <climits>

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

inline std::string too_many(std::uint64_t declared, char const* items) {
  return "there are more than the " + std::to_string(declared) + " " + items + " declared";
}

inline std::string too_few(std::uint64_t found, std::uint64_t declared, char const* items) {
  return "the file ends after " + std::to_string(found) + " of " + std::to_string(declared) + " " +
         items;
}

} // namespace scansion::tools
