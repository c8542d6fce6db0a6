// SPDX-License-Identifier: BSD-3-Clause
#include "ranks.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>

#ifdef SCANSION_PERF_HAS_MPI
#include <mpi.h>
#endif

namespace scansion::perf::ranks {
namespace {

int own_rank = 0;
int world_size = 1;

// Slurm's variable comes last, since under mpirun it counts the daemons and not the ranks.
void require_one_world(char const* remedy) {
  for (char const* const name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"})
    if (char const* const launched = std::getenv(name)) {
      if (world_size == 1 && std::strtol(launched, nullptr, 10) > 1)
        throw std::runtime_error(std::string(name) + " is " + launched +
                                 ", but this process is alone: " + remedy);
      return;
    }
}

} // namespace

#ifdef SCANSION_PERF_HAS_MPI

void start(int& argc, char**& argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &own_rank);
  MPI_Comm_size(MPI_COMM_WORLD, &world_size);
  require_one_world("use its own MPI's mpirun, or give srun the --mpi type that this MPI needs");
}

void finish() {
  MPI_Finalize();
}

Largest largest(double value) {
  Largest all{value, own_rank};
  MPI_Allreduce(MPI_IN_PLACE, &all, 1, MPI_DOUBLE_INT, MPI_MAXLOC, MPI_COMM_WORLD);
  return all;
}

void broadcast_bytes(int root, void* bytes, std::size_t size) {
  MPI_Bcast(bytes, static_cast<int>(size), MPI_BYTE, root, MPI_COMM_WORLD);
}

#else

void start(int& /*argc*/, char**& /*argv*/) {
  require_one_world("build it with SCANSION_ENABLE_MPI=ON");
}

void finish() {}

Largest largest(double value) {
  return {value, 0};
}

void broadcast_bytes(int /*root*/, void* /*bytes*/, std::size_t /*size*/) {}

#endif

int own() {
  return own_rank;
}

int count() {
  return world_size;
}

} // namespace scansion::perf::ranks
