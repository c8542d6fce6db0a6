add_executable(test_mpi main.cpp coloring.cpp manners.cpp scan.cpp segmented_scan.cpp)
scansion_join_sources(${SCANSION_UNITY_BATCH_SIZE} test_mpi)
target_compile_definitions(test_mpi PRIVATE SCANSION_TEST_DEFAULT_SPACES)
target_link_libraries(test_mpi PRIVATE scansion::mpi GTest::gtest scansion_warnings)

# The variables let Open MPI 4 and 5 start more ranks than there are cores.
set(environment OMP_NUM_THREADS=2 OMP_PROC_BIND=false OMP_WAIT_POLICY=passive GTEST_BRIEF=1
  OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe)
# One at a time: Open MPI removes its temporary folder at exit, even as another job starts in it.
set(properties TIMEOUT 300 RESOURCE_LOCK mpi)
foreach(ranks 1 2 3 5)
  add_test(NAME mpi.${ranks}_ranks COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks}
    ${MPIEXEC_PREFLAGS} $<TARGET_FILE:test_mpi> ${MPIEXEC_POSTFLAGS})
  set_tests_properties(mpi.${ranks}_ranks PROPERTIES ${properties} ENVIRONMENT "${environment}")
endforeach()

add_executable(test_mpi_session session.cpp)
target_link_libraries(test_mpi_session PRIVATE scansion::mpi scansion_warnings)
add_test(NAME mpi.session COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 2
  ${MPIEXEC_PREFLAGS} $<TARGET_FILE:test_mpi_session> ${MPIEXEC_POSTFLAGS})
set_tests_properties(mpi.session PROPERTIES
  ${properties} ENVIRONMENT "${environment}" SKIP_REGULAR_EXPRESSION SKIPPED)
