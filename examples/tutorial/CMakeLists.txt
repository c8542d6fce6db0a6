set(programs 1_prefix_sum 2_cells 3_coloring 4_md_step)
foreach(program IN LISTS programs)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE scansion::scansion scansion_warnings)
endforeach()
add_custom_target(tutorial DEPENDS ${programs})

# The same bits on every processor take the same arithmetic, so no product may fuse with a sum.
_scansion_kokkos_variable(device_compiler Kokkos_CXX_COMPILER_ID KOKKOS_CXX_COMPILER_ID)
target_compile_options(4_md_step PRIVATE
  $<$<CXX_COMPILER_ID:IntelLLVM>:-fp-model=precise>
  $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang,IntelLLVM>:-ffp-contract=off>
  $<$<STREQUAL:${device_compiler},NVIDIA>:--fmad=false>)

# A page must show a program's own code, and the output that it has at this number of threads.
function(compare_with_page program page threads)
  cmake_path(GET page STEM name)
  add_test(NAME ${name}.${program}.${threads}_threads
    COMMAND ${CMAKE_COMMAND} -DPAGE=${PROJECT_SOURCE_DIR}/${page} -DPROGRAM=$<TARGET_FILE:${program}>
      -DSOURCE=${CMAKE_CURRENT_SOURCE_DIR}/${program}.cpp -DTHREADS=${threads}
      -P ${PROJECT_SOURCE_DIR}/unit_tests/docs/CompareWithPage.cmake)
endfunction()

if(SCANSION_ENABLE_TESTS)
  compare_with_page(1_prefix_sum README.md 2)
  foreach(program IN LISTS programs)
    compare_with_page(${program} docs/tutorial.md 2)
  endforeach()
  compare_with_page(4_md_step docs/tutorial.md 1)
  compare_with_page(4_md_step docs/tutorial.md 7)
endif()
