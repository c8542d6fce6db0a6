add_library(scansion_readers STATIC matrix_market.cpp)
target_include_directories(scansion_readers PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(scansion_readers PRIVATE scansion_warnings)

if(SCANSION_ENABLE_TOOLS)
  find_package(CLI11 QUIET)
  if(NOT CLI11_FOUND)
    message(FATAL_ERROR "scansion-color needs CLI11 (libcli11-dev on Debian and Ubuntu). "
                        "Install it, or set SCANSION_ENABLE_TOOLS=OFF.")
  endif()
  add_executable(scansion-color scansion_color.cpp)
  target_compile_definitions(scansion-color PRIVATE SCANSION_COLOR_VERSION="${PROJECT_VERSION}")
  target_link_libraries(scansion-color
    PRIVATE scansion::scansion scansion_readers CLI11::CLI11 scansion_warnings)
endif()
