find_package(benchmark REQUIRED)

add_library(scansion_perf_support STATIC main.cpp graphs.cpp)
target_include_directories(scansion_perf_support PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(scansion_perf_support
  PUBLIC scansion::scansion scansion_molecules benchmark::benchmark scansion_warnings)
target_compile_definitions(scansion_perf_support
  PUBLIC SCANSION_PEPTIDE="${SCANSION_LAMMPS_EXAMPLES}/peptide/data.peptide")

add_executable(scansion-perf scan.cpp segmented_scan.cpp segmented_reduce.cpp parallel_scan.cpp
  neighbor_filter.cpp coloring.cpp force_assembly.cpp)
target_link_libraries(scansion-perf PRIVATE scansion_perf_support)
if("CUDA" IN_LIST Kokkos_DEVICES)
  target_sources(scansion-perf PRIVATE cuda_collectives.cpp)
endif()
if(KokkosKernels_FOUND)
  target_sources(scansion-perf PRIVATE kokkos_kernels.cpp)
  target_link_libraries(scansion-perf PRIVATE Kokkos::kokkoskernels)
else()
  message(STATUS "Scansion: no Kokkos Kernels, so the coloring benchmarks have no peer")
endif()

# A program of its own, because watching allocations makes Kokkos fence around every kernel.
add_executable(scansion-perf-memory memory.cpp)
target_link_libraries(scansion-perf-memory PRIVATE scansion_perf_support)
