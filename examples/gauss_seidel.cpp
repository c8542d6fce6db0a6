// SPDX-License-Identifier: BSD-3-Clause
// Multicolor Gauss-Seidel on a Kokkos Kernels matrix. Rows of one color share no unknown, so they
// relax in parallel, and the residuals have the same bits at any thread count.

#include <scansion/color_classes.hpp>
#include <scansion/kokkos_kernels.hpp>

#include <KokkosSparse_CrsMatrix.hpp>

#include <iomanip>
#include <iostream>
#include <vector>

namespace {

using Exec = Kokkos::DefaultExecutionSpace;
using Matrix = KokkosSparse::CrsMatrix<double, int, Exec::device_type, void, int>;
using Vector = Kokkos::View<double*, Exec>;

template <class T>
Kokkos::View<T*, Exec> upload(std::vector<T> const& values) {
  Kokkos::View<T*, Exec> const view("matrix", values.size());
  Kokkos::deep_copy(view, Kokkos::View<T const*, Kokkos::HostSpace>(values.data(), values.size()));
  return view;
}

// One implicit step of heat flow on a square grid, with the 9-point stencil.
Matrix heat_matrix(int side) {
  std::vector<int> row_map{0};
  std::vector<int> columns;
  std::vector<double> values;
  for (int row = 0; row < side * side; ++row) {
    for (int k = 0; k < 9; ++k) {
      int const x = row % side + k % 3 - 1;
      int const y = row / side + k / 3 - 1;
      if (0 <= x && x < side && 0 <= y && y < side) {
        columns.push_back(y * side + x);
        values.push_back(columns.back() == row ? 11 : -1);
      }
    }
    row_map.push_back(static_cast<int>(columns.size()));
  }
  return {"heat",         side * side,     side * side,    row_map.back(),
          upload(values), upload(row_map), upload(columns)};
}

// For A x = 1.
struct Solver {
  struct Relax {};
  struct Residual {};

  Matrix a;
  Vector x;

  KOKKOS_FUNCTION void operator()(Relax /*tag*/, int i) const {
    auto const row = a.rowConst(i);
    for (int k = 0; k < row.length; ++k)
      if (row.colidx(k) == i)
        x(i) += residual(i) / row.value(k);
  }

  // A maximum, unlike a sum, does not depend on how threads share the rows.
  KOKKOS_FUNCTION void operator()(Residual /*tag*/, int i, double& largest) const {
    largest = fmax(largest, fabs(residual(i)));
  }

  KOKKOS_FUNCTION double residual(int i) const {
    auto const row = a.rowConst(i);
    double rest = 1;
    for (int k = 0; k < row.length; ++k)
      rest -= row.value(k) * x(row.colidx(k));
    return rest;
  }
};

bool solve() {
  Exec const exec;
  Matrix const a = heat_matrix(200);
  Solver const solver{a, Vector("x", a.numRows())};
  auto const classes =
      scansion::color_classes(exec, scansion::color(exec, scansion::graph_view(a)));
  std::cout << a.numRows() << " rows in " << classes.num_colors() << " colors\n";

  double residual = 1;
  for (int sweep = 1; sweep <= 60 && residual > 1e-10; ++sweep) {
    scansion::for_each_color<Solver::Relax>("relax", exec, classes, solver);
    scansion::for_each_color<Solver::Residual>("residual", exec, classes, solver,
                                               Kokkos::Max<double>(residual));
    std::cout << "sweep " << sweep << ": " << std::setprecision(17) << residual << '\n';
  }
  return residual <= 1e-10;
}

} // namespace

int main(int argc, char** argv) try {
  Kokkos::ScopeGuard const kokkos(argc, argv);
  return solve() ? 0 : 1;
} catch (std::exception const& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
