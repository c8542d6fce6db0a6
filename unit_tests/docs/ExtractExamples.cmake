# Writes as tests the \code blocks of the public headers, and the C++ blocks of the manual that state
# a result. examples.hpp says how to write one.
#
#   cmake -DROOT=scansion -DSOURCE=examples.cpp -P ExtractExamples.cmake
cmake_minimum_required(VERSION 3.20)
include(${CMAKE_CURRENT_LIST_DIR}/../../cmake/PageBlocks.cmake)

# Turns the comments in the variable `code` into declarations and checks.
function(translate_example)
  string(REPLACE "\n/// " "\n" code "${code}")
  # A View that is checked, but neither given nor declared, starts as zeros.
  string(REGEX MATCHALL "\n// [a-z_]+ == {[^\n]*" checks "${code}")
  foreach(check IN LISTS checks)
    string(REGEX MATCH "// ([a-z_]+) == (.*)" match "${check}")
    set(declaration "\nauto const ${CMAKE_MATCH_1} = zeros_like(${CMAKE_MATCH_2});")
    if(NOT code MATCHES " ${CMAKE_MATCH_1} = ")
      string(PREPEND code "${declaration}")
    endif()
  endforeach()
  string(REGEX REPLACE "\n// ([a-z_]+) = ([^\n]*)" "\nauto const \\1 = view_of(\\2);" code "${code}")
  string(REGEX REPLACE "\n// ([^\n]*) == ([^\n]*)" "\nEXPECT_TRUE((holds(\\1, \\2)));" code "${code}")
  if(code MATCHES "\n//" OR NOT code MATCHES "EXPECT_TRUE")
    message(FATAL_ERROR "This example checks nothing, or has a comment of no known form:${code}")
  endif()
  set(code "${code}" PARENT_SCOPE)
endfunction()

# Appends the example in `code` to `tests`, named after `file` and the next number.
macro(add_example)
  translate_example()
  math(EXPR number "${number} + 1")
  cmake_path(GET file FILENAME name)
  string(MAKE_C_IDENTIFIER "${name}_${number}" name)
  # A function of its own, since nvcc allows no Kokkos lambda in the body of a test.
  string(APPEND tests "void ${name}() {\n[[maybe_unused]] Exec const exec;${code}}\n"
    "TEST(Examples, ${name}) { ${name}(); }\n\n")
endmacro()

set(tests "")
file(GLOB headers "${ROOT}/core/include/scansion/*.hpp")
foreach(file IN LISTS headers)
  file(READ "${file}" rest)
  string(REGEX MATCHALL "/// \\\\code" markers "${rest}")
  list(LENGTH markers expected)
  set(number 0)
  while(rest MATCHES "/// \\\\code([^\\\\]*)/// \\\\endcode(.*)")
    set(code "${CMAKE_MATCH_1}")
    set(rest "${CMAKE_MATCH_2}")
    add_example()
  endwhile()
  if(NOT number EQUAL expected)
    message(FATAL_ERROR "An example in ${file} has a backslash, or no end")
  endif()
endforeach()

file(GLOB pages "${ROOT}/docs/*.md")
foreach(file IN LISTS pages)
  file(READ "${file}" rest)
  set(number 0)
  while(rest MATCHES "```cpp\n")
    take_cpp_block()
    if(states_result)
      set(code "\n${block}")
      add_example()
    endif()
  endwhile()
endforeach()

if(tests STREQUAL "")
  message(FATAL_ERROR "${ROOT} has no example")
endif()
file(WRITE "${SOURCE}"
  "#include \"docs/examples.hpp\"\n\nnamespace examples {\n\n${tests}} // namespace examples\n")
