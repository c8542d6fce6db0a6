// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Kokkos Kernels' matrices as graphs, and Scansion's colorings in its handles. The types are taken
/// by their members, so this header needs none of Kokkos Kernels' own.

#include <scansion/coloring.hpp>
#include <scansion/detail/coloring/handle_colors.hpp>
#include <scansion/distance_two.hpp>
#include <scansion/permute.hpp>

#include <cstdint>

namespace scansion {

/// The graph of a StaticCrsGraph, with no copy. That type does not know its number of columns, so
/// there are no ghosts. For ghosts, pass the matrix, or the row map, the entries and that number.
template <class CrsGraph>
auto graph_view(CrsGraph const& graph) -> decltype(graph_view(graph.row_map, graph.entries)) {
  return graph_view(graph.row_map, graph.entries);
}

/// The graph of a CrsMatrix, with no copy. Ids from numRows() up to numCols() are ghosts.
template <class CrsMatrix>
auto graph_view(CrsMatrix const& matrix) -> decltype(graph_view(matrix.graph)) {
  // A square matrix that was made from its graph counts its columns only up to the last one used.
  return graph_view(matrix.graph.row_map, matrix.graph.entries,
                    detail::greater<std::int64_t>(matrix.numRows(), matrix.numCols()));
}

/// The graph that joins two columns of a CrsMatrix if a row has entries in both.
template <class Exec, class CrsMatrix>
DistanceTwoGraph<typename Exec::memory_space> column_graph(Exec const& exec,
                                                           CrsMatrix const& matrix) {
  return column_graph(exec, matrix.graph.row_map, matrix.graph.entries, matrix.numCols());
}

/// The graph that joins two rows of a CrsMatrix that have entries in the same column.
template <class Exec, class CrsMatrix>
DistanceTwoGraph<typename Exec::memory_space> row_graph(Exec const& exec, CrsMatrix const& matrix) {
  return row_graph(exec, matrix.graph.row_map, matrix.graph.entries, matrix.numCols());
}

/// A copy of a CrsMatrix, with new ids for its rows and columns.
template <class Exec, class MemorySpace, class CrsMatrix>
CrsMatrix permute_matrix(Exec const& exec, ColorPermutation<MemorySpace> const& by_color,
                         CrsMatrix const& matrix) {
  return detail::in_shape_of(matrix,
                             permute_matrix(exec, by_color, graph_view(matrix), matrix.values));
}

/// Undoes permute_matrix.
template <class Exec, class MemorySpace, class CrsMatrix>
CrsMatrix unpermute_matrix(Exec const& exec, ColorPermutation<MemorySpace> const& by_color,
                           CrsMatrix const& matrix) {
  return detail::in_shape_of(matrix,
                             unpermute_matrix(exec, by_color, graph_view(matrix), matrix.values));
}

/// Gives a copy of `coloring`, numbered from 1, to a GraphColoringHandle, for code that reads the
/// handle's get_vertex_colors() and get_num_colors(). Kokkos Kernels' Gauss-Seidel is not such
/// code: it colors the matrix again, on a private handle.
///
/// \verbatim
/// coloring.colors                                   {0, 1, 0}
/// after store_coloring(exec, coloring, handle):
/// handle.get_vertex_colors()                        {1, 2, 1}
/// \endverbatim
///
/// Throws std::invalid_argument for a color outside [0, num_colors), or for more colors than the
/// handle's type can number. Fences `exec`.
template <class Exec, class MemorySpace, class Handle>
void store_coloring(Exec const& exec, Coloring<MemorySpace> const& coloring, Handle& handle) {
  detail::store_in_handle(exec, coloring, handle);
}

} // namespace scansion
