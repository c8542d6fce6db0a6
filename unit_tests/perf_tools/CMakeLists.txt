# The tests of the benchmarks' runner and of their report script.
find_package(Python3 3.9 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  message(STATUS "Scansion: no Python 3.9, so the tests of the benchmarks' tools are skipped")
  return()
endif()

add_executable(fake_benchmarks fake_benchmarks.cpp)
target_link_libraries(fake_benchmarks PRIVATE scansion_perf_runner scansion_warnings)

# Runs test_`name`.py, with the other arguments as its environment.
function(scansion_add_perf_tools_test name)
  add_test(NAME perf_tools.${name} COMMAND Python3::Interpreter -B -m unittest -v test_${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(perf_tools.${name} PROPERTIES TIMEOUT 300 ENVIRONMENT "${ARGN}"
    SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
endfunction()

foreach(name reader table compare plot slurm_template)
  scansion_add_perf_tools_test(${name})
endforeach()
if(SCANSION_INSTALL)
  scansion_add_perf_tools_test(installed
    CMAKE=${CMAKE_COMMAND} REPORT_BUILD=${PROJECT_BINARY_DIR}/perf_tests/report)
endif()

# Without these, a lone process of Open MPI would start a daemon and probe for networks.
set(quick_start OMPI_MCA_ess_singleton_isolated=1 OMPI_MCA_pml=ob1)
set(fakes PROGRAM=$<TARGET_FILE:fake_benchmarks> ${quick_start})
scansion_add_perf_tools_test(runner ${fakes})
scansion_add_perf_tools_test(own_inputs PROGRAM=$<TARGET_FILE:scansion-perf> ${quick_start})
if(SCANSION_ENABLE_MPI AND MPIEXEC_EXECUTABLE)
  list(JOIN MPIEXEC_PREFLAGS " " flags)
  scansion_add_perf_tools_test(ranks ${fakes} OMPI_MCA_rmaps_base_oversubscribe=1
    "MPIEXEC='${MPIEXEC_EXECUTABLE}' ${MPIEXEC_NUMPROC_FLAG} 3 ${flags}")
endif()
