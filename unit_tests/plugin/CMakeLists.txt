# The plugin takes Kokkos from the program that loads it, as a plugin of LAMMPS does. A static Kokkos
# must not be linked twice, so the plugin gets only the options to compile with.
add_library(test_plugin MODULE plugin.cpp)
foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES)
  set_property(TARGET test_plugin APPEND PROPERTY ${property}
    $<TARGET_PROPERTY:scansion,INTERFACE_${property}>)
endforeach()
target_include_directories(test_plugin SYSTEM PRIVATE
  $<TARGET_PROPERTY:Kokkos::kokkos,INTERFACE_INCLUDE_DIRECTORIES>)
# dlclose never unloads a library with one of GCC's unique symbols, so the test could not fail.
target_compile_options(test_plugin PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique>)
set_target_properties(test_plugin PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_executable(unload_plugin unload_plugin.cpp)
target_compile_definitions(unload_plugin PRIVATE SCANSION_TEST_PLUGIN="$<TARGET_FILE:test_plugin>")
target_link_libraries(unload_plugin PRIVATE Kokkos::kokkos ${CMAKE_DL_LIBS} scansion_warnings)
set_target_properties(unload_plugin PROPERTIES ENABLE_EXPORTS ON)
add_dependencies(unload_plugin test_plugin)
add_test(NAME unload_plugin COMMAND unload_plugin)
