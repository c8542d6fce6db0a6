find_package(benchmark 1.7 QUIET)
find_package(CLI11 2 QUIET)
find_package(nlohmann_json 3.9 QUIET)
if(NOT benchmark_FOUND OR NOT CLI11_FOUND OR NOT nlohmann_json_FOUND)
  message(FATAL_ERROR "The benchmarks need Google Benchmark 1.7, CLI11 2 and nlohmann/json 3.9 "
    "(libbenchmark-dev, libcli11-dev and nlohmann-json3-dev on Debian and Ubuntu).")
endif()

set(compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
add_custom_target(scansion_describe_build BYPRODUCTS build.cpp VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
    -DCOMPILER=${compiler} "-DFLAGS=${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}}"
    -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/build.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/DescribeBuild.cmake)

add_library(scansion_perf_suite STATIC mapping.cpp options.cpp ranks.cpp results.cpp suite.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/build.cpp)
add_dependencies(scansion_perf_suite scansion_describe_build)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/build.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(scansion_perf_suite PUBLIC ..)
target_link_libraries(scansion_perf_suite
  PRIVATE benchmark::benchmark CLI11::CLI11 nlohmann_json::nlohmann_json scansion_warnings)
if(SCANSION_ENABLE_MPI)
  target_compile_definitions(scansion_perf_suite PRIVATE SCANSION_PERF_HAS_MPI)
  target_link_libraries(scansion_perf_suite PRIVATE MPI::MPI_CXX)
endif()

# A library of its own, so that only these units get the flags of a device compiler.
add_library(scansion_perf_runner STATIC main.cpp own_place.cpp)
target_include_directories(scansion_perf_runner PRIVATE ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(scansion_perf_runner
  PUBLIC scansion_perf_suite PRIVATE Kokkos::kokkos scansion_warnings)
scansion_join_sources(10 scansion_perf_suite scansion_perf_runner)
