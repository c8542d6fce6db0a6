// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Turns edges between any 64-bit ids into edges between vertices numbered by ascending id.

#include "../../graph_file.hpp"
#include "../large_ids.hpp"
#include "../sizes.hpp"

namespace scansion::tools {

// Most files count from 0 or 1 with few gaps. A bitmap of such ids fits in cache, and a vertex's
// number is the count of bits below its own. Larger ids go through a hash table. Until all ids are
// known, an edge holds a small id itself, or the complement of a large one's ticket.
class IdNumbering {
public:
  static constexpr std::uint64_t first_large = 1 << 26;

  explicit IdNumbering(LineReader const& lines) : lines_(lines) {}

  [[gnu::always_inline]] static std::uint64_t next_id(Fields& fields, char const* what) {
    return fields.next_integer(what, 0, UINT64_MAX, "; if the vertices have names, give --names");
  }

  void add_vertex(std::uint64_t id) { note(id); }

  void add_edge(std::uint64_t u, std::uint64_t v) {
    waiting_[num_waiting_] = u;
    waiting_[num_waiting_ + 1] = v;
    num_waiting_ += 2;
    if (num_waiting_ == waiting_.size())
      take_waiting();
  }

  bool has_more_than(std::size_t limit) {
    if (num_vertices() + num_waiting_ > limit)
      take_waiting();
    return num_vertices() > limit;
  }

  GraphFile finish() && {
    take_waiting();
    int const size = static_cast<int>(num_vertices());
    auto const large = std::move(large_).sorted();
    std::vector<std::uint64_t> ids;
    reserve_large(ids, size);
    std::vector<int> ids_below(small_.size());
    for (std::size_t word = 0; word < small_.size(); ++word) {
      ids_below[word] = static_cast<int>(ids.size());
      for (std::uint64_t bits = small_[word]; bits != 0; bits &= bits - 1)
        ids.push_back(64 * word + count_ones(~bits & (bits - 1)));
    }
    auto by_ticket = large_vector<int>(large.size());
    for (auto const& slot : large) {
      by_ticket[slot.ticket] = static_cast<int>(ids.size());
      ids.push_back(slot.id());
    }
    for (std::size_t e = 0; e < edges_.size(); ++e) {
      if (!large.empty() && e + lead < edges_.size())
        for (int const end : edges_[e + lead])
          __builtin_prefetch(&by_ticket[std::max(~end, 0)]);
      for (int& end : edges_[e])
        end = end < 0 ? by_ticket[~end]
                      : ids_below[end / 64] + count_ones(small_[end / 64] & (bit_of(end) - 1));
    }
    GraphFile file(size);
    file.graph.edges = std::move(edges_);
    file.ids = std::move(ids);
    return file;
  }

private:
  static constexpr std::size_t lead = 32; // how many edges ahead memory is asked for

  static std::uint64_t bit_of(std::uint64_t id) { return std::uint64_t{1} << id % 64; }

  // Without a flag for the processor, std::bitset::count is a call into a library.
  static int count_ones(std::uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return static_cast<int>(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
  }

  std::size_t num_vertices() const { return num_small_ + large_.size(); }

  int note(std::uint64_t id) {
    if (id >= first_large)
      return ~static_cast<int>(large_.ticket(id));
    if (id / 64 >= small_.size())
      small_.resize(id / 64 + 1);
    if ((small_[id / 64] & bit_of(id)) == 0) {
      small_[id / 64] |= bit_of(id);
      ++num_small_;
    }
    return static_cast<int>(id);
  }

  // Ids wait to be looked up together, so that their misses of the cache overlap.
  void take_waiting() {
    std::size_t const count = std::exchange(num_waiting_, 0);
    std::size_t asked = 0;
    for (std::size_t k = 0; k < count; k += 2) {
      for (; asked < std::min(k + 2 * lead, count); ++asked)
        if (waiting_[asked] >= first_large)
          large_.prefetch(waiting_[asked]);
      make_room(edges_, lines_);
      auto& edge = edges_.emplace_back();
      edge[0] = note(waiting_[k]);
      edge[1] = note(waiting_[k + 1]);
    }
  }

  LineReader const& lines_;
  std::vector<std::array<int, 2>> edges_;
  std::vector<std::uint64_t> small_;
  std::size_t num_small_ = 0;
  LargeIds large_;
  std::array<std::uint64_t, 2048> waiting_{};
  std::size_t num_waiting_ = 0;
};

} // namespace scansion::tools
