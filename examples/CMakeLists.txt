add_subdirectory(tutorial)

add_executable(gauss_seidel gauss_seidel/main.cpp)
add_executable(hessian hessian.cpp)
foreach(program gauss_seidel hessian)
  target_link_libraries(${program} PRIVATE scansion::scansion scansion_warnings)
endforeach()

add_executable(lennard_jones lennard_jones/main.cpp lennard_jones/liquid.cpp)
target_link_libraries(lennard_jones PRIVATE scansion::scansion scansion_readers scansion_warnings)

# What scripts/demo builds.
add_custom_target(demo)
add_dependencies(demo lennard_jones tutorial)
if(TARGET scansion-color)
  add_dependencies(demo scansion-color)
endif()

if(SCANSION_ENABLE_TESTS)
  foreach(program hessian lennard_jones)
    add_test(NAME examples.${program} COMMAND ${program})
  endforeach()
  add_test(NAME examples.gauss_seidel
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/same_at_any_thread_count.sh $<TARGET_FILE:gauss_seidel>)
endif()
