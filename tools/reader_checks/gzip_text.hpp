// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Makes gzip files for the tests and the fuzzer of the readers.

#include <zlib.h>

#include <stdexcept>
#include <string>
#include <string_view>

namespace scansion::tools {

// The text as one gzip member.
inline std::string gzip(std::string_view text) {
  constexpr int gzip_wrapper = 16;
  constexpr int memory_level = 8;
  z_stream zlib{};
  if (deflateInit2(&zlib, Z_BEST_SPEED, Z_DEFLATED, gzip_wrapper + MAX_WBITS, memory_level,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::runtime_error("zlib cannot start");
  std::string input(text);
  std::string packed(deflateBound(&zlib, input.size()), '\0');
  zlib.next_in = reinterpret_cast<Bytef*>(input.data());
  zlib.avail_in = static_cast<uInt>(input.size());
  zlib.next_out = reinterpret_cast<Bytef*>(packed.data());
  zlib.avail_out = static_cast<uInt>(packed.size());
  deflate(&zlib, Z_FINISH); // the bound leaves room for all of it
  packed.resize(zlib.total_out);
  deflateEnd(&zlib);
  return packed;
}

} // namespace scansion::tools
