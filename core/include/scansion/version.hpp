// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// The version.

// The one statement of the version: CMake and packaging/source-package read these three lines.
/// The 1 of version 1.2.3.
#define SCANSION_VERSION_MAJOR 1
/// The 2 of version 1.2.3.
#define SCANSION_VERSION_MINOR 0
/// The 3 of version 1.2.3.
#define SCANSION_VERSION_PATCH 0

/// 10203 for version 1.2.3, in the manner of KOKKOS_VERSION.
#define SCANSION_VERSION                                                                           \
  (SCANSION_VERSION_MAJOR * 10000 + SCANSION_VERSION_MINOR * 100 + SCANSION_VERSION_PATCH)
