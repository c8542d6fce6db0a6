# Writes the C++ blocks of a Markdown page, one after the other, as a source file.
#
#   cmake -DPAGE=docs/scan.md -DSOURCE=scan.cpp -P cmake/ExtractSnippets.cmake
file(READ "${PAGE}" rest)
set(code "")
while(rest MATCHES "```cpp\n(.*)")
  string(FIND "${CMAKE_MATCH_1}" "```" end)
  string(SUBSTRING "${CMAKE_MATCH_1}" 0 ${end} block)
  string(SUBSTRING "${CMAKE_MATCH_1}" ${end} -1 rest)
  string(APPEND code "${block}\n")
endwhile()
if(code STREQUAL "")
  message(FATAL_ERROR "${PAGE} has no C++ block")
endif()
file(WRITE "${SOURCE}" "${code}")
