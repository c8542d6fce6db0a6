// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Groups of lanes in one warp, and how they show each other values of any trivially copyable type.

#include <scansion/backends/common/memory/words.hpp>
#include <scansion/backends/cuda/intrinsics.hpp>

namespace scansion::detail::cuda {

// `width` adjacent lanes. A member of the group is `stride` adjacent lanes that hold the same
// values, as the vector lanes of a Kokkos thread do. Both are powers of two.
struct Lanes {
  unsigned mask; // in the warp
  int lane;      // in the group
  int first;     // the group's first lane in the warp
  int width;
  int stride;

  __device__ Lanes(int lane_in_warp, int group_width, int member_width = 1)
      : lane(lane_in_warp & (group_width - 1)), first(lane_in_warp & (warp_size - group_width)),
        width(group_width), stride(member_width) {
    mask = all_lanes >> (warp_size - width) << first;
  }

  // Bit k is the flag of the group's lane k.
  __device__ unsigned ballot(bool flag) const { return (warp_ballot(mask, flag) & mask) >> first; }

  __device__ bool ends_member() const { return (~lane & (stride - 1)) == 0; }

  // The lanes of all lower members, and of all higher ones.
  __device__ unsigned below() const { return (1U << (lane & -stride)) - 1; }
  __device__ unsigned above() const { return all_lanes << (lane | (stride - 1)) << 1; }

  // Every lane's value. All lanes make the same reads; one outside the group gives any bits.
  template <class T>
  struct Shown {
    Lanes const& lanes;
    T value;

    __device__ T up(int distance) const {
      return move_words<unsigned>(value, [&](unsigned word) {
        return shuffle_up(lanes.mask, word, distance, lanes.width);
      });
    }
    __device__ T across(int bit) const {
      return move_words<unsigned>(
          value, [&](unsigned word) { return shuffle_xor(lanes.mask, word, bit, lanes.width); });
    }
    __device__ T at(int source) const {
      return move_words<unsigned>(value, [&](unsigned word) {
        return shuffle_from(lanes.mask, word, source, lanes.width);
      });
    }
  };

  template <class T>
  __device__ Shown<T> show(T const& value) const {
    return {*this, value};
  }
};

// Lanes that show values through shared memory, 16 bytes per access where a shuffle moves 4.
template <class Value, int Width>
struct SharedLanes : Lanes {
  template <class T>
  using Packs = Words<T, uint4>;

  // Adjacent lanes use adjacent packs, so no access has a bank conflict.
  struct Storage {
    uint4 packs[Packs<Value>::size][Width];
  };

  Storage& storage;

  __device__ SharedLanes(int lane_in_warp, Storage& shared)
      : Lanes(lane_in_warp, Width), storage(shared) {}

  // Valid until the next show().
  template <class T>
  struct Shown {
    SharedLanes const& lanes;
    T own;

    __device__ T up(int distance) const { return at(greater(lanes.lane - distance, 0)); }
    __device__ T across(int bit) const { return at(lanes.lane ^ bit); }
    __device__ T at(int source) const {
      Packs<T> parts;
      for (int p = 0; p < parts.size; ++p)
        parts.words[p] = lanes.storage.packs[p][source & (Width - 1)];
      T value = own;
      parts.copy_to(value);
      return value;
    }
  };

  template <class T>
  __device__ Shown<T> show(T const& value) const {
    static_assert(sizeof(T) <= greater(sizeof(Value), sizeof(int)), // flags travel as int
                  "A SharedWarp takes no type larger than its own.");
    Packs<T> const parts(value);
    sync_warp(mask);
    for (int p = 0; p < parts.size; ++p)
      storage.packs[p][lane] = parts.words[p];
    sync_warp(mask);
    return {*this, value};
  }
};

} // namespace scansion::detail::cuda
