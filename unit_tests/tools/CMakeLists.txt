# The tests of scansion-color and of its readers.
add_executable(test_readers readers/matrix_market.cpp readers/dimacs.cpp readers/metis.cpp
  readers/edge_table.cpp readers/named_vertices.cpp readers/table_doubts.cpp
  readers/other_tables.cpp readers/text_input.cpp readers/gzip_input.cpp readers/data_file.cpp)
# One unit, since GoogleTest's header takes longer to compile than these tests.
scansion_join_sources(10 test_readers)
target_link_libraries(test_readers PRIVATE scansion_readers GTest::gtest_main scansion_warnings)
gtest_discover_tests(test_readers)

if(TARGET scansion-color)
  foreach(check coloring reports refusals output file_kinds elements progress public_counts
                public_metis public_mesh public_quality lammps_examples)
    set(folder ${SCANSION_PUBLIC_GRAPHS})
    if(check STREQUAL lammps_examples)
      set(folder ${SCANSION_LAMMPS_EXAMPLES})
    endif()
    add_test(NAME scansion-color.${check} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scansion_color.sh
      $<TARGET_FILE:scansion-color> ${check} ${folder})
    set_tests_properties(scansion-color.${check} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
  endforeach()
endif()
