// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Coloring a graph that is spread over the ranks of an MPI communicator. mpi.hpp includes this.
///
/// The colors depend on the graph, its global ids and the distance alone: not on the number of
/// ranks, nor on who owns what. Every rank of `comm` must make the same call, and a rank may own
/// nothing. A rank holds at most 2^31 - 1 vertices and ghosts, but the whole graph may have more.
/// Each call fences `exec`, and sends from host memory, on a duplicate of `comm`.
///
/// If any rank refuses its arguments, or the ranks ask for different distances, all throw
/// std::invalid_argument. Any other failure reaches the others as std::runtime_error.
///
/// A call allocates its result, a copy of the rows under local ids, and lists on the host as long
/// as its boundary. In the first form a lone rank makes the local call, with no copy. A rank
/// communicates as follows.
///
/// - To its neighbors it sends 8 bytes each for a ghost's id, its degree and its color. A lattice
///   needs no degrees.
/// - It joins about 15 short all-reduces and one more in each round, one of 16 kB, and an
///   all-gather and an all-to-all of 8 bytes a rank.
/// - Under local ids, it holds a share of a directory of owners, and sends that each own id and
///   each ghost's, in two more all-to-alls.
/// - One-way edges cost a sort of its edges, 16 bytes for each that leaves it, and one more
///   all-to-all.
/// - At distance 2 it also gets the rows of its ghosts, in two more all-to-alls. A row of d entries
///   costs d^2 steps.

#include <scansion/coloring.hpp>
#include <scansion/detail/mpi/coloring/color.hpp>
#include <scansion/distance_two.hpp>

namespace scansion::mpi {

/// Every rank must pass the same.
struct ColorOptions {
  int distance = 1; ///< With 2, vertices that share a neighbor differ too.
};

/// The colors of a rank's own vertices, and those of its ghosts.
template <class MemorySpace>
struct ColoringWithGhosts : Coloring<MemorySpace> {
  Kokkos::View<int*, MemorySpace> ghost_colors; ///< From the first ghost on.
};

/// Colors a graph of which each rank holds consecutive rows, in the order of the ranks. While there
/// are fewer than 2^31 in all, the colors are those that scansion::color gives the whole graph.
///
/// \param row_map     where each of this rank's rows starts, and where the last one ends
/// \param global_ids  the neighbors, numbered from 0 over all ranks. One-way edges are allowed
///
/// Returns the colors of this rank's rows. Its `num_colors` counts those of all ranks. Refuses a
/// malformed row, or an id that no rank holds. For a path of three vertices:
///
/// \verbatim
///              rank 0      rank 1
/// row_map      {0, 1, 3}   {0, 1}
/// global_ids   {1, 0, 2}   {1}
/// colors       {1, 0}      {1}
/// \endverbatim
template <class Exec, class RowMap, class Ids>
Coloring<typename Exec::memory_space> color(Exec const& exec, MPI_Comm comm, RowMap const& row_map,
                                            Ids const& global_ids,
                                            ColorOptions const& options = {}) {
  detail::mpi::Ranks ranks(detail::mpi::color_call, comm);
  return detail::mpi::color_blocks(
      ranks, exec, [&] { return graph_view(row_map, global_ids); }, options.distance);
}

/// The same for rows under local ids, as Tpetra and MD codes hold them.
///
/// \param graph       a graph_view of the own vertices' rows, with its number of columns
/// \param global_ids  one for each vertex and then each ghost: any numbers from 0 up. Ghosts may
///                    share an id, with each other or with an own vertex, as periodic images do
///
/// Those are then one vertex, and an edge to a vertex's own image joins nothing.
///
/// Also refuses an id that has two owners, and a ghost that has none.
///
/// \verbatim
///                rank 0         rank 1
/// rows           {1}, {0, 2}    {1}
/// global_ids     {70, 30, 50}   {50, 30}
/// colors         {1, 0}         {1}
/// ghost_colors   {1}            {0}
/// \endverbatim
template <class Exec, class RowMap, class Entries, class Ids>
ColoringWithGhosts<typename Exec::memory_space>
color(Exec const& exec, MPI_Comm comm, Graph<RowMap, Entries> const& graph, Ids const& global_ids,
      ColorOptions const& options = {}) {
  static_assert(detail::is_integer_view<Ids>(1),
                "Global ids must be a rank-1 Kokkos::View of integers.");
  detail::mpi::Ranks ranks(detail::mpi::color_call, comm);
  return detail::mpi::color_named<ColoringWithGhosts<typename Exec::memory_space>>(
      ranks, exec, graph, global_ids, options.distance);
}

/// Whether, on all ranks, every color lies in [0, num_colors) and no two vertices within the
/// distance share one. All ranks get the same answer. Refuses what color does, and a coloring of
/// another size.
///
/// For the path of three vertices above:
///
/// \verbatim
/// rank 0   rank 1   result
/// {1, 0}   {1}      true
/// {1, 0}   {0}      false
/// \endverbatim
template <class Exec, class RowMap, class Ids, class MemorySpace>
bool is_valid_coloring(Exec const& exec, MPI_Comm comm, RowMap const& row_map,
                       Ids const& global_ids, Coloring<MemorySpace> const& coloring,
                       ColorOptions const& options = {}) {
  detail::mpi::Ranks ranks(detail::mpi::validity_call, comm);
  return detail::mpi::is_proper_across_ranks(
      ranks, exec,
      [&] { return detail::mpi::subgraph_of_block(ranks, exec, graph_view(row_map, global_ids)); },
      coloring, options.distance);
}

/// The same for rows under local ids. It asks the owners for the colors of the ghosts.
template <class Exec, class RowMap, class Entries, class Ids, class MemorySpace>
bool is_valid_coloring(Exec const& exec, MPI_Comm comm, Graph<RowMap, Entries> const& graph,
                       Ids const& global_ids, Coloring<MemorySpace> const& coloring,
                       ColorOptions const& options = {}) {
  static_assert(detail::is_integer_view<Ids>(1),
                "Global ids must be a rank-1 Kokkos::View of integers.");
  detail::mpi::Ranks ranks(detail::mpi::validity_call, comm);
  std::vector<int> of_ghosts;
  return detail::mpi::is_proper_across_ranks(
      ranks, exec,
      [&] { return detail::mpi::subgraph_of_named(ranks, exec, graph, global_ids, of_ghosts); },
      coloring, options.distance);
}

} // namespace scansion::mpi
