// SPDX-License-Identifier: BSD-3-Clause
#include "ranks.hpp"
#include "results.hpp"

#include <output_file.hpp>

#include <Kokkos_Core.hpp>

#include <iostream>
#include <optional>
#include <sstream>

namespace scansion::perf {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_unable = 2;

// Whether step() went through on all ranks. If not, one of them prints the prefix and why.
bool succeeds(std::string const& prefix, std::function<void()> const& step) {
  std::optional<std::string> why;
  try {
    step();
  } catch (std::exception const& error) {
    why = error.what();
  }
  ranks::Largest const first = ranks::largest(why ? 1 : 0);
  if (why && first.rank == ranks::own())
    std::cerr << prefix << ": " << *why << '\n';
  return first.value == 0;
}

int run_program(int argc, char** argv) {
  std::string const program = std::filesystem::path(argv[0]).filename();
  Run run;
  run.arguments.assign(argv + 1, argv + argc);
  if (!succeeds(program, [&] { ranks::start(argc, argv); }) ||
      !succeeds(program, [&] { read_options(argc, argv); }))
    return exit_unable;
  bool const speaks = ranks::own() == 0;
  if (!options().help.empty()) {
    std::cout << (speaks ? options().help : "");
    return 0;
  }
  if (tools::is_standard_output(options().json))
    std::cout.rdbuf(std::cerr.rdbuf()); // the table must not get into the JSON

  std::optional<Kokkos::ScopeGuard> kokkos;
  std::optional<tools::OutputFile> json; // opened first, so that a bad path wastes no run
  auto const prepare = [&] {
    if (argc > 1)
      throw std::invalid_argument(std::string("cannot use ") + argv[1] + "; see --help");
    if (speaks && !options().json.empty())
      json.emplace(options().json);
    register_suite();
  };
  auto const measure = [&] {
    std::ostringstream configuration;
    Kokkos::print_configuration(configuration);
    run.kokkos_configuration = configuration.str();
    run.kokkos_version = KOKKOS_VERSION;
    run.mapping = gather_mapping(own_place());
    if (speaks)
      print(run.mapping, std::cerr);
    run.results = run_suite();
    if (json && !run.results.empty()) {
      json->write(json_text(run));
      json->commit();
    }
  };
  if (!succeeds(program + ": Kokkos cannot start", [&] { kokkos.emplace(argc, argv); }) ||
      !succeeds(program, prepare) || !succeeds(program, measure))
    return exit_unable;

  int status = 0;
  for (Result const& result : run.results)
    if (result.status == Status::Failed) {
      status = exit_failed;
      if (speaks)
        std::cerr << "FAILED " << result.name() << ": " << result.message << '\n';
    }
  return status;
}

} // namespace
} // namespace scansion::perf

int main(int argc, char** argv) {
  int const status = scansion::perf::run_program(argc, argv);
  scansion::perf::ranks::finish();
  return status;
}
