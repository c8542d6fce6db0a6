// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Tells the faces of a mesh from edges with integer weights. Both are rows of three integers, but
// in a mesh most pairs of a row's values stand in a second row too, that of the neighboring face.
// The pairs of the sample's rows are looked for in the whole file, since faces come in any order.

#include "candidate.hpp"

#include <bitset>
#include <numeric>
#include <unordered_map>

namespace scansion::tools::edge_table {

class MeshTest {
public:
  explicit MeshTest(Candidate const& list)
      : first_column_(list.layout.first_id), separator_(list.table.separator) {
    if (list.layout.is_stated || list.options.format != Format::Automatic)
      return;
    std::vector<Integers> rows = list.integers;
    corners_ = count_corners(rows, list.table.is_whole_file);
    if (corners_ < 3 || rows.size() < fewest_faces)
      return;
    std::size_t degenerate = 0;
    for (Integers& row : rows) {
      row.resize(std::min(row.size(), corners_));
      degenerate += Set(row.begin(), row.end()).size() < std::max<std::size_t>(row.size(), 3);
    }
    if (100 * degenerate > rows.size())
      return;
    for (Integers const& row : rows) {
      for_each_pair(row, [&](Pair const& pair) { pairs_.try_emplace(pair, Use{sum_of(row), 0}); });
      for (std::uint64_t const id : row)
        in_sample_.set(id % in_sample_.size());
    }
    // Faces that share no corners are numbered 0 1 2, then 3 4 5, and so on.
    std::uint64_t next = rows[0].empty() ? 0 : rows[0][0];
    is_soup_ = all_of(rows, [&](Integers const& row) {
      return all_of(row, [&](std::uint64_t id) { return id == next++; });
    });
  }

  // Whether the sample leaves it open, so that each row of the file should be shown to add_row.
  bool is_needed() const { return !pairs_.empty(); }

  // Given a row's first two values. Any pair out of three values holds one of them, so most rows of
  // a long list with weights need no second look.
  bool may_share_pair(std::uint64_t u, std::uint64_t v) const {
    return corners_ > 3 || in_sample_[u % in_sample_.size()] || in_sample_[v % in_sample_.size()];
  }

  void add_row(LineReader const& lines) {
    Fields fields(lines, separator_);
    for (int column = 0; column < first_column_; ++column)
      fields.next();
    row_.clear();
    while (auto const id = row_.size() < corners_ ? integer_in(fields.next()) : std::nullopt)
      row_.push_back(*id);
    for_each_pair(row_, [&](Pair const& pair) {
      // An edge that is listed both ways with one weight has the same sum, and is no second face.
      if (auto const use = pairs_.find(pair);
          use != pairs_.end() && use->second.sum != sum_of(row_))
        ++use->second.other_rows;
    });
  }

  // Call this after the last row.
  void refuse_mesh(Candidate const& list) const {
    std::string const doubt = "the rows share pairs of values, so they may be ";
    if (found_mesh() && corners_ == 3)
      list.ask_for_format(doubt + "the triangles of a mesh and not edges with weights",
                          Format::Triangles);
    if (found_mesh())
      list.ask_for_columns(
          doubt + "the faces or cells of a mesh, or an adjacency list (--format adjacency-list)");
  }

private:
  bool found_mesh() const {
    std::size_t shared = 0;
    std::size_t crowded = 0;
    for (auto const& [pair, use] : pairs_) {
      shared += use.other_rows > 0;
      crowded += use.other_rows > 1;
    }
    if (!is_needed() || is_soup_)
      return is_soup_;
    // The side of a triangle has two faces at most. Larger cells have diagonals, which no other
    // shares, and edges that many do.
    return corners_ == 3 ? 5 * shared >= 2 * pairs_.size() && 20 * crowded <= pairs_.size()
                         : 5 * shared >= pairs_.size();
  }

  using Pair = std::pair<std::uint64_t, std::uint64_t>;

  struct Hash {
    std::size_t operator()(Pair const& pair) const {
      return pair.first * 0x9e3779b97f4a7c15 + pair.second;
    }
  };

  struct Use {
    std::uint64_t sum; // of the first row that has the pair
    std::size_t other_rows;
  };

  static constexpr std::size_t fewest_faces = 4;
  static constexpr std::size_t most_corners = 8;

  // How many leading columns vary, and have about the range of the first two. The start of a sorted
  // file shows less of that range.
  static std::size_t count_corners(std::vector<Integers> const& rows, bool is_whole_file) {
    std::uint64_t const spread = is_whole_file ? 2 : 8;
    std::uint64_t largest_id = 0;
    for (std::size_t column = 0; column < most_corners; ++column) {
      std::uint64_t least = UINT64_MAX;
      std::uint64_t most = 0;
      for (Integers const& row : rows)
        if (column < row.size()) {
          least = std::min(least, row[column]);
          most = std::max(most, row[column]);
        }
      if (column < 2)
        largest_id = std::max(largest_id, most);
      else if (least >= most || most < largest_id / 4 || most / spread > largest_id)
        return column;
    }
    return most_corners;
  }

  static std::uint64_t sum_of(Integers const& row) {
    return std::accumulate(row.begin(), row.end(), std::uint64_t{0});
  }

  template <class Visit>
  static void for_each_pair(Integers const& row, Visit const& visit) {
    for (std::size_t i = 0; i < row.size(); ++i)
      for (std::size_t j = 0; j < i; ++j)
        visit(std::minmax(row[i], row[j]));
  }

  int first_column_;
  char separator_;
  std::size_t corners_ = 0;
  bool is_soup_ = false;
  std::unordered_map<Pair, Use, Hash> pairs_;
  std::bitset<1 << 18> in_sample_; // of the sample's values, by their low bits
  Integers row_;
};

} // namespace scansion::tools::edge_table
