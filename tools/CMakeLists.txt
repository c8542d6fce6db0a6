find_package(ZLIB QUIET)
if(NOT ZLIB_FOUND)
  message(FATAL_ERROR "The file readers of Scansion's programs need zlib (zlib1g-dev on Debian and "
                      "Ubuntu). Install it, or set SCANSION_ENABLE_TOOLS=OFF for the library alone.")
endif()

add_library(scansion_readers STATIC readers/data_file.cpp readers/graph_file.cpp)
target_include_directories(scansion_readers PUBLIC . readers)
target_link_libraries(scansion_readers PUBLIC ZLIB::ZLIB PRIVATE scansion_warnings)

if(SCANSION_ENABLE_TOOLS)
  find_package(CLI11 2 QUIET)
  find_package(nlohmann_json 3.9 QUIET)
  if(NOT CLI11_FOUND OR NOT nlohmann_json_FOUND)
    message(FATAL_ERROR "scansion-color needs CLI11 2 and nlohmann/json 3.9 (libcli11-dev and "
      "nlohmann-json3-dev on Debian and Ubuntu). Install them, or set SCANSION_ENABLE_TOOLS=OFF.")
  endif()
  # A library of its own, so that only this unit gets the flags of a device compiler.
  add_library(scansion_color_file STATIC color/color_file.cpp)
  target_link_libraries(scansion_color_file
    PRIVATE scansion::scansion scansion_readers scansion_warnings)
  add_executable(scansion-color color/main.cpp)
  target_compile_definitions(scansion-color PRIVATE SCANSION_COLOR_VERSION="${PROJECT_VERSION}")
  target_link_libraries(scansion-color PRIVATE scansion_color_file scansion_readers
    CLI11::CLI11 nlohmann_json::nlohmann_json scansion_warnings)
  if(SCANSION_INSTALL)
    install(TARGETS scansion-color)
  endif()
endif()

if(SCANSION_ENABLE_PERF_TESTS)
  add_executable(scansion-perf-reading reader_checks/reading_benchmark.cpp)
  target_link_libraries(scansion-perf-reading PRIVATE scansion_readers scansion_warnings)
endif()

if(SCANSION_ENABLE_FUZZER)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  add_executable(scansion-fuzz-readers
    reader_checks/fuzz_readers.cpp readers/data_file.cpp readers/graph_file.cpp)
  target_include_directories(scansion-fuzz-readers PRIVATE readers)
  target_compile_definitions(scansion-fuzz-readers PRIVATE _GLIBCXX_ASSERTIONS)
  target_compile_options(scansion-fuzz-readers PRIVATE -g ${sanitizers})
  target_link_options(scansion-fuzz-readers PRIVATE ${sanitizers})
  target_link_libraries(scansion-fuzz-readers PRIVATE ZLIB::ZLIB scansion_warnings)
endif()
