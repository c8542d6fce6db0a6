// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include <scansion/coloring.hpp>
#include <scansion/graph.hpp>
#include <scansion/scan.hpp>
#include <scansion/segmented_scan.hpp>
