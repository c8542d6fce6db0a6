// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Priority queues of vertices whose keys rise, for the orders that the host computes.

#include <algorithm>
#include <cstdint>
#include <vector>

namespace scansion::detail {

// Keys are small integers, so that operations take constant time on average. Each key has a stack
// of vertices. One that rises leaves a stale entry behind, which costs less than unlinking it
// would. Stale entries are dropped before they take more than linear memory. That keeps the
// order of the other entries, so it does not change which vertex leaves next.
class BucketQueue {
public:
  // A vertex's word holds ~key, and once it has left, any number from 0 up that the caller likes.
  // Every key must start as 0. Of the vertices that keep that, the highest id leaves first.
  //
  // The stacks may grow as large as the graph's stored entries before all are shrunk. So only a
  // graph whose edges are not stored, such as one at distance 2, ever pays for that.
  BucketQueue(std::vector<int>& words, std::size_t num_stored_entries)
      : words_(words.data()), stale_allowance_(4 * words.size()),
        max_capacity_(16 * words.size() + num_stored_entries),
        unraised_(static_cast<int>(words.size())) {}

  bool holds(int v) const { return words_[v] < 0; }

  [[gnu::always_inline]] void raise(int v, int by = 1) {
    int const key = ~(words_[v] -= by);
    if (key > ceiling_) {
      ceiling_ = key;
      stacks_.resize(std::max(stacks_.size(), std::size_t{1} + key));
    }
    if (stacks_[key].size() == stacks_[key].capacity())
      make_room(key);
    stacks_[key].push_back(v);
  }

  int pop_highest() {
    for (;;) {
      while (ceiling_ > 0 && stacks_[ceiling_].empty())
        --ceiling_;
      int const v = ceiling_ > 0 ? stacks_[ceiling_].back() : --unraised_;
      if (ceiling_ > 0)
        stacks_[ceiling_].pop_back();
      if (words_[v] == ~ceiling_) {
        words_[v] = 0;
        return v;
      }
    }
  }

private:
  // Dropping stale entries misses the cache, so it waits until memory is at stake. The stack is
  // then at most half full, so that the pushes before the next drop pay for that.
  [[gnu::noinline]] void make_room(int key) {
    std::vector<int>& stack = stacks_[key];
    if (capacity_ > max_capacity_)
      shrink_all_stacks();
    else if (stack.size() * stacks_.size() >= stale_allowance_)
      drop_stale_entries(key);
    capacity_ -= stack.capacity();
    stack.reserve(std::max<std::size_t>(2 * stack.size(), 1));
    capacity_ += stack.capacity();
  }

  void drop_stale_entries(int key) {
    std::vector<int>& stack = stacks_[key];
    auto const stale = [&](int v) { return words_[v] != ~key; };
    stack.erase(std::remove_if(stack.begin(), stack.end(), stale), stack.end());
  }

  // In a clique all vertices pass through each stack, which then gets no further push, and so keeps
  // its stale entries. This leaves room for at most one entry for each vertex.
  void shrink_all_stacks() {
    capacity_ = 0;
    for (int key = 0; key < static_cast<int>(stacks_.size()); ++key) {
      std::vector<int>& stack = stacks_[key];
      drop_stale_entries(key);
      stack = std::vector<int>(stack.begin(), stack.end());
      capacity_ += stack.capacity();
    }
  }

  int* words_;
  std::size_t stale_allowance_; // shared evenly among the stacks
  std::size_t max_capacity_;    // beyond this, every stack is shrunk
  std::size_t capacity_ = 0;    // of all stacks together
  std::vector<std::vector<int>> stacks_;
  int unraised_;    // no vertex from here on has key 0
  int ceiling_ = 0; // no key is higher
};

// A binary heap that gives the largest key first, and of equal keys the lowest id.
class VertexHeap {
public:
  explicit VertexHeap(int num_vertices) : slot_of_(num_vertices, -1) {}

  bool empty() const { return items_.empty(); }
  bool holds(int v) const { return slot_of_[v] >= 0; }

  void push(int v, std::uint64_t key) {
    items_.push_back({key, v});
    settle(items_.size() - 1, items_.back());
  }

  void raise(int v, std::uint64_t by) { settle(slot_of_[v], {items_[slot_of_[v]].key + by, v}); }

  int pop() {
    int const top = items_.front().vertex;
    Item const last = items_.back();
    items_.pop_back();
    if (!empty())
      settle(0, last);
    slot_of_[top] = -1;
    return top;
  }

private:
  struct Item {
    std::uint64_t key;
    int vertex;

    bool precedes(Item const& other) const {
      return key != other.key ? key > other.key : vertex < other.vertex;
    }
  };

  void put(std::size_t slot, Item const& item) {
    items_[slot] = item;
    slot_of_[item.vertex] = static_cast<int>(slot);
  }

  // Moves the hole at `slot` up or down to where `item` belongs.
  void settle(std::size_t slot, Item item) {
    for (; slot > 0 && item.precedes(items_[(slot - 1) / 2]); slot = (slot - 1) / 2)
      put(slot, items_[(slot - 1) / 2]);
    for (std::size_t child = 2 * slot + 1; child < items_.size(); child = 2 * slot + 1) {
      if (child + 1 < items_.size() && items_[child + 1].precedes(items_[child]))
        ++child;
      if (!items_[child].precedes(item))
        break;
      put(slot, items_[child]);
      slot = child;
    }
    put(slot, item);
  }

  std::vector<Item> items_;
  std::vector<int> slot_of_;
};

} // namespace scansion::detail
