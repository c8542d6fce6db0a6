// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Graphs from the padded neighbor lists of particle codes.

#include <scansion/detail/graph/padded_rows.hpp>
#include <scansion/graph.hpp>

#include <cstdint>
#include <type_traits>

namespace scansion {

/// A full list is kept as it is, and checked like a view. So a half list that is passed as a full
/// one costs time, but gives no clash.
enum class NeighborListKind {
  Full, ///< Each pair is listed both ways.
  Half  ///< Each pair is listed at least one way.
};

/// Builds the graph in which vertex v has the neighbors accessor(neighbors(v, k)), for k below
/// counts(v). The graph leaves out ghosts and self-loops. Fences `exec`.
///
/// \param counts       a rank-1 View with the length of each vertex's row
/// \param neighbors    a rank-2 View of entries, which may have spare rows and columns
/// \param num_columns  ghosts have the ids from counts.extent(0) up to, but not including, this
/// \param accessor     turns an entry into an id, as by clearing its flag bits
/// \param kind         whether the list names each pair both ways
///
/// Throws std::invalid_argument for an id outside [0, num_columns), a count that does not fit its
/// row, or fewer columns than vertices. Here id 3 is a ghost:
///
/// \code
/// // counts = {2, 1, 0}
/// // neighbors = {{1, 3}, {2, 0}, {0, 0}}
/// auto const path = scansion::graph_from_neighbors(exec, counts, neighbors, 4,
///                                                  scansion::NeighborListKind::Half);
/// // path.row_map() == {0, 1, 3, 4}
/// // path.entries() == {1, 0, 2, 1}
/// \endcode
template <class Exec, class Counts, class Neighbors, class Integer,
          class Accessor = detail::EntryAsId>
std::enable_if_t<detail::is_integer<Integer>, BuiltGraph<typename Exec::memory_space>>
graph_from_neighbors(Exec const& exec, Counts const& counts, Neighbors const& neighbors,
                     Integer num_columns, Accessor const& accessor = {},
                     NeighborListKind kind = NeighborListKind::Full) {
  return detail::graph_of_padded_rows(exec, counts, neighbors,
                                      static_cast<std::int64_t>(num_columns), accessor,
                                      kind == NeighborListKind::Half);
}

/// For entries that are the ids themselves.
template <class Exec, class Counts, class Neighbors, class Integer>
std::enable_if_t<detail::is_integer<Integer>, BuiltGraph<typename Exec::memory_space>>
graph_from_neighbors(Exec const& exec, Counts const& counts, Neighbors const& neighbors,
                     Integer num_columns, NeighborListKind kind) {
  return graph_from_neighbors(exec, counts, neighbors, num_columns, detail::EntryAsId{}, kind);
}

/// For a list without ghosts: every id must lie below counts.extent(0).
template <class Exec, class Counts, class Neighbors, class Accessor = detail::EntryAsId>
std::enable_if_t<!detail::is_integer<Accessor>, BuiltGraph<typename Exec::memory_space>>
graph_from_neighbors(Exec const& exec, Counts const& counts, Neighbors const& neighbors,
                     Accessor const& accessor = {},
                     NeighborListKind kind = NeighborListKind::Full) {
  return graph_from_neighbors(exec, counts, neighbors, counts.extent(0), accessor, kind);
}

/// For a list without ghosts, whose entries are the ids themselves.
template <class Exec, class Counts, class Neighbors>
BuiltGraph<typename Exec::memory_space> graph_from_neighbors(Exec const& exec, Counts const& counts,
                                                             Neighbors const& neighbors,
                                                             NeighborListKind kind) {
  return graph_from_neighbors(exec, counts, neighbors, detail::EntryAsId{}, kind);
}

} // namespace scansion
