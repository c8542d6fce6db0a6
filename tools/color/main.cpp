// SPDX-License-Identifier: BSD-3-Clause
// scansion-color: colors the graph in a file, verifies the result and prints a summary.

#include "command_line.hpp"
#include "report.hpp"
#include "terminal.hpp"

#include <sstream>

namespace scansion::tools {
namespace {

constexpr int exit_failure = 1;

template <class File>
File read_input(File (*read)(std::string const&, ReadOptions const&), Command const& command) {
  ProgressLine line;
  ReadOptions options = command.reading;
  options.progress = [&line](std::uint64_t done, std::uint64_t size) { line.update(done, size); };
  return read(command.input, options);
}

// A name that holds a blank or a quote is quoted as in CSV, so that its line has two fields.
std::string as_field(std::string const& name) {
  if (name.find_first_of(" \t\"") == std::string::npos)
    return name;
  std::ostringstream field;
  field << std::quoted(name, '"', '"');
  return field.str();
}

// id_of(k) is what the file calls the k-th thing colored.
template <class File, class IdOf>
Outcome color_and_write(File const& file, IdOf const& id_of, Command const& command,
                        std::optional<OutputFile>& output) {
  Outcome outcome;
  {
    DivertedOutput const diverted;
    KokkosSession const kokkos(command.kokkos_flags);
    outcome = color_file(file, command.request);
  }
  if (output && outcome.valid) {
    for (std::size_t k = 0; k < outcome.colors.size(); ++k)
      output->write(id_of(k) + ' ' + std::to_string(outcome.colors[k]) + '\n');
    output->commit();
  }
  return outcome;
}

std::pair<Source, Outcome> color_input(Command const& command, std::optional<OutputFile>& output) {
  if (command.request.problem == Problem::Elements) {
    auto const file = read_input<DataFile>(read_data_file, command);
    auto const& ids = file.elements.at(command.request.element_kind).ids;
    auto const id_of = [&](std::size_t e) { return std::to_string(ids[e]); };
    return {{"lammps", {}}, color_and_write(file, id_of, command, output)};
  }
  auto const file = read_input<GraphFile>(read_graph_file, command);
  auto const id_of = [&](std::size_t v) {
    return file.names.empty() ? std::to_string(file.id_of(v)) : as_field(file.names[v]);
  };
  return {{name_of(file.format), file.id_columns}, color_and_write(file, id_of, command, output)};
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
  auto const [source, outcome] = color_input(command, output);

  Report const report(source, command.request, outcome);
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
