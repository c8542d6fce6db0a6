// SPDX-License-Identifier: BSD-3-Clause
#include "options.hpp"

#include "ranks.hpp"

#include <CLI/CLI.hpp>
#include <benchmark/benchmark.h>

namespace scansion::perf {
namespace {

Options given;

constexpr char const* other_flags = R"(Google Benchmark and Kokkos take their flags too, such as:
  --benchmark_filter=REGEX    run only the names that match
  --benchmark_list_tests      list the names
  --benchmark_repetitions=N   run each N times, and pool the samples

Under mpirun or srun every rank runs every benchmark at once, and the slowest is reported.
The exit status is 1 if a benchmark failed, and 2 if none could run.)";

// Peers count elements in an int, and a float sum of more drifts too far to be verified.
constexpr double largest_size = 1 << 30;

std::int64_t size_from(std::string const& text) {
  bool const is_power = text.rfind("2^", 0) == 0;
  char* end = nullptr;
  double const number = std::strtod(text.c_str() + (is_power ? 2 : 0), &end);
  double const size = is_power ? std::exp2(number) : number;
  if (text == "2^" || *end != '\0' || size != std::floor(size) || size < 1 || size > largest_size)
    throw std::invalid_argument("--sizes takes whole numbers from 1 to 2^30, not '" + text + "'");
  return static_cast<std::int64_t>(size);
}

// Whether this rank passes the word on. Refuses what Google Benchmark would answer with the exit
// status 0 or 1, since those are kept for results.
bool passes_on(std::string const& word) {
  std::string const flag = word.substr(0, word.find('='));
  std::string const value = word == flag ? "" : word.substr(flag.size() + 1);
  if (flag == "--benchmark_repetitions" && std::strtol(value.c_str(), nullptr, 10) < 1)
    throw std::invalid_argument(flag + "=N takes a whole number of 1 or more");
  bool const is_off = value == "false" || value == "0" || value == "no" || value == "off";
  if (flag == "--benchmark_enable_random_interleaving" && !is_off && ranks::count() > 1)
    throw std::invalid_argument("random interleaving needs one rank, since each draws its order");
  if (flag == "--benchmark_out" && ranks::own() != 0) // or all ranks would write that file
    return false;
  if (flag == "--benchmark_out" && !value.empty() && !std::ofstream(value, std::ios::app))
    throw std::invalid_argument("cannot write " + value);
  return true;
}

} // namespace

void read_options(int& argc, char** argv) {
  CLI::App app("Times Scansion beside its peers, and verifies every result.");
  app.allow_extras()->footer(other_flags);
  app.option_defaults()->take_last();
  auto const is_file = [](std::string const& name) { // CLI11 would take the next flag for one
    return name.empty() || name.rfind("--", 0) == 0 ? "the name of a file is missing" : "";
  };
  std::vector<std::string> lengths;
  app.add_flag("--full,!--quick", given.full, "Large inputs, or by default small ones");
  app.add_option("--sizes", lengths, "The lengths of the arrays, such as 1000,1e6,2^24")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->take_all();
  app.add_option("--seconds", given.seconds, "How long to sample each benchmark")
      ->check(CLI::PositiveNumber);
  app.add_option("--graph", given.graphs, "Color this graph, not generated ones; may be repeated")
      ->check(is_file)
      ->allow_extra_args(false)
      ->take_all();
  app.add_option("--data", given.data_file, "Assemble the forces of this LAMMPS data file")
      ->check(is_file);
  app.add_option("--json", given.json, "Save the results, for scansion-perf-report")
      ->check(is_file);
  try {
    app.parse(argc, argv);
  } catch (CLI::CallForHelp const&) {
    given.help = app.help();
    return;
  }
  for (std::string const& text : lengths)
    if (std::count(given.sizes.begin(), given.sizes.end(), size_from(text)) == 0)
      given.sizes.push_back(size_from(text));

  static std::vector<std::string> rest = app.remaining(); // static, since argv points into it
  argc = 1;
  for (std::string& word : rest)
    if (passes_on(word))
      argv[argc++] = word.data();
  benchmark::Initialize(&argc, argv, [] { // in place of printing its usage and exiting
    throw std::invalid_argument("a --benchmark_ option has a value that it does not take");
  });
  argv[argc] = nullptr;
}

Options const& options() {
  return given;
}

} // namespace scansion::perf
