// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <cerrno>
#include <fstream>
#include <iostream>
#include <system_error>

namespace scansion::tools {

// Returns read(stream, name). The path "-" is standard input.
template <class Read>
auto with_input(std::string const& path, Read const& read) {
  if (path == "-")
    return read(std::cin, "<stdin>");
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw std::system_error(errno, std::generic_category(), path);
  return read(file, path);
}

} // namespace scansion::tools
