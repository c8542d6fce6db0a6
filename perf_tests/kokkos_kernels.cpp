// SPDX-License-Identifier: BSD-3-Clause
// Kokkos Kernels' colorings of the same graphs. Freeing the handle is off the clock.

#include "graph_data.hpp"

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
void time_method(benchmark::State& state, std::string const& name,
                 KokkosGraph::ColoringAlgorithm method) {
  auto const& data = GraphData<Exec>::get(name);
  int const size = data.built.num_vertices();
  measure_coloring<Exec>(
      state, name, 1,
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
void time_method(benchmark::State& state, std::string const& name,
                 KokkosGraph::GraphColoringAlgorithmDistance2 method) {
  auto const& data = GraphData<Exec>::get(name);
  measure_coloring<Exec>(
      state, name, 1,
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
void add_methods() {
  for (std::string const name : distance_two_names)
    for (auto const& method : {std::pair("/kernels_default", KokkosGraph::COLORING_D2_DEFAULT),
                               std::pair("/kernels_serial", KokkosGraph::COLORING_D2_SERIAL),
                               std::pair("/kernels_vb", KokkosGraph::COLORING_D2_VB),
                               std::pair("/kernels_vbbit", KokkosGraph::COLORING_D2_VB_BIT),
                               std::pair("/kernels_nbbit", KokkosGraph::COLORING_D2_NB_BIT)})
      add<Exec>("distance_two", name + method.first,
                [=](benchmark::State& state) { time_method<Exec>(state, name, method.second); });

  std::pair<char const*, KokkosGraph::ColoringAlgorithm> const methods[] = {
      {"/kernels_default", KokkosGraph::COLORING_DEFAULT},
      {"/kernels_vb", KokkosGraph::COLORING_VB},
      {"/kernels_vbbit", KokkosGraph::COLORING_VBBIT},
      {"/kernels_vbcs", KokkosGraph::COLORING_VBCS},
      {"/kernels_vbdbit", KokkosGraph::COLORING_VBDBIT}};
  for (std::string const name : graph_names)
    for (auto const& method : methods)
      // VBDBIT takes minutes on the power-law graph.
      if (name != "power_law" || method.second != KokkosGraph::COLORING_VBDBIT)
        add<Exec>("color", name + method.first,
                  [=](benchmark::State& state) { time_method<Exec>(state, name, method.second); });
}

[[maybe_unused]] bool const added = add_for_spaces(add_methods<Device>, add_methods<Host>);

} // namespace
} // namespace scansion::perf
