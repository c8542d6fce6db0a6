# The benchmarks share the system and its potentials, which need no LAMMPS.
add_library(scansion_molecules STATIC load_system.cpp replicate.cpp)
target_include_directories(scansion_molecules PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(scansion_molecules PUBLIC scansion_readers PRIVATE scansion_warnings)
if(NOT SCANSION_ENABLE_EXAMPLES)
  return()
endif()

# LAMMPS' own package file needs MPI's headers, which its C interface does not.
find_path(LAMMPS_INCLUDE_DIR library.h PATH_SUFFIXES lammps HINTS ${LAMMPS_ROOT}/include)
find_library(LAMMPS_LIBRARY lammps HINTS ${LAMMPS_ROOT}/lib ${LAMMPS_ROOT}/lib64)
if(NOT LAMMPS_INCLUDE_DIR OR NOT LAMMPS_LIBRARY)
  message(STATUS "Scansion: no LAMMPS library, so no lammps_forces example")
  return()
endif()
add_executable(lammps_forces main.cpp simulation.cpp)
target_include_directories(lammps_forces SYSTEM PRIVATE ${LAMMPS_INCLUDE_DIR})
target_link_libraries(lammps_forces
  PRIVATE scansion::scansion scansion_molecules ${LAMMPS_LIBRARY} scansion_warnings)

if(SCANSION_ENABLE_TESTS)
  add_test(NAME examples.lammps_forces COMMAND ${PROJECT_SOURCE_DIR}/examples/same_at_any_thread_count.sh
    $<TARGET_FILE:lammps_forces> ${SCANSION_LAMMPS_EXAMPLES}/peptide/data.peptide)
  # LAMMPS starts MPI, so this takes turns with the tests across ranks. The variable keeps
  # Open MPI from starting a daemon, which would outlast the turn.
  set_tests_properties(examples.lammps_forces PROPERTIES SKIP_RETURN_CODE 77 RESOURCE_LOCK mpi
    ENVIRONMENT OMPI_MCA_ess_singleton_isolated=1)
endif()
