# Writes the \code blocks of the headers in a folder as tests. examples.hpp says how to write one.
#
#   cmake -DFOLDER=core/include/scansion -DSOURCE=examples.cpp -P ExtractExamples.cmake
cmake_minimum_required(VERSION 3.20)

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

set(tests "")
file(GLOB headers "${FOLDER}/*.hpp")
foreach(header IN LISTS headers)
  get_filename_component(stem "${header}" NAME_WE)
  file(READ "${header}" rest)
  string(REGEX MATCHALL "/// \\\\code" markers "${rest}")
  list(LENGTH markers expected)
  set(number 0)
  while(rest MATCHES "/// \\\\code([^\\\\]*)/// \\\\endcode(.*)")
    set(code "${CMAKE_MATCH_1}")
    set(rest "${CMAKE_MATCH_2}")
    translate_example()
    math(EXPR number "${number} + 1")
    # A function of its own, since nvcc allows no Kokkos lambda in the body of a test.
    set(name ${stem}_${number})
    string(APPEND tests "void ${name}() {\n[[maybe_unused]] Exec const exec;${code}}\n"
      "TEST(HeaderExamples, ${name}) { ${name}(); }\n\n")
  endwhile()
  if(NOT number EQUAL expected)
    message(FATAL_ERROR "An example in ${header} has a backslash, or no end")
  endif()
endforeach()
if(tests STREQUAL "")
  message(FATAL_ERROR "No header in ${FOLDER} has an example")
endif()
file(WRITE "${SOURCE}"
  "#include \"docs/examples.hpp\"\n\nnamespace examples {\n\n${tests}} // namespace examples\n")
