# SPDX-License-Identifier: BSD-3-Clause
# For CMAKE_PROJECT_INCLUDE. The demo builds stock LAMMPS, adapts the tree, and builds it again.
if(NOT PROJECT_NAME STREQUAL "lammps")
  return()
endif()

# Files of the KOKKOS package instantiate much the same templates, so it pays to join them.
function(join_kokkos_sources)
  file(GLOB sources ${LAMMPS_SOURCE_DIR}/KOKKOS/*_kokkos.cpp)
  # These define constants whose names others use too.
  list(FILTER sources EXCLUDE REGEX "/(comm_tiled|improper_harmonic|modify|pppm)_kokkos.cpp$")
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP others)
  list(FILTER sources INCLUDE REGEX "/(angle|bond|dihedral|pair|fix_langevin|fix_shake)_[^/]*$")
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP forces)
  set_target_properties(lammps PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

function(build_quickly)
  # These flags mean nothing to the stock sources. With them, only what the edits reach is rebuilt.
  include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../repeatable/UseScansion.cmake)
  if("CUDA" IN_LIST Kokkos_DEVICES)
    target_compile_options(lammps PRIVATE --extended-lambda --expt-relaxed-constexpr)
  else()
    target_precompile_headers(lammps PRIVATE <Kokkos_Core.hpp> <Kokkos_DualView.hpp>
      <Kokkos_ScatterView.hpp> <Kokkos_Sort.hpp> <Kokkos_UnorderedMap.hpp>
      ${LAMMPS_SOURCE_DIR}/pointers.h)
  endif()
  if(DEMO_IS_SMALL) # its times mean nothing, so only the kernels are optimized
    file(GLOB serial_sources ${LAMMPS_SOURCE_DIR}/*.cpp)
    set_source_files_properties(${serial_sources} PROPERTIES COMPILE_OPTIONS -Og)
    if(NOT Kokkos_DEVICES MATCHES "CUDA|HIP|SYCL")
      join_kokkos_sources()
    endif()
  endif()
endfunction()

cmake_language(DEFER CALL build_quickly)
