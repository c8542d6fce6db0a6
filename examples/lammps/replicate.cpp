// SPDX-License-Identifier: BSD-3-Clause
#include "molecular_system.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace scansion::example {
namespace {

using Cell = std::array<int, 3>;

template <class Key>
std::vector<int> sorted_by(int count, Key const& key) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return key(a) < key(b); });
  return order;
}

MolecularSystem sorted_in_space(MolecularSystem const& system) {
  constexpr double bin = 6; // LAMMPS takes half the reach of its neighbor lists
  MolecularSystem sorted{system.box, {}, {}, {}};
  std::vector<int> place(system.num_atoms());
  for (int const atom : sorted_by(system.num_atoms(), [&](int a) {
         Triple const& x = system.positions[a];
         return Triple{std::floor(x[2] / bin), std::floor(x[1] / bin), std::floor(x[0] / bin)};
       })) {
    place[atom] = sorted.num_atoms();
    sorted.positions.push_back(system.positions[atom]);
  }

  sorted.terms = system.terms;
  for (std::size_t kind = 0; kind < system.terms.size(); ++kind) {
    TermList const& list = system.terms[kind];
    auto const row = [&](int e) {
      return list.rows.begin() + std::ptrdiff_t{e} * (list.corners + 1);
    };
    int const owner = list.corners == 2 ? 0 : 1;
    auto next = sorted.terms[kind].rows.begin();
    for (int const e : sorted_by(list.count(), [&](int k) { return place[row(k)[owner]]; })) {
      next = std::transform(row(e), row(e) + list.corners, next, [&](int a) { return place[a]; });
      *next++ = row(e)[list.corners];
    }
  }
  return sorted;
}

// Nearly a cube.
Cell grid_of(double copies) {
  Cell grid{};
  for (int k = 0; k < 3; ++k) {
    double const side = k < 2 ? std::pow(copies, 1.0 / (3 - k)) : std::ceil(copies);
    grid[k] = std::max(1, static_cast<int>(side));
    copies /= grid[k];
  }
  return grid;
}

// Adds the copy of `cell` that lies `at` a place in the grid.
void append(MolecularSystem& whole, MolecularSystem const& cell, Cell const& grid, Cell const& at) {
  for (Triple x : cell.positions) {
    for (int k = 0; k < 3; ++k)
      x[k] += at[k] * cell.box[k];
    whole.positions.push_back(x);
    whole.ids.push_back(whole.num_atoms());
  }
  // An element that crosses a face of the cell reaches into the next copy.
  auto const nearest = [&](int atom, int anchor) {
    int copy = 0;
    for (int k = 2; k >= 0; --k) {
      double const cells = (cell.positions[anchor][k] - cell.positions[atom][k]) / cell.box[k];
      int const shift = cells > 0.5 ? 1 : cells < -0.5 ? -1 : 0;
      int const there = at[k] + shift;
      copy = copy * grid[k] + (there < 0 ? grid[k] - 1 : there == grid[k] ? 0 : there);
    }
    return copy * cell.num_atoms() + atom;
  };
  for (std::size_t kind = 0; kind < cell.terms.size(); ++kind) {
    TermList const& list = cell.terms[kind];
    std::vector<int>& rows = whole.terms[kind].rows;
    for (auto row = list.rows.begin(); row != list.rows.end(); row += list.corners + 1) {
      for (int c = 0; c < list.corners; ++c)
        rows.push_back(nearest(row[c], row[0]));
      rows.push_back(row[list.corners]);
    }
  }
}

} // namespace

MolecularSystem replicate(MolecularSystem const& cell, std::int64_t atoms) {
  MolecularSystem const sorted = sorted_in_space(cell);
  Cell const grid = grid_of(static_cast<double>(atoms) / cell.num_atoms());
  MolecularSystem whole{{}, {}, {}, cell.terms};
  for (TermList& list : whole.terms)
    list.rows.clear();
  for (int k = 0; k < 3; ++k)
    whole.box[k] = grid[k] * cell.box[k];
  for (int copy = 0; copy < grid[0] * grid[1] * grid[2]; ++copy)
    append(whole, sorted, grid,
           {copy % grid[0], copy / grid[0] % grid[1], copy / grid[0] / grid[1]});
  return whole;
}

} // namespace scansion::example
