# SPDX-License-Identifier: BSD-3-Clause
# What the target `lammps` needs to compile the adapted code.
find_package(scansion REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED
  DOC "The folder that holds Random123/; Debian's package is librandom123-dev")
target_link_libraries(lammps PRIVATE scansion::scansion)
target_include_directories(lammps SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_compile_definitions(lammps PRIVATE LMP_KOKKOS_SCANSION)
