// SPDX-License-Identifier: BSD-3-Clause
// scansion-color: colors the graph in a file, verifies the result and prints a summary.

#include "matrix_market.hpp"
#include "upload_graph.hpp"

#include <scansion/coloring.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <iomanip>
#include <iostream>
#include <map>

namespace {

using Exec = Kokkos::DefaultExecutionSpace;

constexpr int exit_failure = 1;
constexpr int exit_usage = 2;

std::map<std::string, scansion::Order> const orders{
    {"auto", scansion::Order::Automatic},
    {"natural", scansion::Order::Natural},
    {"largest-first", scansion::Order::LargestFirst}};

std::ostream& row(char const* name) {
  return std::cout << std::left << std::setw(10) << name;
}

void print_class_sizes(scansion::Coloring<Exec::memory_space> const& coloring) {
  auto const colors = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, coloring.colors);
  std::vector<int> sizes(coloring.num_colors);
  for (std::size_t v = 0; v < colors.size(); ++v)
    ++sizes[colors(v)];
  auto const [smallest, largest] = std::minmax_element(sizes.begin(), sizes.end());
  row("classes") << *smallest << " to " << *largest << " vertices\n";
}

// Returns whether the coloring is valid.
bool color_and_report(scansion::tools::EdgeList const& list, std::string const& order) {
  Exec const exec;
  auto const graph = scansion::tools::upload_graph(exec, list);
  Kokkos::Timer const timer;
  auto const coloring = scansion::color(exec, graph, {orders.at(order)});
  double const seconds = timer.seconds();
  bool const valid = scansion::is_valid_coloring(exec, graph, coloring);

  row("vertices") << graph.num_vertices() << '\n';
  row("edges") << graph.entries().size() / 2 << '\n';
  row("order") << order << '\n';
  row("colors") << coloring.num_colors << '\n';
  if (valid && coloring.num_colors > 0)
    print_class_sizes(coloring);
  row("valid") << (valid ? "yes" : "NO") << '\n';
  row("time") << std::fixed << std::setprecision(3) << 1e3 * seconds << " ms on " << Exec::name()
              << '\n';
  return valid;
}

int run(int argc, char** argv) {
  std::string path;
  std::string order = "auto";
  CLI::App app("Colors the graph of a square Matrix Market file, and verifies the result.",
               "scansion-color");
  app.add_option("FILE", path, "A Matrix Market coordinate file")->required();
  app.add_option("--order", order, "The order in which vertices are colored")
      ->check(CLI::IsMember(orders))
      ->capture_default_str();
  app.set_version_flag("--version", "scansion-color " SCANSION_COLOR_VERSION);
  app.footer("Flags that start with --kokkos- go to Kokkos.");

  // Kokkos would take --help for itself, and start a device for nothing.
  std::vector<char*> ours{argv[0]};
  std::vector<char*> kokkos{argv[0]};
  for (int i = 1; i < argc; ++i)
    (std::string_view(argv[i]).rfind("--kokkos-", 0) == 0 ? kokkos : ours).push_back(argv[i]);
  try {
    app.parse(static_cast<int>(ours.size()), ours.data());
  } catch (CLI::ParseError const& error) {
    return app.exit(error) == 0 ? 0 : exit_usage;
  }

  auto const list = scansion::tools::read_matrix_market(path);
  int num_kokkos = static_cast<int>(kokkos.size());
  kokkos.push_back(nullptr);
  Kokkos::ScopeGuard const guard(num_kokkos, kokkos.data());
  return color_and_report(list, order) ? 0 : exit_failure;
}

} // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (std::exception const& error) {
    std::cerr << "scansion-color: " << error.what() << '\n';
    return exit_failure;
  }
}
