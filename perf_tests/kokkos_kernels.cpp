// SPDX-License-Identifier: BSD-3-Clause
// Kokkos Kernels' colorings of the same graphs. Freeing the handle is off the clock.

#include "graph_data.hpp"

#include <KokkosGraph_Distance1Color.hpp>
#include <KokkosKernels_Handle.hpp>

#include <memory>

namespace scansion::perf {
namespace {

template <class Exec>
void time_method(benchmark::State& state, std::string const& name,
                 KokkosGraph::ColoringAlgorithm method) {
  using Memory = typename Exec::memory_space;
  using Handle =
      KokkosKernels::Experimental::KokkosKernelsHandle<int, int, double, Exec, Memory, Memory>;
  auto const& data = GraphData<Exec>::get(name);
  int const size = data.built.num_vertices();
  measure_coloring<Exec>(
      state, name, 1,
      [&] {
        auto handle = std::make_unique<Handle>();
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
void add_methods() {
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
