// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "characters.hpp"

namespace scansion::tools {

// Why a file that starts so cannot be read as text, or nothing if it may.
inline std::string why_not_text(std::string_view start) {
  // One layer of gzip is already unpacked here.
  for (auto const& [magic, program] : {std::pair{"\x1f\x8b", "gzip"},
                                       {"BZh9", "bzip2"},
                                       {"\3757zXZ", "xz"},
                                       {"\x28\xb5\x2f\xfd", "zstd"}})
    if (starts_with(start, magic))
      return std::string("the file is compressed with ") + program +
             "; unpack it first, or run: " + program + " -dc FILE | scansion-color -";
  if (starts_with(start, "PK\3\4"))
    return "the file is a zip archive or a workbook; unpack it, or save it as CSV";
  if (starts_with(start, "\xff\xfe") || starts_with(start, "\xfe\xff"))
    return "the file is UTF-16; save it as UTF-8 or ASCII";
  if (start.size() > 262 && start[256] == 0 && start.substr(257, 5) == "ustar")
    return "the file is a tar archive; unpack it first";
  return {};
}

} // namespace scansion::tools
