# Provides Kokkos::kokkos, unless the project already has it. The installed package runs this too, so
# it does not stop: it sets _scansion_problem to a sentence, which is empty if Kokkos will do.

# Kokkos sets its variables only in the directory that builds or finds it, which need not be above.
function(_scansion_kokkos_variable result)
  get_target_property(directory Kokkos::kokkos BINARY_DIR)
  foreach(name IN LISTS ARGN)
    set(value "${${name}}")
    if(NOT value)
      get_directory_property(value DIRECTORY "${directory}" DEFINITION ${name})
    endif()
    if(value)
      break()
    endif()
  endforeach()
  set(${result} "${value}" PARENT_SCOPE)
endfunction()

# Where a target of unknown make states no version, the headers' static_assert is the check.
function(_scansion_check_kokkos)
  _scansion_kokkos_variable(version Kokkos_VERSION)
  _scansion_kokkos_variable(devices Kokkos_DEVICES KOKKOS_ENABLED_DEVICES)
  _scansion_kokkos_variable(place Kokkos_SOURCE_DIR Kokkos_DIR)
  if(version AND "CUDA" IN_LIST devices AND version VERSION_LESS 4.0)
    set(_scansion_problem
      "With CUDA, Scansion needs Kokkos 4.0 or later, but ${place} has ${version}." PARENT_SCOPE)
  elseif(version AND version VERSION_LESS 3.4)
    set(_scansion_problem
      "Scansion needs Kokkos 3.4 or later, but ${place} has ${version}." PARENT_SCOPE)
  endif()
endfunction()

# Debian 12's package names an include directory that does not exist; Kokkos_INCLUDE_DIRS is right.
function(_scansion_repair_kokkos)
  foreach(target Kokkos::kokkos kokkoscore kokkoscontainers kokkosalgorithms)
    if(NOT TARGET ${target} OR NOT Kokkos_INCLUDE_DIRS)
      continue()
    endif()
    get_target_property(imported ${target} IMPORTED)
    get_target_property(aliased ${target} ALIASED_TARGET)
    get_target_property(named ${target} INTERFACE_INCLUDE_DIRECTORIES)
    foreach(directory IN LISTS named)
      if(imported AND NOT aliased AND IS_ABSOLUTE "${directory}" AND NOT EXISTS "${directory}")
        set_target_properties(${target} PROPERTIES
          INTERFACE_INCLUDE_DIRECTORIES "${Kokkos_INCLUDE_DIRS}")
      endif()
    endforeach()
  endforeach()
endfunction()

# A parent that builds or downloads Kokkos itself may know it by another name. The new target is
# visible only in this folder and below.
function(_scansion_adopt_kokkos)
  foreach(name IN LISTS SCANSION_KOKKOS_TARGET
      ITEMS Kokkos::kokkoscore kokkoscore LAMMPS::KOKKOSCORE kokkos)
    if(TARGET ${name} AND NOT TARGET Kokkos::kokkos)
      add_library(Kokkos::kokkos INTERFACE IMPORTED)
      target_link_libraries(Kokkos::kokkos INTERFACE ${name})
    endif()
  endforeach()
endfunction()

set(_scansion_problem "")
_scansion_adopt_kokkos()
if(NOT TARGET Kokkos::kokkos)
  # With no version, since Kokkos would accept only the same major one.
  find_package(Kokkos QUIET PATHS ${_scansion_last_resort})
endif()
if(TARGET Kokkos::kokkos)
  _scansion_check_kokkos()
  _scansion_repair_kokkos()
elseif(Kokkos_FOUND AND Kokkos_VERSION VERSION_LESS 3.4) # too old to have the target
  set(_scansion_problem
    "Scansion needs Kokkos 3.4 or later, but ${Kokkos_DIR} has ${Kokkos_VERSION}.")
elseif(Kokkos_NOT_FOUND_MESSAGE)
  set(_scansion_problem
    "Scansion cannot use the Kokkos in ${Kokkos_DIR}: ${Kokkos_NOT_FOUND_MESSAGE}")
else()
  set(_scansion_problem "Scansion needs Kokkos 3.4 or later: set Kokkos_ROOT to an installation.")
endif()
