// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Staging for a dense View that starts inside a pack. Global memory is still accessed in aligned
// packs, whose bytes are shifted in shared memory. Nothing outside the warp's elements is touched.
//
// A warp's part of the stage is whole packs, so the pack that holds its last byte is its own.

#include <scansion/backends/cuda/intrinsics.hpp>

namespace scansion::detail::cuda {

// The aligned packs that lie wholly within `count` elements.
template <class T>
struct Packing {
  static constexpr int element_bytes = sizeof(T);

  int count;
  int lead; // the bytes before the first pack
  int packs;

  __device__ Packing(T const* elements, int num_elements)
      : count(num_elements), lead(items_to_pack_edge(reinterpret_cast<char const*>(elements))),
        packs((count * element_bytes - lead) / pack_bytes) {}

  __device__ uint4* first_pack(T const* elements) const {
    return reinterpret_cast<uint4*>(reinterpret_cast<char*>(const_cast<T*>(elements)) + lead);
  }

  // Half of the lanes see to each end, where fewer than pack_bytes elements stick out of the packs.
  __device__ int edge_element() const {
    return lane_id() < pack_bytes ? lane_id() : count - warp_size + lane_id();
  }

  __device__ bool sticks_out(int i) const {
    return i * element_bytes < lead || (i + 1) * element_bytes > lead + packs * pack_bytes;
  }
};

__device__ inline bool needs_shift(void const* dense, int count) {
  return dense != nullptr && !is_pack_aligned(dense) && count >= warp_size;
}

// The pack that starts `shift` < pack_bytes bytes into `left`, and runs on into `right`.
__device__ inline uint4 straddling(uint4 left, uint4 right, int shift) {
  unsigned words[] = {left.x, left.y, left.z, left.w, right.x, right.y, right.z, right.w};
#pragma unroll
  for (int step = 2; step > 0; step /= 2) // a variable index would put the words in local memory
#pragma unroll
    for (int w = 0; w < 4 + step; ++w)
      words[w] = (shift & 4 * step) != 0 ? words[w + step] : words[w];
  auto const word = [&](int w) { return funnel_shift_right(words[w], words[w + 1], 8 * shift); };
  return {word(0), word(1), word(2), word(3)};
}

template <class T>
__device__ void start_shifted(T const* elements, int count, T* stage) {
  Packing const packing(elements, count);
  start_copying(packing.first_pack(elements), packing.packs, stage);
}

template <class T>
__device__ void finish_shifted(T const* elements, int count, T* stage) {
  Packing const packing(elements, count);
  int const edge = packing.edge_element();
  T const at_edge = elements[edge];
  finish_copying();

  // Each lane moves a stretch up in place. Odd lengths keep the lanes on different banks.
  auto* const packs = reinterpret_cast<uint4*>(stage);
  int const length = (packing.packs / warp_size + 1) | 1;
  int const begin = lane_id() * length;
  int const end = lesser(begin + length, packing.packs + 1);
  uint4 left = packs[greater(lesser(begin, end) - 1, 0)];
  sync_warp();
  SCANSION_DETAIL_UNROLL(4)
  for (int p = begin; p < end; ++p) {
    uint4 const right = packs[p];
    packs[p] = straddling(left, right, pack_bytes - packing.lead);
    left = right;
  }
  sync_warp();
  stage[edge] = at_edge;
  sync_warp();
}

template <class T>
__device__ void store_shifted(T const* stage, int count, T* elements) {
  Packing const packing(elements, count);
  auto const* const packs = reinterpret_cast<uint4 const*>(stage);
  SCANSION_DETAIL_UNROLL(4)
  for (int p = lane_id(); p < packing.packs; p += warp_size)
    store_streaming(packing.first_pack(elements) + p,
                    straddling(packs[p], packs[p + 1], packing.lead));
  if (int const edge = packing.edge_element(); packing.sticks_out(edge))
    elements[edge] = stage[edge];
}

} // namespace scansion::detail::cuda
