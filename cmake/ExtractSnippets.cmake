# Writes the C++ blocks of a Markdown page, one after the other, as a source file.
#
#   cmake -DPAGE=docs/scan.md -DSOURCE=scan.cpp -P cmake/ExtractSnippets.cmake
file(READ "${PAGE}" rest)
set(code "")
while(rest MATCHES "```cpp\n([^`]*)```(.*)")
  string(APPEND code "${CMAKE_MATCH_1}\n")
  set(rest "${CMAKE_MATCH_2}")
endwhile()
if(code STREQUAL "")
  message(FATAL_ERROR "${PAGE} has no C++ block")
endif()
file(WRITE "${SOURCE}" "${code}")
