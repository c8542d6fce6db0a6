// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Priority queues of vertices whose keys rise, for the orders that the host computes.

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace scansion::detail {

// Keys are small integers, so that operations take constant time on average. Each key has a list of
// vertices, and the one that joined it last leaves first.
class BucketQueue {
public:
  BucketQueue(int num_vertices, int max_key)
      : nodes_(num_vertices), first_(std::size_t{1} + max_key, none) {}

  bool holds(int v) const { return nodes_[v].key != none; }

  void push(int v, int key) {
    nodes_[v] = {none, first_[key], key};
    if (first_[key] != none)
      nodes_[first_[key]].previous = v;
    first_[key] = v;
    ceiling_ = std::max(ceiling_, key);
  }

  void raise(int v) { push(v, remove(v) + 1); }

  int pop_highest() {
    while (first_[ceiling_] == none)
      --ceiling_;
    int const v = first_[ceiling_];
    remove(v);
    return v;
  }

private:
  static constexpr int none = -1;

  struct Node {
    int previous = none;
    int next = none;
    int key = none;
  };

  // Returns the key that `v` had.
  int remove(int v) {
    Node const node = std::exchange(nodes_[v], {});
    (node.previous != none ? nodes_[node.previous].next : first_[node.key]) = node.next;
    if (node.next != none)
      nodes_[node.next].previous = node.previous;
    return node.key;
  }

  std::vector<Node> nodes_;
  std::vector<int> first_;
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
