# SPDX-License-Identifier: BSD-3-Clause
# The option of an adapted LAMMPS tree. Its KOKKOS.cmake includes this file.
option(KOKKOS_SCANSION "Make KOKKOS runs repeat bit for bit, with Scansion" OFF)
if(KOKKOS_SCANSION)
  include(${CMAKE_CURRENT_LIST_DIR}/UseScansion.cmake)
  target_sources(lammps PRIVATE
    ${CMAKE_CURRENT_LIST_DIR}/run.cpp ${CMAKE_CURRENT_LIST_DIR}/styles.cpp)
endif()
