// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The record of a run. suite.cpp makes its results, and results.cpp writes it as JSON.

#include "mapping.hpp"
#include "trial.hpp"

namespace scansion::perf {

// Among ranks and repetitions, a later one wins over an earlier one.
enum class Status { Ok, Skipped, Failed };

struct Result {
  Case what;
  std::string space;
  Status status = Status::Ok;
  std::string message = {};
  Trial trial = {}; // with the samples of the slowest rank, over all repetitions
  int slowest_rank = 0;
  double copy_seconds = 0; // of a copy that moves as many bytes

  std::string group() const {
    return what.family + "/" + space + "/" + what.input +
           (what.size > 0 ? "/" + std::to_string(what.size) : "");
  }
  std::string name() const { return group() + "/" + what.method; }
  bool is_peer() const { return what.method.rfind("scansion", 0) != 0; }
};

// The "version", "commit", "compiler" and "flags" of this build. DescribeBuild.cmake defines it.
extern std::map<std::string, std::string> const build;

struct Run {
  std::vector<std::string> arguments;
  int kokkos_version = 0; // as KOKKOS_VERSION gives it
  std::string kokkos_configuration;
  Mapping mapping;
  std::vector<Result> results;
};

// Calls all that add_later() was given. Throws if one does, as for a bad file.
void register_suite();

// Runs what the filter selects, on all ranks at once. Throws if that is nothing.
std::vector<Result> run_suite();

// docs/benchmarks.md describes the format.
std::string json_text(Run const& run);

} // namespace scansion::perf
