// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Turns edges between any 64-bit ids into edges between vertices numbered by ascending id.

#include "graph_file.hpp"
#include "id_table.hpp"
#include "sizes.hpp"

#include <bitset>

namespace scansion::tools {

// Most files count from 0 or 1 with few gaps. A bitmap of such small ids fits in cache, and a
// vertex's number is the count of bits below its own. Large ids go through a hash table. Until all
// ids are known, an edge holds a small id itself, or the complement of a large one's place.
class IdNumbering {
public:
  [[gnu::always_inline]] static std::uint64_t next_id(Fields& fields, char const* what) {
    return fields.next_integer(what, 0, UINT64_MAX, "; if the vertices have names, give --names");
  }

  void add_vertex(std::uint64_t id) { note(id); }

  // Edges wait in a batch, while the slots of their large ids come from memory.
  void add_edge(std::uint64_t u, std::uint64_t v) {
    for (std::uint64_t const id : {u, v}) {
      batch_.push_back(id);
      if (id >= first_large_id)
        __builtin_prefetch(large_.first_slot_for(id));
    }
    if (batch_.size() == batch_size)
      note_batch();
  }

  bool has_more_than(std::size_t limit) {
    if (num_vertices() + batch_.size() > limit)
      note_batch();
    return num_vertices() > limit;
  }

  GraphFile finish() && {
    note_batch();
    GraphFile file(static_cast<int>(num_vertices()));
    file.ids.reserve(num_vertices());
    std::vector<int> ids_below(small_.size());
    for (std::size_t word = 0; word < small_.size(); ++word) {
      ids_below[word] = static_cast<int>(file.ids.size());
      for (std::size_t bit = 0; bit < 64 && small_[word] >> bit != 0; ++bit)
        if ((small_[word] & bit_of(bit)) != 0)
          file.ids.push_back(64 * word + bit);
    }
    std::vector<int> vertex_at(large_.size());
    for (auto const& [id, place] : std::move(large_).sorted()) {
      vertex_at[place] = static_cast<int>(file.ids.size());
      file.ids.push_back(id);
    }
    for (auto& edge : edges_)
      for (int& end : edge)
        end = end < 0 ? vertex_at[~end]
                      : ids_below[end / 64] + count_ones(small_[end / 64] & (bit_of(end) - 1));
    file.graph.edges = std::move(edges_);
    return file;
  }

private:
  static constexpr std::uint64_t first_large_id = 1 << 26;
  static constexpr std::size_t batch_size = 256;

  static std::uint64_t bit_of(std::uint64_t id) { return std::uint64_t{1} << id % 64; }
  static int count_ones(std::bitset<64> bits) { return static_cast<int>(bits.count()); }

  std::size_t num_vertices() const { return num_small_ + large_.size(); }

  // Returns what an edge holds for this id.
  int note(std::uint64_t id) {
    if (id >= first_large_id)
      return ~large_.place_of(id);
    if (id / 64 >= small_.size())
      small_.resize(id / 64 + 1);
    if ((small_[id / 64] & bit_of(id)) == 0) {
      small_[id / 64] |= bit_of(id);
      ++num_small_;
    }
    return static_cast<int>(id);
  }

  void note_batch() {
    for (std::size_t k = 0; k < batch_.size(); k += 2)
      edges_.emplace_back() = {note(batch_[k]), note(batch_[k + 1])};
    batch_.clear();
  }

  std::vector<std::array<int, 2>> edges_;
  std::vector<std::uint64_t> batch_; // two ids for each edge
  std::vector<std::uint64_t> small_; // a bit for each id
  std::size_t num_small_ = 0;
  IdTable large_;
};

} // namespace scansion::tools
