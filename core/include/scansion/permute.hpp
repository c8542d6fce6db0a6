// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Matrices and vectors renumbered by color, so that a loop over a class reads adjacent rows.

#include <scansion/color_classes.hpp>
#include <scansion/detail/coloring/classes/permuting.hpp>

#include <utility>
#include <vector>

namespace scansion {

/// A numbering in which color c has the ids from offsets()[c] up to, but not including,
/// offsets()[c + 1]. Copies share the Views. Made by color_permutation.
template <class MemorySpace>
class ColorPermutation {
public:
  /// A View of ids that cannot be written.
  using Ids = Kokkos::View<int const*, MemorySpace>;

  /// The permutation of no vertices.
  ColorPermutation() = default;

  /// The old id of each new one.
  Ids const& old_ids() const { return old_ids_; }
  /// The new id of each old one.
  Ids const& new_ids() const { return new_ids_; }
  /// The first new id of each color, and then the end. On the host.
  std::vector<int> const& offsets() const { return offsets_; }
  /// The number of vertices.
  int size() const { return offsets_.back(); }
  /// The number of classes.
  int num_colors() const { return static_cast<int>(offsets_.size()) - 1; }

private:
  template <class Exec, class Memory>
  friend ColorPermutation<typename Exec::memory_space>
  color_permutation(Exec const& exec, Coloring<Memory> const& coloring);

  Ids old_ids_;
  Ids new_ids_;
  std::vector<int> offsets_{0};
};

/// Numbers the vertices by color, and within a color by their old ids. Fences `exec`.
///
/// Throws std::invalid_argument for a color outside [0, num_colors).
///
/// \code
/// // colors = {1, 0, 1, 0}
/// auto const by_color = scansion::color_permutation(exec, scansion::Coloring<Memory>{colors, 2});
/// // by_color.old_ids() == {1, 3, 0, 2}
/// // by_color.new_ids() == {2, 0, 3, 1}
/// // by_color.offsets() == {0, 2, 4}
/// \endcode
template <class Exec, class Memory>
ColorPermutation<typename Exec::memory_space> color_permutation(Exec const& exec,
                                                                Coloring<Memory> const& coloring) {
  detail::Label const call = "scansion::color_permutation";
  auto classes = detail::list_classes(call, exec, coloring);
  ColorPermutation<typename Exec::memory_space> by_color;
  by_color.old_ids_ = classes.vertices;
  by_color.new_ids_ = detail::inverse_of(call, exec, classes.vertices);
  by_color.offsets_ = std::move(classes.offsets);
  return by_color;
}

/// Moves each row of `in` from its old id to its new one. Further rows, such as those of ghosts,
/// are copied in place. Does not fence.
///
/// \param in   a vector, or a rank-2 View whose columns are vectors
/// \param out  may be `in` itself
///
/// Throws std::invalid_argument if a View is too small, or if the two overlap in another way.
///
/// \code
/// // colors = {1, 0, 1, 0}
/// // x = {10, 11, 12, 13}
/// auto const by_color = scansion::color_permutation(exec, scansion::Coloring<Memory>{colors, 2});
/// scansion::permute(exec, by_color, x, y);
/// // y == {11, 13, 10, 12}
/// scansion::unpermute(exec, by_color, y, again);
/// // again == {10, 11, 12, 13}
/// \endcode
template <class Exec, class MemorySpace, class In, class Out>
void permute(Exec const& exec, ColorPermutation<MemorySpace> const& by_color, In const& in,
             Out const& out) {
  detail::permute_vectors("scansion::permute", exec, detail::to_new_ids<Exec>(by_color), in, out);
}

/// Undoes permute.
template <class Exec, class MemorySpace, class In, class Out>
void unpermute(Exec const& exec, ColorPermutation<MemorySpace> const& by_color, In const& in,
               Out const& out) {
  detail::permute_vectors("scansion::unpermute", exec, detail::to_old_ids<Exec>(by_color), in, out);
}

/// A matrix in compressed rows. permute_matrix returns one with the types that it was given.
template <class Offset, class Id, class Value, class MemorySpace>
struct SparseMatrix {
  Kokkos::View<Offset*, MemorySpace> row_map; ///< Where each row starts, and then the end.
  Kokkos::View<Id*, MemorySpace> entries;     ///< The columns, not sorted within a row.
  Kokkos::View<Value*, MemorySpace> values;   ///< One for each entry.
};

/// A copy of a square matrix, with new ids for its rows and columns. Ghost columns keep theirs.
/// Each row keeps the order of its entries, so a sum along it keeps its bits. Fences `exec`.
///
/// \param pattern  from graph_view
/// \param values   one for each entry
///
/// Throws std::invalid_argument for a malformed row, an id out of range, or sizes that differ.
///
/// \code
/// // colors = {1, 0}
/// // row_map = {0, 2, 3}
/// // entries = {0, 1, 1}
/// // values = {4.0, -1.0, 5.0}
/// auto const by_color = scansion::color_permutation(exec, scansion::Coloring<Memory>{colors, 2});
/// auto const pattern = scansion::graph_view(row_map, entries);
/// auto const matrix = scansion::permute_matrix(exec, by_color, pattern, values);
/// // matrix.row_map == {0, 1, 3}
/// // matrix.entries == {0, 1, 0}
/// // matrix.values == {5.0, 4.0, -1.0}
/// auto const permuted = scansion::graph_view(matrix.row_map, matrix.entries);
/// auto const back = scansion::unpermute_matrix(exec, by_color, permuted, matrix.values);
/// // back.values == {4.0, -1.0, 5.0}
/// \endcode
template <class Exec, class MemorySpace, class RowMap, class Entries, class Values>
auto permute_matrix(Exec const& exec, ColorPermutation<MemorySpace> const& by_color,
                    Graph<RowMap, Entries> const& pattern, Values const& values) {
  return detail::permute_rows_and_columns("scansion::permute_matrix", exec,
                                          detail::to_new_ids<Exec>(by_color), pattern, values);
}

/// Undoes permute_matrix.
template <class Exec, class MemorySpace, class RowMap, class Entries, class Values>
auto unpermute_matrix(Exec const& exec, ColorPermutation<MemorySpace> const& by_color,
                      Graph<RowMap, Entries> const& pattern, Values const& values) {
  return detail::permute_rows_and_columns("scansion::unpermute_matrix", exec,
                                          detail::to_old_ids<Exec>(by_color), pattern, values);
}

} // namespace scansion
