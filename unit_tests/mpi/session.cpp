// SPDX-License-Identifier: BSD-3-Clause
// A communicator from an MPI-4 session works, though MPI_Init is never called.

#include <scansion/mpi.hpp>

#include <cstdio>

#ifdef MPI_SESSION_NULL

int main() {
  MPI_Session session = MPI_SESSION_NULL;
  MPI_Group group = MPI_GROUP_NULL;
  MPI_Comm comm = MPI_COMM_NULL;
  MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
  MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
  MPI_Comm_create_from_group(group, "scansion", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
  int ranks = 0;
  MPI_Comm_size(comm, &ranks);

  int total = 0;
  {
    Kokkos::ScopeGuard const kokkos;
    Kokkos::View<int*> const counts("counts", 3);
    Kokkos::deep_copy(counts, 1);
    scansion::mpi::counts_to_offsets(Kokkos::DefaultExecutionSpace{}, comm, counts,
                                     Kokkos::View<int*>("offsets", 4), total);
  }
  MPI_Comm_free(&comm);
  MPI_Group_free(&group);
  MPI_Session_finalize(&session);
  std::printf("%d ranks counted %d\n", ranks, total);
  return total == 3 * ranks ? 0 : 1;
}

#else

int main() {
  std::puts("SKIPPED: this MPI has no sessions");
}

#endif
