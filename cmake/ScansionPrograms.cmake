# Settings for the project's own programs. None of them reaches a user of the library.
option(SCANSION_WARNINGS_AS_ERRORS "Treat warnings in Scansion's own programs as errors" OFF)
mark_as_advanced(SCANSION_WARNINGS_AS_ERRORS)

set(SCANSION_LAMMPS_EXAMPLES /usr/share/lammps/examples CACHE PATH
  "The examples that come with LAMMPS; the tests and benchmarks that read them skip without it")

set(SCANSION_UNITY_BATCH_SIZE 1 CACHE STRING
  "Files of tests or benchmarks to compile as one; more saves time on few cores")
mark_as_advanced(SCANSION_UNITY_BATCH_SIZE)

# Compiles the targets' sources `count` at a time, so that they share headers and instantiations.
function(scansion_join_sources count)
  if(count GREATER 1)
    set_target_properties(${ARGN} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${count}
      UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  endif()
endfunction()

add_library(scansion_warnings INTERFACE)
target_compile_features(scansion_warnings INTERFACE cxx_std_17)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(scansion_warnings INTERFACE -Wall -Wextra -Wshadow
    $<$<BOOL:${SCANSION_WARNINGS_AS_ERRORS}>:-Werror>)
endif()

# Makes `source`, in the current build folder, from the C++ blocks of a Markdown page.
function(scansion_extract_snippets page source)
  set(extract ${PROJECT_SOURCE_DIR}/cmake/ExtractSnippets.cmake)
  add_custom_command(OUTPUT ${source} VERBATIM
    DEPENDS ${page} ${extract} ${PROJECT_SOURCE_DIR}/cmake/PageBlocks.cmake
    COMMAND ${CMAKE_COMMAND} -DPAGE=${page} -DSOURCE=${source} -P ${extract})
endfunction()
