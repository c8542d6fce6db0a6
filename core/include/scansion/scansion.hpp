// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// All of Scansion but mpi.hpp, mpi_coloring.hpp and kokkos_kernels.hpp.

#include <scansion/accumulator.hpp>
#include <scansion/axis_scan.hpp>
#include <scansion/balance.hpp>
#include <scansion/bin_by_key.hpp>
#include <scansion/color_classes.hpp>
#include <scansion/coloring.hpp>
#include <scansion/compact.hpp>
#include <scansion/derivatives.hpp>
#include <scansion/distance_two.hpp>
#include <scansion/element_graph.hpp>
#include <scansion/fixed_colors.hpp>
#include <scansion/fixed_point.hpp>
#include <scansion/graph.hpp>
#include <scansion/neighbor_list.hpp>
#include <scansion/nested.hpp>
#include <scansion/operators.hpp>
#include <scansion/parallel_reduce.hpp>
#include <scansion/parallel_scan.hpp>
#include <scansion/permute.hpp>
#include <scansion/recolor.hpp>
#include <scansion/reduce.hpp>
#include <scansion/scan.hpp>
#include <scansion/scatter_plan.hpp>
#include <scansion/segmented_reduce.hpp>
#include <scansion/segmented_scan.hpp>
#include <scansion/team.hpp>
#include <scansion/version.hpp>
#include <scansion/warp.hpp>
#include <scansion/workspace.hpp>
