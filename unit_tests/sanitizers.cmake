# Any report ends the program, and so fails its test.
if(Kokkos_DEVICES MATCHES "CUDA|HIP|SYCL")
  message(FATAL_ERROR "SCANSION_TEST_SANITIZERS needs a Kokkos without a device.")
endif()

# The library has no virtual functions, and checking those of GoogleTest slows the build.
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize=vptr
  -fno-sanitize-recover=all)
foreach(target test_tuned test_readers scansion_readers)
  target_compile_options(${target} PRIVATE ${sanitizers})
  target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
  target_link_options(${target} PUBLIC ${sanitizers})
endforeach()
target_sources(test_tuned PRIVATE runtime/sanitizers.cpp)
set_source_files_properties(runtime/failing_new.cpp PROPERTIES COMPILE_DEFINITIONS SCANSION_TEST_SANITIZERS)

if(NOT "OPENMP" IN_LIST Kokkos_DEVICES OR NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  message(STATUS "Scansion: test_races needs OpenMP and GCC, so it is skipped")
  return()
endif()
add_executable(test_races runtime/races.cpp)
target_link_libraries(test_races PRIVATE scansion::scansion Threads::Threads scansion_warnings)
# The warning is about fences in Kokkos' headers.
target_compile_options(test_races PRIVATE -fsanitize=thread -Wno-tsan)
target_link_options(test_races PRIVATE -fsanitize=thread LINKER:--wrap=GOMP_parallel)
add_test(NAME races.none COMMAND test_races)
add_test(NAME races.one_on_purpose COMMAND test_races race)
set_tests_properties(races.none races.one_on_purpose PROPERTIES TIMEOUT 300
  ENVIRONMENT "OMP_NUM_THREADS=4;OMP_PROC_BIND=false;OMP_WAIT_POLICY=passive")
set_tests_properties(races.one_on_purpose PROPERTIES
  PASS_REGULAR_EXPRESSION "ThreadSanitizer: data race")
