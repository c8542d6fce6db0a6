add_executable(first_calls first_calls.cpp)
target_link_libraries(first_calls PRIVATE scansion::scansion scansion_warnings)

add_executable(lennard_jones lennard_jones/main.cpp lennard_jones/liquid.cpp)
target_link_libraries(lennard_jones PRIVATE scansion::scansion scansion_readers scansion_warnings)

if(SCANSION_ENABLE_TESTS)
  add_test(NAME examples.first_calls COMMAND first_calls)
  add_test(NAME examples.lennard_jones COMMAND lennard_jones)
endif()
