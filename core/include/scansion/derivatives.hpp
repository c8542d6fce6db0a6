// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// A sparse Jacobian or Hessian from a few products with vectors, such as finite differences or
/// automatic differentiation give: color its pattern, take one product for each color, and recover.
///
/// A recovery copies each entry from one product, with no arithmetic, and takes two ints of scratch
/// for each element of `products`. It refuses a row that lists a column twice.

#include <scansion/coloring.hpp>
#include <scansion/detail/derivatives/recovery.hpp>
#include <scansion/detail/derivatives/star_coloring.hpp>
#include <scansion/distance_two.hpp>

namespace scansion {

/// A coloring in which every path of four vertices has three colors or more. For a symmetric matrix
/// that can take far fewer colors than its column_graph does. It runs on one host thread, and
/// depends on the graph alone. Fences `exec`.
///
/// It colors the graph up to six times, in different orders, and keeps the best. A dense row does
/// not slow it.
///
/// \param graph  the matrix's pattern, or half of it
///
/// Throws std::invalid_argument for a malformed row or an id out of range. Here the first row and
/// column are dense, so the column_graph would need four colors:
///
/// \code
/// // edges = {{0, 1}, {0, 2}, {0, 3}}
/// auto const arrow = scansion::graph_from_edges(exec, 4, edges);
/// // scansion::star_color(exec, arrow).num_colors == 2
/// \endcode
template <class Exec, class RowMap, class Entries>
Coloring<typename Exec::memory_space> star_color(Exec const& exec,
                                                 Graph<RowMap, Entries> const& graph) {
  return detail::color_with_stars(exec, graph);
}

/// Whether the coloring is valid, and no path of four vertices has only two colors. It runs on one
/// host thread. Fences `exec`, and throws what is_valid_coloring does.
///
/// \code
/// // edges = {{0, 1}, {1, 2}, {2, 3}}
/// // colors = {0, 1, 0, 1}
/// auto const path = scansion::graph_from_edges(exec, 4, edges);
/// // scansion::is_valid_star_coloring(exec, path, scansion::Coloring<Memory>{colors, 2}) == false
/// \endcode
template <class Exec, class RowMap, class Entries, class MemorySpace>
bool is_valid_star_coloring(Exec const& exec, Graph<RowMap, Entries> const& graph,
                            Coloring<MemorySpace> const& coloring) {
  return detail::is_star_coloring(exec, graph, coloring);
}

/// Sets seeds(v, c) to 1 if vertex v has the color c, and else to 0. Fences `exec` before it
/// writes.
///
/// Throws std::invalid_argument for a color outside [0, num_colors), or if `seeds` is too small.
///
/// \code
/// // colors = {0, 1, 0}
/// scansion::seed_vectors(exec, scansion::Coloring<Memory>{colors, 2}, seeds);
/// // seeds == {{1.0, 0.0}, {0.0, 1.0}, {1.0, 0.0}}
/// \endcode
template <class Exec, class MemorySpace, class Seeds>
void seed_vectors(Exec const& exec, Coloring<MemorySpace> const& coloring, Seeds const& seeds) {
  static_assert(detail::is_view_of_rank<Seeds>(2), "The seeds must be a rank-2 Kokkos::View.");
  detail::write_seeds("scansion::seed_vectors", exec, coloring, {0, coloring.num_colors}, seeds);
}

/// The same for one color, into a rank-1 View.
///
/// \code
/// // colors = {0, 1, 0}
/// scansion::seed_vector(exec, scansion::Coloring<Memory>{colors, 2}, 0, seed);
/// // seed == {1.0, 0.0, 1.0}
/// \endcode
template <class Exec, class MemorySpace, class Seed>
void seed_vector(Exec const& exec, Coloring<MemorySpace> const& coloring, int color,
                 Seed const& seed) {
  static_assert(detail::is_view_of_rank<Seed>(1), "A seed must be a rank-1 Kokkos::View.");
  detail::write_seeds("scansion::seed_vector", exec, coloring, {color, color + detail::Index{1}},
                      seed);
}

/// Writes the entries of a sparse matrix from its products with the seed vectors. Fences `exec`.
///
/// \param row_map, entries  the pattern, in compressed rows
/// \param coloring          of its column_graph
/// \param products          column c is the matrix times the seed of color c
/// \param values            gets one for each entry
///
/// Throws std::invalid_argument, and writes nothing, if the coloring does not suit the pattern, an
/// id is out of range, or a View is too small.
///
/// \code
/// // row_map = {0, 2, 4}
/// // entries = {0, 1, 1, 2}
/// // colors = {0, 1, 0}
/// // products = {{3.0, 4.0}, {6.0, 5.0}}
/// scansion::Coloring<Memory> const coloring{colors, 2};
/// scansion::recover_jacobian(exec, row_map, entries, coloring, products, values);
/// // values == {3.0, 4.0, 5.0, 6.0}
/// \endcode
template <class Exec, class RowMap, class Entries, class MemorySpace, class Products, class Values>
void recover_jacobian(Exec const& exec, RowMap const& row_map, Entries const& entries,
                      Coloring<MemorySpace> const& coloring, Products const& products,
                      Values const& values) {
  detail::recover("scansion::recover_jacobian", detail::Seeded::Columns, exec,
                  graph_view(row_map, entries), coloring, products, values);
}

/// The same for reverse mode. The coloring is that of the row_graph, and the products are those of
/// the transpose, with a row for each column of the matrix.
///
/// \code
/// // row_map = {0, 2, 3}
/// // entries = {0, 1, 2}
/// // colors = {0, 0}
/// // products = {{3.0}, {4.0}, {5.0}}
/// scansion::Coloring<Memory> const coloring{colors, 1};
/// scansion::recover_jacobian_by_rows(exec, row_map, entries, coloring, products, values);
/// // values == {3.0, 4.0, 5.0}
/// \endcode
template <class Exec, class RowMap, class Entries, class MemorySpace, class Products, class Values>
void recover_jacobian_by_rows(Exec const& exec, RowMap const& row_map, Entries const& entries,
                              Coloring<MemorySpace> const& coloring, Products const& products,
                              Values const& values) {
  detail::recover("scansion::recover_jacobian_by_rows", detail::Seeded::Rows, exec,
                  graph_view(row_map, entries), coloring, products, values);
}

/// The same for a symmetric matrix and its star coloring. The pattern may be one half of the
/// matrix. An entry and its mirror get the same bits.
///
/// \code
/// // row_map = {0, 3, 4, 5}
/// // entries = {0, 1, 2, 1, 2}
/// // colors = {0, 1, 1}
/// // products = {{9.0, 3.0}, {1.0, 7.0}, {2.0, 8.0}}
/// scansion::Coloring<Memory> const coloring{colors, 2};
/// scansion::recover_hessian(exec, row_map, entries, coloring, products, values);
/// // values == {9.0, 1.0, 2.0, 7.0, 8.0}
/// \endcode
template <class Exec, class RowMap, class Entries, class MemorySpace, class Products, class Values>
void recover_hessian(Exec const& exec, RowMap const& row_map, Entries const& entries,
                     Coloring<MemorySpace> const& coloring, Products const& products,
                     Values const& values) {
  detail::recover("scansion::recover_hessian", detail::Seeded::BothAlike, exec,
                  graph_view(row_map, entries), coloring, products, values);
}

} // namespace scansion
