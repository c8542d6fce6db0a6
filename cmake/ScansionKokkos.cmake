# Provides Kokkos::kokkos, unless a parent project already has.
if(TARGET Kokkos::kokkos)
  return()
endif()

# Kokkos' version file accepts only its own major version, so the comparison is made here.
find_package(Kokkos QUIET)
if(NOT Kokkos_FOUND)
  message(FATAL_ERROR "Scansion needs Kokkos 3.4 or later: set Kokkos_ROOT to an installation, "
                      "or run scripts/test, which builds one on Debian and Ubuntu.")
endif()
if(Kokkos_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "Scansion needs Kokkos 3.4 or later, but ${Kokkos_DIR} has ${Kokkos_VERSION}.")
endif()
message(STATUS "Scansion: Kokkos ${Kokkos_VERSION} with ${Kokkos_DEVICES}")

# Debian 12's package names an include directory that does not exist; Kokkos_INCLUDE_DIRS is right.
foreach(target Kokkos::kokkos kokkoscore kokkoscontainers kokkosalgorithms)
  if(TARGET ${target} AND Kokkos_INCLUDE_DIRS)
    get_target_property(named ${target} INTERFACE_INCLUDE_DIRECTORIES)
    foreach(directory IN LISTS named)
      if(directory AND NOT EXISTS "${directory}")
        set_target_properties(${target} PROPERTIES
          INTERFACE_INCLUDE_DIRECTORIES "${Kokkos_INCLUDE_DIRS}")
      endif()
    endforeach()
  endif()
endforeach()
