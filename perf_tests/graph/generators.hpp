// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Generated graphs. Each is the same on every machine.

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

// In natural order, one chain through all vertices.
EdgeList path(int size);

// The center is last, so in natural order it waits for all others.
EdgeList star(int size);

EdgeList isolated(int size);

// One chain in any order, and a color for each vertex.
EdgeList clique(int size);

} // namespace scansion::perf
