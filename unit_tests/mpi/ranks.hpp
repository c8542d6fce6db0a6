// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Spreading one array over the ranks. Every rank draws the same data, and checks its own part.
//
// Tests use EXPECT alone: a rank that left one early would keep the others waiting.

#include "segments/mixes.hpp"

#include <scansion/mpi.hpp>

namespace scansion::test {

inline int own_rank(MPI_Comm comm = MPI_COMM_WORLD) {
  int rank = 0;
  MPI_Comm_rank(comm, &rank);
  return rank;
}

inline int rank_count(MPI_Comm comm = MPI_COMM_WORLD) {
  int count = 0;
  MPI_Comm_size(comm, &count);
  return count;
}

struct Traffic {
  int collectives = 0;
  int bytes_a_rank = 0;
};

extern Traffic traffic; // as MPI's profiling interface sees it

// Rank r holds the elements from cuts[r] to cuts[r + 1].
struct Spread {
  std::vector<Index> cuts;
  int rank = own_rank();

  Index begin() const { return cuts[rank]; }
  Index end() const { return cuts[rank + 1]; }

  template <class T>
  std::vector<T> own(std::vector<T> const& all) const {
    return {all.begin() + begin(), all.begin() + end()};
  }
};

inline std::ostream& operator<<(std::ostream& out, Spread const& spread) {
  return out << "rank " << spread.rank << " with cuts " << testing::PrintToString(spread.cuts);
}

template <class Cut>
Spread spread_by(Index size, Cut cut, MPI_Comm comm = MPI_COMM_WORLD) {
  Spread spread{{0, size}, own_rank(comm)};
  for (int rank = 1; rank < rank_count(comm); ++rank)
    spread.cuts.push_back(std::clamp<Index>(cut(rank), 0, size));
  std::sort(spread.cuts.begin(), spread.cuts.end());
  return spread;
}

inline Spread even_spread(Index size, MPI_Comm comm = MPI_COMM_WORLD) {
  return spread_by(
      size, [&](int rank) { return size * rank / rank_count(comm); }, comm);
}

// Even; all on the first rank, the last or one between; every other rank empty; and at random.
inline std::vector<Spread> spreads(Index size) {
  int const count = rank_count();
  std::vector<Spread> all{even_spread(size)};
  if (count == 1)
    return all;
  for (int const holder : std::set{0, count / 2, count - 1})
    all.push_back(spread_by(size, [&](int rank) { return rank <= holder ? 0 : size; }));
  all.push_back(
      spread_by(size, [&](int rank) { return size * ((rank + 1) / 2 * 2) / (count + 1); }));
  std::mt19937 random(size);
  all.push_back(spread_by(size, [&](int /*rank*/) { return random() % (size + 1); }));
  return all;
}

// Reads the array that the scan writes, so an element asked for too late is wrong.
struct Rereads {
  Halves const* data;

  KOKKOS_FUNCTION Halves operator()(Index i) const { return data[i]; }
};

} // namespace scansion::test
