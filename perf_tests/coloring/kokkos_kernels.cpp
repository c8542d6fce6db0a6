// SPDX-License-Identifier: BSD-3-Clause
// Kokkos Kernels' colorings of the same graphs. Freeing the handle is off the clock.

#include "graph/data.hpp"

// GCC finds this in Kokkos Kernels 3.4's own distance-2 code, system header or not.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <KokkosGraph_Distance1Color.hpp>
#include <KokkosGraph_Distance2Color.hpp>
#include <KokkosKernels_Handle.hpp>

#include <memory>

namespace scansion::perf {
namespace {

template <class Exec, class Memory = typename Exec::memory_space>
using Handle =
    KokkosKernels::Experimental::KokkosKernelsHandle<int, int, double, Exec, Memory, Memory>;

template <class Exec>
void time_method(Trial& trial, std::string const& name, KokkosGraph::ColoringAlgorithm method) {
  auto const& data = GraphData<Exec>::get(name);
  int const size = data.built.num_vertices();
  time_coloring<Exec>(
      trial, name, 1,
      [&] {
        auto handle = std::make_unique<Handle<Exec>>();
        handle->create_graph_coloring_handle(method);
        KokkosGraph::Experimental::graph_color(handle.get(), size, size, data.row_map,
                                               data.built.entries());
        return handle;
      },
      [](auto const& handle) {
        auto* const result = handle->get_graph_coloring_handle();
        return std::pair(result->get_vertex_colors(), result->get_num_colors());
      });
}

template <class Exec>
void time_method(Trial& trial, std::string const& name,
                 KokkosGraph::GraphColoringAlgorithmDistance2 method) {
  auto const& data = GraphData<Exec>::get(name);
  time_coloring<Exec>(
      trial, name, 1,
      [&] {
        auto handle = std::make_unique<Handle<Exec>>();
        handle->create_distance2_graph_coloring_handle(method);
        KokkosGraph::Experimental::graph_color_distance2(handle.get(), data.built.num_vertices(),
                                                         data.row_map, data.built.entries());
        return handle;
      },
      [](auto const& handle) {
        auto* const result = handle->get_distance2_graph_coloring_handle();
        return std::pair(result->get_vertex_colors(), result->get_num_colors());
      },
      2);
}

template <class Exec>
void add_kernels() {
  using namespace KokkosGraph;
  for (NamedGraph const& graph : graphs_of_run()) {
    auto const add_method = [name = graph.name](char const* family, char const* who, auto method) {
      add<Exec>({family, name, 0, who},
                [=](Trial& trial) { time_method<Exec>(trial, name, method); });
    };
    add_method("color", "kernels_default", COLORING_DEFAULT);
    add_method("color", "kernels_vb", COLORING_VB);
    add_method("color", "kernels_vbbit", COLORING_VBBIT);
    add_method("color", "kernels_vbcs", COLORING_VBCS);
    if (graph.has_hubs) // VBDBIT takes minutes on hubs
      continue;
    add_method("color", "kernels_vbdbit", COLORING_VBDBIT);
    add_method("distance_two", "kernels_default", COLORING_D2_DEFAULT);
    add_method("distance_two", "kernels_serial", COLORING_D2_SERIAL);
    add_method("distance_two", "kernels_vb", COLORING_D2_VB);
    add_method("distance_two", "kernels_vbbit", COLORING_D2_VB_BIT);
    add_method("distance_two", "kernels_nbbit", COLORING_D2_NB_BIT);
  }
}

[[maybe_unused]] bool const kernels_noted =
    note_peer_version("Kokkos Kernels", SCANSION_KERNELS_VERSION);

[[maybe_unused]] bool const kernels_added = add_for_spaces(add_kernels<Device>, add_kernels<Host>);

} // namespace
} // namespace scansion::perf
