// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A hash table that gives each distinct id its place in the order of first appearance: 0, 1, 2 and
// so on. The id 0 marks an empty slot, and cannot be stored.

#include <algorithm>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace scansion::tools {

class IdTable {
public:
  struct Slot {
    std::uint64_t id = 0;
    int place = 0;
  };

  std::size_t size() const { return size_; }

  // Where the search for the id starts.
  Slot const* first_slot_for(std::uint64_t id) const {
    std::uint64_t const mixed = (id ^ seed_) * 0x9e3779b97f4a7c15;
    return &slots_[((mixed ^ mixed >> 32) * 0xbf58476d1ce4e5b9) >> (64 - size_bits_)];
  }

  // Adds the id if it is new.
  int place_of(std::uint64_t id) {
    if (2 * size_ >= slots_.size())
      grow();
    Slot& slot = find(id);
    if (slot.id == 0)
      slot = {id, static_cast<int>(size_++)};
    return slot.place;
  }

  // The filled slots, by ascending id.
  std::vector<Slot> sorted() && {
    auto const is_empty = [](Slot const& slot) { return slot.id == 0; };
    slots_.erase(std::remove_if(slots_.begin(), slots_.end(), is_empty), slots_.end());
    std::sort(slots_.begin(), slots_.end(), [](Slot a, Slot b) { return a.id < b.id; });
    return std::move(slots_);
  }

private:
  // The slot that holds the id, or else the empty one that should.
  Slot& find(std::uint64_t id) {
    std::size_t at = first_slot_for(id) - slots_.data();
    while (slots_[at].id != id && slots_[at].id != 0)
      at = (at + 1) & (slots_.size() - 1);
    return slots_[at];
  }

  void grow() {
    ++size_bits_;
    for (Slot const& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size())))
      if (slot.id != 0)
        find(slot.id) = slot;
  }

  int size_bits_ = 4;
  std::vector<Slot> slots_ = std::vector<Slot>(std::size_t{1} << size_bits_);
  std::size_t size_ = 0;
  // Random, so that no file's ids collide in every run. The places do not depend on it.
  std::uint64_t seed_ = std::random_device{}();
};

} // namespace scansion::tools
