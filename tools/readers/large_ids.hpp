// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A hash table that gives each distinct non-zero id a ticket: 0, 1, 2 and so on.

#include "large_vector.hpp"

#include <cstdint>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

namespace scansion::tools {

class LargeIds {
public:
  // Packed, since the table is the largest thing that a reader holds.
  struct Slot {
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    std::uint32_t ticket = 0;

    std::uint64_t id() const { return std::uint64_t{high} << 32 | low; }
  };

  std::size_t size() const { return size_; }

  // GCC drops a call to a function that only prefetches.
  [[gnu::always_inline]] void prefetch(std::uint64_t id) const {
    __builtin_prefetch(&slots_[home(id)]);
  }

  std::uint32_t ticket(std::uint64_t id) {
    if (2 * size_ >= slots_.size())
      grow();
    Slot& slot = find(id);
    if (slot.id() == 0)
      slot = {static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(id >> 32), size_++};
    return slot.ticket;
  }

  // By ascending id. A radix sort, to keep the time linear.
  std::vector<Slot> sorted() && {
    std::vector<Slot> from;
    reserve_large(from, size_);
    std::uint64_t bits = 0;
    for (Slot const& slot : std::exchange(slots_, {}))
      if (slot.id() != 0) {
        from.push_back(slot);
        bits |= slot.id();
      }
    constexpr int digit_bits = 11;
    auto to = large_vector<Slot>(from.size());
    for (int shift = 0; shift < 64 && bits >> shift != 0; shift += digit_bits) {
      auto const digit = [shift](Slot const& slot) {
        return (slot.id() >> shift) % (1 << digit_bits);
      };
      std::vector<std::uint32_t> starts((1 << digit_bits) + 1);
      for (Slot const& slot : from)
        ++starts[digit(slot) + 1];
      std::partial_sum(starts.begin(), starts.end(), starts.begin());
      for (Slot const& slot : from)
        to[starts[digit(slot)]++] = slot;
      from.swap(to);
    }
    return from;
  }

private:
  // The top bits of the hash, so that growing fills the new table from one end to the other.
  std::size_t home(std::uint64_t id) const {
    std::uint64_t const mixed = (id ^ seed_) * 0x9e3779b97f4a7c15;
    return ((mixed ^ mixed >> 32) * 0xbf58476d1ce4e5b9) >> (64 - size_bits_);
  }

  Slot& find(std::uint64_t id) {
    std::size_t at = home(id);
    while (slots_[at].id() != id && slots_[at].id() != 0)
      at = (at + 1) & ((std::size_t{1} << size_bits_) - 1);
    return slots_[at];
  }

  void grow() {
    ++size_bits_;
    for (Slot const& slot : std::exchange(slots_, large_vector<Slot>(2 * slots_.size())))
      if (slot.id() != 0)
        find(slot.id()) = slot;
  }

  int size_bits_ = 4;
  std::vector<Slot> slots_ = std::vector<Slot>(std::size_t{1} << size_bits_);
  std::uint32_t size_ = 0;
  // No choice of ids can make every run slow. Tickets do not depend on it.
  std::uint64_t seed_ = std::random_device{}();
};

} // namespace scansion::tools
