cmake_minimum_required(VERSION 3.20...3.21)

set(version_header ${CMAKE_CURRENT_SOURCE_DIR}/core/include/scansion/version.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${version_header})
file(STRINGS ${version_header} version REGEX "^#define SCANSION_VERSION_(MAJOR|MINOR|PATCH) ")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)

project(scansion VERSION ${version} LANGUAGES CXX
  DESCRIPTION "Scan, segmented scan and graph coloring for Kokkos programs")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" PROJECT_IS_TOP_LEVEL) # CMake 3.20

option(SCANSION_ENABLE_TESTS "Build the unit tests (needs GoogleTest)" OFF)
option(SCANSION_ENABLE_PERF_TESTS
  "Build the benchmarks (needs Google Benchmark, CLI11 and nlohmann/json)" OFF)
option(SCANSION_ENABLE_EXAMPLES "Build the examples" OFF)
option(SCANSION_ENABLE_TOOLS "Build scansion-color (needs CLI11, nlohmann/json and zlib)"
  ${PROJECT_IS_TOP_LEVEL})
option(SCANSION_ENABLE_MPI "Add scansion::mpi, and run tests and benchmarks across ranks" OFF)
option(SCANSION_ENABLE_FUZZER "Build the fuzzer of the file readers (needs Clang)" OFF)
option(SCANSION_INSTALL "Install the headers, the CMake package and the programs"
  ${PROJECT_IS_TOP_LEVEL})

if(SCANSION_INSTALL) # it writes to the cache, which a parent project shares
  include(GNUInstallDirs)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_EXTENSIONS OFF) # nvcc has no GNU dialects

# As a last resort, the Kokkos that scripts/demo or scripts/test has built.
if(PROJECT_IS_TOP_LEVEL AND NOT Kokkos_ROOT AND "$ENV{Kokkos_ROOT}" STREQUAL ""
    AND EXISTS ${PROJECT_SOURCE_DIR}/.deps/kokkos/complete)
  set(_scansion_last_resort ${PROJECT_SOURCE_DIR}/.deps/kokkos)
endif()
include(cmake/ScansionKokkos.cmake)
if(_scansion_problem)
  message(FATAL_ERROR "${_scansion_problem}")
endif()
_scansion_kokkos_variable(Kokkos_VERSION Kokkos_VERSION)
_scansion_kokkos_variable(Kokkos_DEVICES Kokkos_DEVICES KOKKOS_ENABLED_DEVICES)
if(Kokkos_VERSION)
  message(STATUS "Scansion: Kokkos ${Kokkos_VERSION} with ${Kokkos_DEVICES}")
endif()

include(cmake/ScansionPrograms.cmake)

add_library(scansion INTERFACE)
add_library(scansion::scansion ALIAS scansion)
target_include_directories(scansion INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/backends/include>)
target_compile_features(scansion INTERFACE cxx_std_17)
target_link_libraries(scansion INTERFACE Kokkos::kokkos ${CMAKE_DL_LIBS})

# An installation always has this target, since MPI is looked for when a project asks for it.
add_library(scansion_mpi INTERFACE)
set_target_properties(scansion_mpi PROPERTIES EXPORT_NAME mpi)
target_link_libraries(scansion_mpi INTERFACE scansion::scansion $<INSTALL_INTERFACE:MPI::MPI_CXX>)
if(SCANSION_ENABLE_MPI)
  if(PROJECT_IS_TOP_LEVEL) # FindMPI would cache this for a parent too
    set(MPI_CXX_SKIP_MPICXX ON) # MPI 3 dropped the C++ bindings
  endif()
  # A FindMPI that failed leaves its target behind.
  if(NOT TARGET MPI::MPI_CXX OR (DEFINED MPI_CXX_FOUND AND NOT MPI_CXX_FOUND))
    find_package(MPI REQUIRED COMPONENTS CXX)
  endif()
  target_link_libraries(scansion_mpi INTERFACE $<BUILD_INTERFACE:MPI::MPI_CXX>)
  add_library(scansion::mpi ALIAS scansion_mpi)
endif()

if(SCANSION_INSTALL)
  include(cmake/ScansionInstall.cmake)
endif()

if(SCANSION_ENABLE_TESTS)
  enable_testing()
endif()
if(SCANSION_ENABLE_EXAMPLES OR SCANSION_ENABLE_PERF_TESTS OR SCANSION_ENABLE_TESTS)
  find_package(KokkosKernels QUIET HINTS "${Kokkos_DIR}/../KokkosKernels")
  add_subdirectory(tools)
elseif(SCANSION_ENABLE_TOOLS OR SCANSION_ENABLE_FUZZER)
  add_subdirectory(tools)
endif()
if(SCANSION_ENABLE_EXAMPLES)
  add_subdirectory(examples)
endif()
if(SCANSION_ENABLE_EXAMPLES OR SCANSION_ENABLE_PERF_TESTS)
  add_subdirectory(examples/lammps)
endif()
if(SCANSION_ENABLE_PERF_TESTS)
  add_subdirectory(perf_tests)
endif()
if(SCANSION_ENABLE_TESTS)
  add_subdirectory(unit_tests)
  # The consumer is a project of its own. This shows its sources to clang-tidy and to editors.
  add_library(scansion_consumer OBJECT EXCLUDE_FROM_ALL unit_tests/package/main.cpp)
  target_link_libraries(scansion_consumer PRIVATE scansion::scansion scansion_warnings)
endif()
