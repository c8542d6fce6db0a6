add_subdirectory(report)
add_subdirectory(runner)

add_library(scansion_perf_graphs STATIC graph/generators.cpp graph/choice.cpp)
scansion_join_sources(10 scansion_perf_graphs)
target_link_libraries(scansion_perf_graphs
  PUBLIC scansion_readers PRIVATE scansion_perf_runner scansion_warnings)

add_library(scansion_perf_support STATIC support/copy.cpp)
target_link_libraries(scansion_perf_support PUBLIC scansion::scansion scansion_molecules
  scansion_perf_graphs scansion_perf_runner scansion_warnings)
target_compile_definitions(scansion_perf_support
  PUBLIC SCANSION_PEPTIDE="${SCANSION_LAMMPS_EXAMPLES}/peptide/data.peptide")

add_executable(scansion-perf scan/sums.cpp scan/types.cpp segments/scan.cpp segments/reduce.cpp
  scan/compact.cpp scan/parallel_scan.cpp collectives/neighbor_filter.cpp coloring/color.cpp coloring/large_nets.cpp
  coloring/sweep.cpp elements/force_assembly.cpp reduce/sums.cpp sort/bin_by_key.cpp sums/scattered.cpp
  solver/gauss_seidel.cpp derivatives/star.cpp)
target_link_libraries(scansion-perf PRIVATE scansion_perf_support)
scansion_join_sources(${SCANSION_UNITY_BATCH_SIZE} scansion-perf)
if("CUDA" IN_LIST Kokkos_DEVICES)
  target_sources(scansion-perf PRIVATE collectives/warps_and_teams.cpp)
endif()

# Peers are never picked up unasked, since one may have been built for another MPI.
set(SCANSION_PERF_PEERS "" CACHE STRING "Further peers of the benchmarks: ColPack, Zoltan or both")
foreach(peer IN LISTS SCANSION_PERF_PEERS)
  if(NOT peer STREQUAL "ColPack" AND NOT (peer STREQUAL "Zoltan" AND SCANSION_ENABLE_MPI))
    message(FATAL_ERROR
      "SCANSION_PERF_PEERS has ${peer}. It takes ColPack, and with SCANSION_ENABLE_MPI also Zoltan.")
  endif()
endforeach()

# The peer's header may lie in `folder`. The other arguments are the names of its library.
function(add_peer name source header folder)
  if(NOT name IN_LIST SCANSION_PERF_PEERS)
    return()
  endif()
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${folder} REQUIRED)
  find_library(${name}_LIBRARY NAMES ${ARGN} REQUIRED)
  target_sources(scansion-perf PRIVATE ${source})
  target_link_libraries(scansion-perf PRIVATE ${${name}_LIBRARY})
  # For this file alone, and searched last, since Trilinos' folder may hold another Kokkos.
  set_source_files_properties(${source} PROPERTIES
    COMPILE_OPTIONS "-idirafter${${name}_INCLUDE_DIR}" SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

if(SCANSION_ENABLE_MPI)
  target_sources(scansion-perf PRIVATE mpi/across_ranks.cpp mpi/coloring.cpp)
  target_link_libraries(scansion-perf PRIVATE scansion::mpi)
  add_peer(Zoltan mpi/zoltan.cpp zoltan.h trilinos zoltan trilinos_zoltan)
endif()
add_peer(ColPack derivatives/colpack.cpp ColPackHeaders.h ColPack ColPack)
if(KokkosKernels_FOUND)
  target_sources(scansion-perf PRIVATE coloring/kokkos_kernels.cpp solver/kokkos_kernels.cpp)
  target_link_libraries(scansion-perf PRIVATE Kokkos::kokkoskernels)
  target_compile_definitions(scansion-perf PRIVATE SCANSION_KERNELS_VERSION="${KokkosKernels_VERSION}")
else()
  message(STATUS "Scansion: no Kokkos Kernels, so the coloring benchmarks have no peer")
endif()

# A program of its own, because watching allocations makes Kokkos fence around every kernel.
add_executable(scansion-perf-memory coloring/memory.cpp)
target_link_libraries(scansion-perf-memory PRIVATE scansion_perf_support)

if(SCANSION_INSTALL)
  install(TARGETS scansion-perf scansion-perf-memory)
endif()
