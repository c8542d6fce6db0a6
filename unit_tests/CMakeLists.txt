find_package(GTest REQUIRED)
find_package(Threads REQUIRED)

set(SCANSION_PUBLIC_GRAPHS "${PROJECT_SOURCE_DIR}/../shared/graphs" CACHE PATH
  "A folder of graph files with an expected.tsv; the tests that read it skip without it")

option(SCANSION_TEST_PORTABLE "Also build and run the tests of the portable back end" ON)
option(SCANSION_TEST_SANITIZERS "Run the tests of the host paths under sanitizers" OFF)
mark_as_advanced(SCANSION_TEST_PORTABLE SCANSION_TEST_SANITIZERS)

include_directories(.) # tests name their helpers by subject, as in "scan/oracle.hpp"

add_library(scansion_test_main STATIC support/main.cpp)
target_link_libraries(scansion_test_main
  PUBLIC scansion::scansion GTest::gtest Threads::Threads scansion_warnings)

# One program for the tuned back ends, and one that sends every space to the portable back end. The
# second leaves out the host's SIMD loops, and calls that only combine kernels it has tested.
set(sources
  scan/edges.cpp scan/types.cpp scan/views.cpp scan/inputs.cpp scan/repeats.cpp
  segments/by_flags.cpp segments/by_keys.cpp segments/by_offsets.cpp segments/reduce.cpp
  scan/axis_scan.cpp scan/compact.cpp scan/parallel_scan.cpp operators/reproducible.cpp
  runtime/workspace.cpp collectives/team.cpp collectives/nested.cpp
  graph/building.cpp coloring/color.cpp coloring/orders.cpp coloring/distance_two.cpp
  coloring/automatic_order.cpp coloring/fixed_colors.cpp
  elements/scatter_plan.cpp runtime/labels.cpp scan/bad_counts.cpp segments/bad_offsets.cpp
  operators/golden_bits.cpp graph/ids.cpp graph/symmetry.cpp operators/user_defined.cpp
  reduce/arrays.cpp sort/bin_by_key.cpp sums/accumulator.cpp)
add_executable(test_tuned ${sources}
  coloring/balance.cpp coloring/classes.cpp elements/element_graph.cpp graph/neighbor_list.cpp
  coloring/recolor.cpp operators/built_in.cpp operators/narrow_values.cpp coloring/order_memory.cpp
  reduce/functors.cpp reduce/policies.cpp sums/fixed_point.cpp
  coloring/permute.cpp derivatives/star_coloring.cpp derivatives/recovery.cpp
  runtime/parallel_regions.cpp runtime/failures.cpp runtime/failing_new.cpp)
# The tests of failures look for a function of Kokkos on the stack, so they need its true address.
set_target_properties(test_tuned PROPERTIES POSITION_INDEPENDENT_CODE ON)
set_source_files_properties(runtime/failing_new.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_executable(test_portable ${sources})
target_compile_definitions(test_portable
  PRIVATE SCANSION_DETAIL_FORCE_PORTABLE SCANSION_TEST_DEFAULT_SPACES)
set_target_properties(test_portable PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
scansion_join_sources(${SCANSION_UNITY_BATCH_SIZE} test_tuned test_portable)
target_link_libraries(test_tuned PRIVATE scansion_test_main)
target_link_libraries(test_portable PRIVATE scansion_test_main)
if(KokkosKernels_FOUND)
  target_sources(test_tuned PRIVATE graph/kokkos_kernels.cpp)
  target_link_libraries(test_tuned PRIVATE Kokkos::kokkoskernels)
else()
  message(STATUS "Scansion: no Kokkos Kernels, so the tests of its header are skipped")
endif()
if("CUDA" IN_LIST Kokkos_DEVICES)
  target_sources(test_tuned PRIVATE
    cuda/huge.cpp cuda/stress.cpp cuda/streams.cpp cuda/queued_calls.cpp collectives/warp.cpp)
endif()

# Tests are listed when CTest runs, so that a node without a GPU can build them.
include(GoogleTest)
set(CMAKE_GTEST_DISCOVER_TESTS_DISCOVERY_MODE PRE_TEST)
set(kinds tuned portable)
if(NOT SCANSION_TEST_PORTABLE)
  message(STATUS "Scansion: SCANSION_TEST_PORTABLE is off, so those tests are skipped")
  set_target_properties(test_portable PROPERTIES EXCLUDE_FROM_ALL ON)
  set(kinds tuned)
endif()
foreach(kind IN LISTS kinds)
  gtest_discover_tests(test_${kind} TEST_PREFIX ${kind}. DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT 300)
endforeach()

if("OPENMP" IN_LIST Kokkos_DEVICES)
  set(left_out_3 *Huge*)
  set(left_out_64 *Huge*:*InCallsOnGraphs) # thousands of calls that have work for 4 threads
  foreach(threads 3 64)
    add_test(NAME tuned.${threads}_threads COMMAND test_tuned --gtest_filter=-${left_out_${threads}})
    set_tests_properties(tuned.${threads}_threads PROPERTIES TIMEOUT 600
      ENVIRONMENT "OMP_NUM_THREADS=${threads};OMP_PROC_BIND=false;OMP_WAIT_POLICY=passive")
  endforeach()
endif()

# The same golden bits, where the compiler may regroup sums and the processor flushes subnormals.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang|IntelLLVM")
  add_executable(test_fast_math operators/golden_bits.cpp)
  target_compile_definitions(test_fast_math PRIVATE SCANSION_TEST_DEFAULT_SPACES)
  target_compile_options(test_fast_math PRIVATE -O3 -ffast-math)
  target_link_options(test_fast_math PRIVATE -ffast-math)
  set_target_properties(test_fast_math PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(test_fast_math PRIVATE scansion_test_main)
  gtest_discover_tests(test_fast_math TEST_PREFIX fast_math. DISCOVERY_TIMEOUT 60)
endif()

# Integer scans take the widest vectors that the flags allow.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64"
    AND NOT CMAKE_CROSSCOMPILING AND NOT Kokkos_DEVICES MATCHES "CUDA|HIP|SYCL")
  foreach(kind native avx2)
    add_executable(test_${kind} scan/wide_vectors.cpp)
    target_compile_options(test_${kind} PRIVATE -march=native)
    target_link_libraries(test_${kind} PRIVATE scansion_test_main)
    gtest_discover_tests(test_${kind} TEST_PREFIX ${kind}. DISCOVERY_TIMEOUT 60)
  endforeach()
  target_compile_options(test_avx2 PRIVATE -mno-avx512f)
  set_target_properties(test_avx2 PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endif()

# The code in the manual and in the headers' comments. A program of its own, since the page on
# porting declares its names at file scope.
scansion_extract_snippets(${PROJECT_SOURCE_DIR}/docs/porting.md porting.page)
file(GLOB documents CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/core/include/scansion/*.hpp ${PROJECT_SOURCE_DIR}/docs/*.md)
set(extract ${CMAKE_CURRENT_SOURCE_DIR}/docs/ExtractExamples.cmake)
add_custom_command(OUTPUT examples.cpp VERBATIM
  DEPENDS ${documents} ${extract} ${PROJECT_SOURCE_DIR}/cmake/PageBlocks.cmake
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DSOURCE=examples.cpp -P ${extract})
add_executable(test_docs docs/porting.cpp ${CMAKE_CURRENT_BINARY_DIR}/porting.page
  ${CMAKE_CURRENT_BINARY_DIR}/examples.cpp)
target_include_directories(test_docs SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(test_docs PRIVATE scansion_test_main)
gtest_discover_tests(test_docs DISCOVERY_TIMEOUT 60)

add_executable(finalize_frees_all runtime/finalize_frees_all.cpp)
target_link_libraries(finalize_frees_all PRIVATE scansion::scansion scansion_warnings)
add_test(NAME finalize_frees_all COMMAND finalize_frees_all)

add_subdirectory(plugin)

# A device's runtime has its own exit handlers, so this is for host builds.
if(NOT Kokkos_DEVICES MATCHES "CUDA|HIP|SYCL")
  add_executable(finalize_at_exit runtime/finalize_at_exit.cpp)
  target_link_libraries(finalize_at_exit PRIVATE scansion::scansion scansion_warnings)
  add_test(NAME finalize_at_exit COMMAND finalize_at_exit)
endif()

if(SCANSION_ENABLE_MPI)
  add_subdirectory(mpi)
else()
  message(STATUS "Scansion: SCANSION_ENABLE_MPI is off, so the tests across ranks are skipped")
endif()

add_subdirectory(tools)
if(SCANSION_TEST_SANITIZERS)
  include(sanitizers.cmake)
endif()
if(SCANSION_ENABLE_PERF_TESTS)
  add_subdirectory(perf_tools)
endif()

add_subdirectory(compile)
