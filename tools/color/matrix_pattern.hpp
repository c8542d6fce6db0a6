// SPDX-License-Identifier: BSD-3-Clause
#pragma once

#include "graph_file.hpp"

#include <numeric>
#include <utility>

namespace scansion::tools {

// Compressed rows, unsorted but without repeats.
struct MatrixPattern {
  std::vector<std::int64_t> row_map;
  std::vector<int> entries;
};

// The whole matrix, with the half that a symmetric file leaves out.
inline MatrixPattern pattern_of(GraphFile const& file) {
  auto const for_each_entry = [&file](auto const& visit) {
    for (auto const& [row, column] : file.graph.edges) {
      visit(row, column);
      if (file.symmetric && row != column)
        visit(column, row);
    }
  };
  int const num_rows = file.graph.num_vertices;
  std::vector<std::int64_t> row_map(std::size_t{1} + num_rows);
  for_each_entry([&](int row, int) { ++row_map[row]; });
  std::partial_sum(row_map.begin(), row_map.end(), row_map.begin());
  std::vector<int> entries(row_map.back());
  for_each_entry([&](int row, int column) { entries[--row_map[row]] = column; });

  std::vector<int> last_row(file.num_columns, -1);
  std::int64_t kept = 0;
  for (int row = 0; row < num_rows; ++row)
    for (std::int64_t k = std::exchange(row_map[row], kept); k < row_map[row + 1]; ++k)
      if (std::exchange(last_row[entries[k]], row) != row)
        entries[kept++] = entries[k];
  row_map.back() = kept;
  entries.resize(kept);
  return {std::move(row_map), std::move(entries)};
}

} // namespace scansion::tools
