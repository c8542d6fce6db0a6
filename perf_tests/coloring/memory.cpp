// SPDX-License-Identifier: BSD-3-Clause
// The most memory that Scansion holds during a call, as Kokkos Tools sees it. The pools keep their
// memory, so each figure includes what the benchmarks before it left there.

#include "elements/molecules.hpp"
#include "graph/data.hpp"
#include "scan/data.hpp"

#include <bonded_terms.hpp>
#include <scansion/scansion.hpp>

#include <string_view>

namespace scansion::perf {
namespace {

std::uint64_t live_bytes = 0;
std::uint64_t peak_bytes = 0;
bool rows_count = false; // a graph is the input of a coloring, but part of the cost of elements

bool is_counted(std::string_view label) {
  return label.rfind("scansion::", 0) == 0 &&
         (rows_count || (label != "scansion::row_map" && label != "scansion::entries"));
}

// Also starts a new peak.
void watch_allocations() {
  namespace tools = Kokkos::Tools::Experimental;
  tools::set_allocate_data_callback(
      [](Kokkos::Tools::SpaceHandle, char const* label, void const*, std::uint64_t bytes) {
        live_bytes += is_counted(label) ? bytes : 0;
        peak_bytes = std::max(peak_bytes, live_bytes);
      });
  tools::set_deallocate_data_callback(
      [](Kokkos::Tools::SpaceHandle, char const* label, void const*, std::uint64_t bytes) {
        live_bytes -= is_counted(label) ? bytes : 0;
      });
  peak_bytes = live_bytes;
}

template <class Exec, class Scan>
void add_scan(std::string const& name, Scan scan) {
  add<Exec>({"memory", name, largest_size<Exec>(), "scansion"}, [=](Trial& trial) {
    ScanData<int, Exec> const data(largest_size<Exec>());
    watch_allocations();
    trial.seconds = sample(Exec{}, [&] { scan(data); });
    trial.counters["percent_of_input"] =
        100.0 * static_cast<double>(peak_bytes) / static_cast<double>(data.size() * sizeof(int));
    require(data.holds_sums(), "wrong sums");
  });
}

// Colors and a plan for that many dihedrals, both held at once.
void measure_elements(Trial& trial, Index count) {
  Device const exec;
  example::BondedTerms<Device::memory_space> const terms(
      example::replicate(molecular_cell(), atoms_with_dihedrals(count)));
  auto const list = terms.get<example::Dihedral>().list();
  rows_count = true;
  watch_allocations();
  trial.seconds = sample(exec, [&] {
    auto const graph = element_graph(exec, list);
    auto const coloring = color(exec, graph);
    auto const plan = scatter_plan(exec, list);
    require(is_valid_coloring(exec, graph, coloring), "invalid coloring");
  });
  rows_count = false;
  trial.counters["bytes_an_element"] =
      static_cast<double>(peak_bytes) / static_cast<double>(list.count);
}

void measure_coloring(Trial& trial, std::string const& name) {
  watch_allocations(); // what building the graph leaves in the pools counts too
  auto const& data = GraphData<Device>::get(name);
  auto const graph = graph_view(data.row_map, data.built.entries());
  watch_allocations();
  time_coloring<Device>(
      trial, name, 0, [&] { return color(Device{}, graph); },
      [](auto const& coloring) { return std::pair(coloring.colors, coloring.num_colors); });
  trial.bytes = 0; // a watched call is no match for a copy
  trial.counters["bytes_a_vertex"] = static_cast<double>(peak_bytes) / graph.num_vertices();
}

// For a list with no repeat or self-loop. The graph counts, but not what colorings left in pools.
void measure_building(Trial& trial, std::string const& name) {
  watch_allocations();
  auto const& data = GraphData<Device>::get(name);
  int const num_vertices = data.built.num_vertices();
  std::uint64_t const pooled = live_bytes;
  std::size_t num_entries = 0;
  rows_count = true;
  watch_allocations();
  trial.seconds = sample(Device{}, [&] {
    num_entries = graph_from_edges(Device{}, num_vertices, data.edges).entries().size();
  });
  rows_count = false;
  trial.counters["bytes_a_vertex_or_edge"] =
      static_cast<double>(peak_bytes - pooled) /
      static_cast<double>(num_vertices + data.edges.extent(0));
  require(num_entries == data.edges.size(), "wrong graph");
}

void add_memory() {
  using Exec = Device;
  add_scan<Exec>("scan", [](auto const& data) { inclusive_scan(Exec{}, data.in, data.out); });
  add_scan<Exec>("segmented", [](auto const& data) {
    Kokkos::View<Index*> const ends("ends", 2);
    Kokkos::deep_copy(Kokkos::subview(ends, 1), data.size());
    segmented_inclusive_scan(Exec{}, offsets(ends), data.in, data.out);
  });
  for (NamedGraph const& named : graphs_of_run())
    add<Exec>({"memory", "color_" + named.name, 0, "scansion"},
              [name = named.name](Trial& trial) { measure_coloring(trial, name); });
  for (Index const count : quick_or_full<Sizes>({100'000}, {100'000, 1'000'000}))
    add<Exec>({"memory", "elements_" + system_name(), count, "scansion"},
              [=](Trial& trial) { measure_elements(trial, count); });
  for (WorstGraph const& graph : worst_graphs_of_run()) {
    add<Exec>({"worst_memory", graph.shape, graph.size, "scansion_from_edges"},
              [=](Trial& trial) { measure_building(trial, graph.name()); });
    add<Exec>({"worst_memory", graph.shape, graph.size, "scansion"},
              [=](Trial& trial) { measure_coloring(trial, graph.name()); });
  }
}

[[maybe_unused]] bool const added = add_later(add_memory);

} // namespace
} // namespace scansion::perf
