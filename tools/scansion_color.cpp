// SPDX-License-Identifier: BSD-3-Clause
// scansion-color: colors the graph in a file, verifies the result and prints a summary.

#include "command_line.hpp"
#include "report.hpp"
#include "terminal.hpp"

namespace scansion::tools {
namespace {

constexpr int exit_failure = 1;

GraphFile read_input(Command const& command) {
  ProgressLine line;
  ReadOptions options = command.reading;
  options.progress = [&line](std::uint64_t read, std::uint64_t size) { line.update(read, size); };
  return read_graph_file(command.input, options);
}

Outcome color_input(GraphFile const& file, Command const& command) {
  DivertedOutput const diverted;
  KokkosSession const kokkos(command.kokkos_flags);
  return color_file(file, command.request);
}

void write_colors(OutputFile& output, GraphFile const& file, std::vector<int> const& colors) {
  for (std::size_t v = 0; v < colors.size(); ++v)
    output.write(std::to_string(file.id_of(v)) + ' ' + std::to_string(colors[v]) + '\n');
  output.commit();
}

int run(int argc, char** argv) {
  Command command;
  if (auto const status = parse_command(argc, argv, command))
    return *status;
  if (command.kokkos_help) {
    KokkosSession const kokkos(command.kokkos_flags);
    return 0;
  }

  // Opened first, so that a bad path shows before the work is done.
  std::optional<OutputFile> output;
  if (command.output)
    output.emplace(*command.output);
  GraphFile const file = read_input(command);
  Outcome const outcome = color_input(file, command);
  if (output && outcome.valid)
    write_colors(*output, file, outcome.colors);

  Report const report(command.request, outcome);
  if (command.json)
    report.print_json(std::cout);
  else
    report.print_summary(command.output && is_standard_output(*command.output) ? std::cerr
                                                                               : std::cout);
  if (!std::cout.flush())
    throw std::runtime_error("cannot write to standard output");
  return outcome.valid ? 0 : exit_failure;
}

} // namespace
} // namespace scansion::tools

int main(int argc, char** argv) {
  // Otherwise std::cin takes an error for the end of its input.
  std::ios::sync_with_stdio(false);
  try {
    return scansion::tools::run(argc, argv);
  } catch (std::bad_alloc const&) {
    std::cerr << "scansion-color: out of memory\n";
  } catch (std::exception const& error) {
    std::cerr << "scansion-color: " << error.what() << '\n';
  }
  return scansion::tools::exit_failure;
}
