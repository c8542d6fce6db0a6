# The target `check_headers` compiles each header alone, with warnings as errors. A header sees only
# its own layer and those below it, through a folder of links, so an include the wrong way fails.
add_custom_target(check_headers)

set(backends ${PROJECT_SOURCE_DIR}/backends/include)

function(scansion_check_layer layer root pattern)
  set(visible ${CMAKE_CURRENT_BINARY_DIR}/${layer}/include)
  file(MAKE_DIRECTORY ${visible}/scansion/backends)
  foreach(part IN LISTS ARGN)
    file(CREATE_LINK ${backends}/scansion/backends/${part} ${visible}/scansion/backends/${part} SYMBOLIC)
  endforeach()

  add_library(check_${layer}_headers OBJECT EXCLUDE_FROM_ALL)
  file(GLOB_RECURSE headers RELATIVE ${root} CONFIGURE_DEPENDS ${root}/${pattern})
  foreach(header IN LISTS headers)
    string(MAKE_C_IDENTIFIER ${header} name)
    file(CONFIGURE OUTPUT ${layer}/${name}.cpp CONTENT "#include <${header}>\n")
    target_sources(check_${layer}_headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${layer}/${name}.cpp)
  endforeach()
  target_include_directories(check_${layer}_headers PRIVATE ${visible})
  target_link_libraries(check_${layer}_headers PRIVATE Kokkos::kokkos scansion_warnings)
  target_compile_options(check_${layer}_headers PRIVATE -Werror)
  set_target_properties(check_${layer}_headers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_dependencies(check_headers check_${layer}_headers)
endfunction()

set(layers common host portable)
if("CUDA" IN_LIST Kokkos_DEVICES)
  list(APPEND layers cuda)
endif()
foreach(layer IN LISTS layers)
  scansion_check_layer(${layer} ${backends} scansion/backends/${layer}/*.hpp common ${layer})
endforeach()
scansion_check_layer(select ${backends} scansion/backends/select.hpp ${layers} select.hpp)
scansion_check_layer(core ${PROJECT_SOURCE_DIR}/core/include scansion/*.hpp ${layers} select.hpp)
target_include_directories(check_core_headers PRIVATE ${PROJECT_SOURCE_DIR}/core/include)

# Misuse must fail to compile, with a sentence that says why.
add_library(misuse OBJECT EXCLUDE_FROM_ALL misuse.cpp)
target_link_libraries(misuse PRIVATE scansion::scansion)
add_dependencies(check_headers misuse)

function(scansion_expect_error case sentence)
  add_library(misuse_${case} OBJECT EXCLUDE_FROM_ALL misuse.cpp)
  target_link_libraries(misuse_${case} PRIVATE scansion::scansion)
  target_compile_definitions(misuse_${case} PRIVATE MISUSE_${case})
  set_target_properties(misuse_${case} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME misuse.${case}
    COMMAND ${CMAKE_COMMAND} --build ${CMAKE_BINARY_DIR} --target misuse_${case})
  set_tests_properties(misuse.${case} PROPERTIES
    PASS_REGULAR_EXPRESSION "${sentence}" RESOURCE_LOCK build_folder)
endfunction()

scansion_expect_error(RANK "The input of a scan must be a rank-1")
scansion_expect_error(CONST_OUTPUT "must be a View of non-const values")
scansion_expect_error(OPERATOR "operator must be callable")
scansion_expect_error(INIT "initial value must convert")
scansion_expect_error(SEGMENTS "Describe segments with")
scansion_expect_error(TOTAL "A total must be a non-const")
scansion_expect_error(EDGES "Edges must be an m x 2")
