// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "edge_list.hpp"

#include <scansion/graph.hpp>

namespace scansion::tools {

template <class Exec>
auto upload_edges(Exec const& exec, EdgeList const& list) {
  Kokkos::View<int const* [2], Kokkos::LayoutRight, Kokkos::HostSpace> const edges(
      reinterpret_cast<int const*>(list.edges.data()), list.edges.size());
  Kokkos::View<int* [2], Kokkos::LayoutRight, typename Exec::memory_space> copy(
      Kokkos::view_alloc(Kokkos::WithoutInitializing, "edges"), list.edges.size());
  Kokkos::deep_copy(exec, copy, edges);
  exec.fence();
  return copy;
}

template <class Exec>
BuiltGraph<typename Exec::memory_space> upload_graph(Exec const& exec, EdgeList const& list) {
  return graph_from_edges(exec, list.num_vertices, upload_edges(exec, list));
}

} // namespace scansion::tools
