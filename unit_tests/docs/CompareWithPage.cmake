# Fails unless a page shows a program as it is. The page's part on it runs from the link to its
# source to the next heading. There, each C++ block must be a piece of the source, and the text
# block must be the whole output.
#
#   cmake -DPAGE=README.md -DSOURCE=first.cpp -DPROGRAM=first -DTHREADS=2 -P CompareWithPage.cmake
cmake_minimum_required(VERSION 3.20)

file(READ "${PAGE}" page)
file(READ "${SOURCE}" source)
cmake_path(GET SOURCE FILENAME name)
string(FIND "${page}" "/${name})" start)
if(start EQUAL -1)
  message(FATAL_ERROR "${PAGE} has no link to ${name}")
endif()
string(SUBSTRING "${page}" ${start} -1 part)
string(FIND "${part}" "\n## " end)
string(SUBSTRING "${part}" 0 ${end} part)

if(NOT part MATCHES "```cpp\n.*```text\n([^`]*)```")
  message(FATAL_ERROR "${PAGE} shows no code of ${name}, or no output after it")
endif()
set(shown_output "${CMAKE_MATCH_1}")

while(part MATCHES "```cpp\n([^`]*)```(.*)")
  set(part "${CMAKE_MATCH_2}")
  string(FIND "${source}" "${CMAKE_MATCH_1}" place)
  if(place EQUAL -1)
    message(FATAL_ERROR "${PAGE} shows code that ${name} does not have:\n${CMAKE_MATCH_1}")
  endif()
endwhile()

set(ENV{OMP_NUM_THREADS} ${THREADS})
set(ENV{OMP_PROC_BIND} false)
set(ENV{OMP_WAIT_POLICY} passive)
execute_process(COMMAND "${PROGRAM}" OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
if(NOT output STREQUAL shown_output)
  message(FATAL_ERROR "${PAGE} shows\n${shown_output}but ${name} prints\n${output}")
endif()
