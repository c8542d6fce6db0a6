# Writes the C++ blocks of a Markdown page, one after the other, as a source file. It leaves out
# those that state a result, which test_docs runs.
#
#   cmake -DPAGE=docs/scan.md -DSOURCE=scan.cpp -P cmake/ExtractSnippets.cmake
include(${CMAKE_CURRENT_LIST_DIR}/PageBlocks.cmake)

file(READ "${PAGE}" rest)
if(NOT rest MATCHES "```cpp\n")
  message(FATAL_ERROR "${PAGE} has no C++ block")
endif()
set(code "")
while(rest MATCHES "```cpp\n")
  take_cpp_block()
  if(NOT states_result)
    string(APPEND code "${block}\n")
  endif()
endwhile()
file(WRITE "${SOURCE}" "${code}")
