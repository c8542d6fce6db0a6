// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Generated graphs of about 10^6 vertices at full size. Each is the same on every machine.

#include <edge_list.hpp>

namespace scansion::perf {

using tools::EdgeList;

// A square grid with one diagonal in each cell.
EdgeList cloth(int side);

// A cubic grid with the 27-point stencil.
EdgeList stencil(int side);

// Random points in a periodic box of cells^3 cells, sorted by cell, with 54 neighbors on average.
EdgeList liquid(int cells);

// R-MAT (Chakrabarti, Zhan and Faloutsos, 2004) with the Graph 500 weights and 8 edges a vertex.
EdgeList power_law(int scale);

} // namespace scansion::perf
