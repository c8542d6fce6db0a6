// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// How the tiles of a single-pass scan learn what precedes them.
//
// Carries form a tree of fan-out 32. Level 0 has a node for each tile, and each full group of 32
// nodes has a parent, which the group's last tile publishes. Write a tile's number in base 32: all
// that precedes it is, on each level, the first `digit` nodes of one group. One warp joins each
// level, all at once. Unlike in decoupled look-back (Merrill and Garland, 2016), what is joined
// with what depends on the tile's number alone, so floating results repeat.
//
// The tiles of a small grid all run at once, so a parent would come one exchange after its leaves.
// There no parent is published: one warp joins each group of leaves, to the same bits.
//
// Progress. Tile numbers come from a ticket, so every lower tile belongs to a block that has
// started and has no other tile left to do, and CUDA runs a started block to its end. A tile
// publishes its own node without waiting. A parent waits for its 32 children alone, which belong to
// the same or lower tiles. By induction on the level every node appears, whatever the order in
// which blocks start and however few fit the GPU. With segments, a wait ends at the nearest head.
//
// Memory order. A node is stored as 64-bit cells, each with 32 bits of the value and the launch's
// 32-bit epoch, and written once per launch. An aligned 64-bit access is single-copy atomic, so a
// cell with the right epoch holds the right bits. No other data passes between blocks, hence
// relaxed accesses at GPU scope suffice and there is no fence. The stream orders one launch after
// another: a block that starts early touches no global memory before the last launch has ended.
//
// Stale cells. Nothing clears the cells between launches. The epoch lives beside the ticket on the
// device and the taker of the last ticket advances it, so a replayed launch gets a new one too.
// Cells have one format whatever the type. Each launch also visits one cell, in rotation, and
// rewrites it unless a node is about to. So no cell grows old enough for the epoch to wrap around
// to it.

#include <scansion/backends/common/scan/fixed_grouping.hpp>
#include <scansion/backends/common/tuning.hpp>
#include <scansion/backends/cuda/warp/scan.hpp>

#include <cstdint>

namespace scansion::detail::cuda {

using Cell = unsigned long long;

inline constexpr int cell_payload_bits = 32; // the epoch lies above them

__device__ inline Cell cell_of(unsigned epoch, unsigned bits) {
  return Cell{epoch} << cell_payload_bits | bits;
}

__device__ inline void store_cell(Cell* address, unsigned epoch, unsigned bits) {
  store_relaxed(address, cell_of(epoch, bits));
}

// The largest small grid. Every block has a warp for each of its groups.
inline constexpr int max_small_grid_tiles = 4 * fan_out;

struct Ticket {
  unsigned tile;
  unsigned epoch;
};

template <class Carry>
class CarryTree {
public:
  static_assert(fan_out == warp_size);
  static constexpr int max_levels = 7; // for 2^31 tiles

  static std::size_t bytes_for(Index tiles) {
    return (ticket_cells + used_cells(tiles)) * sizeof(Cell);
  }

  // For a grid of one block, which needs no memory.
  CarryTree() = default;

  // `memory` starts as zeros and is touched by trees alone.
  CarryTree(void* memory, std::size_t bytes, Index tiles)
      : ticket_(static_cast<Cell*>(memory)), cells_(ticket_ + ticket_cells),
        capacity_(static_cast<unsigned>(bytes / sizeof(Cell) - ticket_cells)),
        used_(static_cast<unsigned>(used_cells(tiles))), tiles_(static_cast<unsigned>(tiles)) {}

  // What a block keeps in shared memory.
  struct Shared {
    Ticket ticket;
    RawArray<Carry, max_levels> parts; // by level, or by group of leaves
  };

  // With fewer blocks than tiles, each block takes tickets until one is past the last tile.
  __device__ bool has_resident_blocks() const { return gridDim.x < tiles_; }
  __device__ bool has_tile(Ticket ticket) const { return ticket.tile < tiles_; }

  // The first step of a kernel with Start::Early. Blocks of a next kernel that wait beside a single
  // wave would crowd onto the multiprocessors where it leaves room.
  __device__ void start() const {
    wait_for_earlier_kernels();
    if (tiles_ > tuning::wave_tiles)
      let_next_kernel_start();
  }

  // All threads call; has one barrier.
  __device__ Ticket take_ticket(Shared& shared) const {
    if (threadIdx.x == 0)
      shared.ticket = alone() ? Ticket{} : next_ticket();
    sync_block();
    return shared.ticket;
  }

  // One thread calls this once for each tile, before the block gathers.
  __device__ void publish(Ticket ticket, Carry const& carry) const {
    if (!alone())
      write(ticket.tile, ticket.epoch, carry);
  }

  // The carry of all lower tiles. All threads call; has one barrier.
  template <class Op>
  __device__ Prefix<Carry> gather(Ticket ticket, Op const& op, Shared& shared) const {
    bool const flat = tiles_ <= max_small_grid_tiles;
    int const groups = static_cast<int>(ticket.tile / fan_out);
    int const levels = (bit_length(ticket.tile) + level_bits - 1) / level_bits;
    for (int k = warp_id(); k < (flat ? groups + 1 : levels); k += blockDim.x / warp_size)
      join_siblings(flat ? leaves_of(k, ticket.tile) : on_level(k, ticket.tile), ticket.epoch, op,
                    shared.parts[k]);
    sync_block();

    Prefix<Carry> prefix;
    if (flat) {
      // A warp's scan of up to three joins them from the right.
      for (int k = groups - 1; k >= 0; --k)
        prefix = {prefix.empty ? shared.parts[k] : detail::join(op, shared.parts[k], prefix.carry),
                  false};
    } else {
      for (int level = levels - 1; level > 0; --level)
        if (digit(ticket.tile, level) > 0)
          prefix.append(op, shared.parts[level]);
    }
    if (digit(ticket.tile, 0) > 0)
      prefix.append(op, shared.parts[flat ? groups : 0]);
    return prefix;
  }

private:
  // Each node, like the ticket, has its cache lines to itself. A write to a line that others are
  // reading is slow: with the nodes packed, the whole scan takes a sixth longer.
  static constexpr int line_cells = line_bytes / sizeof(Cell);
  static constexpr int ticket_cells = line_cells;
  static constexpr int value_cells = Words<Carry>::size;
  static constexpr int cells_per_node =
      static_cast<int>(ceil_div(value_cells, line_cells)) * line_cells;

  // The first nodes of a group, as far as they precede a tile.
  struct Siblings {
    unsigned first;
    int count;
    unsigned parent = 0; // if the tile is the last under it, and so publishes it
  };

  static Index used_cells(Index tiles) {
    return (tiles <= max_small_grid_tiles ? tiles : TreeShape{tiles}.nodes()) * cells_per_node;
  }

  __device__ static int digit(unsigned tile, int level) {
    return static_cast<int>((tile >> (level * level_bits)) % fan_out);
  }

  __device__ bool alone() const { return tiles_ == 1; }

  __device__ static Siblings leaves_of(unsigned group, unsigned tile) {
    return {group * fan_out, lesser<int>(tile - group * fan_out, int{fan_out})};
  }

  __device__ Siblings on_level(int level, unsigned tile) const {
    TreeShape const shape{tiles_};
    unsigned const group = (tile >> (level * level_bits)) / fan_out;
    bool const closes = (Cell{tile} + 1) % (Cell{fan_out} << (level * level_bits)) == 0;
    return {static_cast<unsigned>(shape.first_node(level)) + group * fan_out, digit(tile, level),
            closes ? static_cast<unsigned>(shape.first_node(level + 1)) + group : 0};
  }

  __device__ Ticket next_ticket() const {
    Cell const taken = fetch_add(ticket_, Cell{1});
    Ticket const ticket{static_cast<unsigned>(taken),
                        static_cast<unsigned>(taken >> cell_payload_bits) + 1};
    if (ticket.tile == (has_resident_blocks() ? tiles_ + gridDim.x : tiles_) - 1) {
      store_cell(ticket_, ticket.epoch, 0);
      if (unsigned const idle = ticket.epoch % capacity_;
          idle >= used_ || idle % cells_per_node >= value_cells)
        store_cell(cells_ + idle, ticket.epoch, 0);
    }
    return ticket;
  }

  template <class Op>
  __device__ void join_siblings(Siblings siblings, unsigned epoch, Op const& op,
                                Carry& joined) const {
    // A parent also takes the group's last node, which this very block publishes.
    int const count = siblings.parent != 0 ? fan_out : siblings.count;
    Carry const carry =
        scan_lanes(Lanes(lane_id(), warp_size), read_siblings(siblings, count, epoch), count, op)
            .inclusive;
    if (siblings.parent != 0 && lane_id() == fan_out - 1)
      write(siblings.parent, epoch, carry);
    if (lane_id() == siblings.count - 1)
      joined = carry;
  }

  // Each of the first `count` lanes gets its node. Nothing before the last head matters, so the
  // warp does not wait for those nodes. They count as heads, which no operator joins.
  __device__ Carry read_siblings(Siblings siblings, int count, unsigned epoch) const {
    auto carry = blank<Carry>();
    bool is_missing = lane_id() < count;
    if constexpr (Carry::segmented) {
      // The two masks share no bit, so the larger has the highest lane.
      unsigned heads = 0;
      for (unsigned missing = 1; missing > heads;) {
        is_missing = is_missing && !try_read(siblings.first + lane_id(), epoch, carry);
        missing = warp_ballot(all_lanes, is_missing);
        heads = warp_ballot(all_lanes, !is_missing && lane_id() < siblings.count && carry.restarts);
      }
      carry.restarts = lane_id() < bit_length(heads) || carry.restarts;
    } else {
      while (is_missing)
        is_missing = !try_read(siblings.first + lane_id(), epoch, carry);
    }
    return carry;
  }

  // Cells move in pairs where they can, which halves the requests. Each still has its own epoch.
  __device__ void write(unsigned node, unsigned epoch, Carry const& carry) const {
    Cell* const first = cells_ + Index{node} * cells_per_node;
    Words<Carry> const parts(carry);
#pragma unroll
    for (int w = 0; w + 1 < value_cells; w += 2)
      store_pair_relaxed(first + w, cell_of(epoch, parts.words[w]),
                         cell_of(epoch, parts.words[w + 1]));
    if constexpr (value_cells % 2 == 1)
      store_cell(first + value_cells - 1, epoch, parts.words[value_cells - 1]);
  }

  // Returns whether the node is there. If not, `carry` gets arbitrary bits.
  __device__ bool try_read(unsigned node, unsigned epoch, Carry& carry) const {
    Cell const* const first = cells_ + Index{node} * cells_per_node;
    Cell cells[value_cells];
#pragma unroll
    for (int w = 0; w + 1 < value_cells; w += 2)
      load_pair_relaxed(first + w, cells[w], cells[w + 1]);
    if constexpr (value_cells % 2 == 1)
      cells[value_cells - 1] = load_relaxed(first + value_cells - 1);
    Words<Carry> parts;
    bool complete = true;
#pragma unroll
    for (int w = 0; w < value_cells; ++w) {
      parts.words[w] = static_cast<unsigned>(cells[w]);
      complete &= cells[w] >> cell_payload_bits == epoch;
    }
    parts.copy_to(carry);
    return complete;
  }

  Cell* ticket_ = nullptr; // the last launch's epoch above the next tile's number
  Cell* cells_ = nullptr;
  unsigned capacity_ = 0;
  unsigned used_ = 0;
  unsigned tiles_ = 1;
};

} // namespace scansion::detail::cuda
