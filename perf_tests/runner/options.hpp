// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// What the command line asks for.

#include <cstdint>
#include <string>
#include <vector>

namespace scansion::perf {

using Sizes = std::vector<std::int64_t>;

struct Options {
  std::string help; // the text to print, if the user asked for it
  bool full = false;
  double seconds = 0; // that the samples of a benchmark add up to; 0 leaves it to the suite
  Sizes sizes;
  std::vector<std::string> graphs;
  std::string data_file;
  std::string json;
};

// Takes the runner's and Google Benchmark's flags out of the arguments, and leaves the rest for
// Kokkos. Throws if one has a bad value.
void read_options(int& argc, char** argv);

Options const& options();

template <class T>
T quick_or_full(T const& quick, T const& full) {
  return options().full ? full : quick;
}

// The lengths of a family of scans.
inline Sizes sizes(Sizes const& quick, Sizes const& full) {
  return options().sizes.empty() ? quick_or_full(quick, full) : options().sizes;
}

} // namespace scansion::perf
