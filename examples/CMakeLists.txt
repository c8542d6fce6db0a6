add_executable(first_calls first_calls.cpp)
target_link_libraries(first_calls PRIVATE scansion::scansion scansion_warnings)

add_executable(lennard_jones lennard_jones/main.cpp lennard_jones/liquid.cpp)
target_link_libraries(lennard_jones PRIVATE scansion::scansion scansion_readers scansion_warnings)

if(SCANSION_ENABLE_TESTS)
  add_test(NAME examples.first_calls COMMAND first_calls)
  add_test(NAME examples.lennard_jones COMMAND lennard_jones)
endif()

if(NOT KokkosKernels_FOUND)
  message(STATUS "Scansion: no Kokkos Kernels, so no gauss_seidel example")
  return()
endif()
add_executable(gauss_seidel gauss_seidel.cpp)
target_link_libraries(gauss_seidel
  PRIVATE scansion::scansion Kokkos::kokkoskernels scansion_warnings)
if(SCANSION_ENABLE_TESTS)
  add_test(NAME examples.gauss_seidel
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/same_at_any_thread_count.sh $<TARGET_FILE:gauss_seidel>)
endif()
