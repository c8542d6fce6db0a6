// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// How a benchmark is registered, timed and failed. Scansion and its peers share all of it.

#include "options.hpp"

#include <functional>
#include <map>
#include <stdexcept>

namespace scansion::perf {

// The methods of one family, space, input and size are compared. Those whose names do not start
// with "scansion" are the peers.
struct Case {
  std::string family;
  std::string input;
  std::int64_t size; // 0 for an input with a size of its own, such as a graph
  std::string method;
};

// Whether a fence follows each call, or many calls in a row.
enum class Timing { Single, Queued };

// What one run of a benchmark finds.
struct Trial {
  std::vector<double> seconds;
  std::int64_t bytes = 0; // the least that a call must read and write; 0 if unknown
  std::map<std::string, double> counters;
  Timing timing = Timing::Single; // the copy is timed alike
};

// A benchmark throws this to be skipped. Any other exception makes it fail.
struct Skipped : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline void require(bool holds, char const* otherwise) {
  if (!holds)
    throw std::runtime_error(otherwise);
}

// Calls time_once() for a warm-up and then many times, in step on all ranks. Returns its results in
// ascending order.
std::vector<double> take_samples(std::function<double()> const& time_once);

inline double median(std::vector<double> const& ascending) {
  return ascending[ascending.size() / 2];
}

struct Space {
  std::string name;
  double (*time_copy)(std::int64_t bytes,
                      Timing timing); // `bytes` counts those read and those written
};

void add_benchmark(Space const& space, Case const& what, std::function<void(Trial&)> const& body);

// Names the version of a peer in the results. For the initializer of a static variable.
bool note_peer_version(std::string const& peer, std::string const& version);

// Has add() called once the options are read. For the initializer of a static variable.
bool add_later(void (*add)());

} // namespace scansion::perf
