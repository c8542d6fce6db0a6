// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// LAMMPS fills many lists by an atomic counter, and so in another order on each run. These calls
// give each list one order: that of a serial loop.

#include "run.hpp"

#include <scansion/bin_by_key.hpp>
#include <scansion/compact.hpp>

namespace LAMMPS_NS::Repeatable {

template <class Space>
using Ints = Kokkos::View<int*, Space>;

// Makes a kept array at least that long, with room to grow.
template <class Space>
Ints<Space> const& with_room(Ints<Space>& array, std::size_t size) {
  if (array.size() < size)
    array = Ints<Space>(Kokkos::view_alloc(Kokkos::WithoutInitializing, "repeatable:list"),
                        size + size / 4);
  return array;
}

template <class Space>
struct Bins {
  Ints<Space> offsets;
  Ints<Space> order;
};

// The result lasts until the next call.
template <class Space, class Keys>
Bins<Space> bin(LAMMPS* lmp, Keys const& keys, int count, int num_bins) {
  Kept<Space>& kept = kept_in<Space>(lmp);
  Bins<Space> bins{with_room(kept.offsets, num_bins + std::size_t{1}),
                   with_room(kept.order, count)};
  scansion::bin_by_key(Space(), keys, num_bins, bins.offsets, bins.order);
  return bins;
}

template <class View>
auto first_of(View const& view, int count) {
  return Kokkos::subview(view, std::pair(0, count));
}

// The neighbor bins.

template <class Space, class BinOfAtom, class Table>
struct FillTable {
  Bins<Space> bins;
  BinOfAtom bin_of_atom;
  Table table;

  KOKKOS_FUNCTION void operator()(int position) const {
    int const atom = bins.order(position);
    int const bin = bin_of_atom(atom);
    table(bin, position - bins.offsets(bin)) = atom;
  }
};

// Writes each row of `table` anew, with its bin's atoms in ascending order.
template <class Space, class BinOfAtom, class Table>
void order_bins(LAMMPS* lmp, BinOfAtom const& bin_of_atom, int atoms, Table const& table,
                int num_bins) {
  auto const bins = bin<Space>(lmp, first_of(bin_of_atom, atoms), atoms, num_bins);
  Kokkos::parallel_for("repeatable:order_bins", Kokkos::RangePolicy<Space>(0, atoms),
                       FillTable<Space, BinOfAtom, Table>{bins, bin_of_atom, table});
}

// The sort of the atoms.

template <class BinOp, class Positions>
struct SortBinOf {
  BinOp bin_op;
  Positions x;

  KOKKOS_FUNCTION int operator()(std::int64_t i) const {
    return bin_op.bin(x, static_cast<int>(i));
  }
};

// Gives a Kokkos::BinSort a stable permutation, in place of its own.
template <class Space, class Sorter, class BinOp, class Positions>
void find_permutation(LAMMPS* lmp, Sorter& sorter, BinOp const& bin_op, Positions const& x) {
  auto const order = sorter.get_permute_vector();
  scansion::bin_by_key(
      Space(), scansion::generated(order.size(), SortBinOf<BinOp, Positions>{bin_op, x}),
      bin_op.max_bins(), with_room(kept_in<Space>(lmp).offsets, bin_op.max_bins() + std::size_t{1}),
      order);
}

// Lists of bonds, angles and the like, and of SHAKE clusters.
//
// One thread appends all rows of one atom, in a fixed order. So a stable sort by that atom puts the
// whole list in a fixed order.

template <class Space, class List>
struct MoveRow {
  List list;
  Ints<Space> order;
  Ints<Space> copy;
  bool is_back;

  KOKKOS_FUNCTION void operator()(int row) const {
    std::size_t const columns = list.extent(1);
    for (std::size_t k = 0; k < columns; ++k) {
      if (is_back)
        list.access(row, k) = copy(row * columns + k);
      else
        copy(row * columns + k) = list.access(order(row), k);
    }
  }
};

template <class Space, class List>
void permute_rows(LAMMPS* lmp, List const& list, int count, Ints<Space> const& order) {
  auto const copy = with_room(kept_in<Space>(lmp).rows, count * list.extent(1));
  for (bool const is_back : {false, true})
    Kokkos::parallel_for("repeatable:permute_rows", Kokkos::RangePolicy<Space>(0, count),
                         MoveRow<Space, List>{list, order, copy, is_back});
}

// A row holds its atoms and then a type. With newton on, a bond belongs to its first atom and a
// longer row to its second. Otherwise the row is appended for the lowest one.
template <class List>
struct OwnerOfRow {
  List list;
  bool newton;

  KOKKOS_FUNCTION int operator()(std::int64_t row) const {
    int const atoms = list.extent_int(1) - 1;
    if (newton)
      return list(row, atoms == 2 ? 0 : 1);
    int lowest = list(row, 0);
    for (int k = 1; k < atoms; ++k)
      lowest = Kokkos::min(lowest, list(row, k));
    return lowest;
  }
};

template <class Space, class List>
void order_topology(LAMMPS* lmp, List const& list, int count, bool newton, int atoms) {
  if (count == 0)
    return;
  auto const owners = scansion::generated(count, OwnerOfRow<List>{list, newton});
  permute_rows<Space>(lmp, list, count, bin<Space>(lmp, owners, count, atoms).order);
}

template <class Space, class Owners, class Members>
void order_clusters(LAMMPS* lmp, Owners const& owners, Members const& members, int count,
                    int atoms) {
  if (count == 0)
    return;
  auto const order = bin<Space>(lmp, first_of(owners, count), count, atoms).order;
  permute_rows<Space>(lmp, owners, count, order);
  permute_rows<Space>(lmp, members, count, order);
}

// Communication. These take the functors of LAMMPS, for their data.

template <class Border>
struct InSlab {
  Border border;

  KOKKOS_FUNCTION bool operator()(std::int64_t k) const {
    double const coordinate = border.x(border.nfirst + k, border.dim);
    return border.lo <= coordinate && coordinate <= border.hi;
  }

  KOKKOS_FUNCTION void operator()(std::int64_t k, std::int64_t position) const {
    if (position < border.maxsendlist) // or else the caller grows the list, and calls again
      border.sendlist(border.iswap, position) = border.nfirst + static_cast<int>(k);
  }
};

template <class Border>
void list_border_atoms(Border const& border) {
  InSlab<Border> const slab{border};
  scansion::compact(typename Border::device_type(), border.nlast - border.nfirst, slab, slab,
                    border.nsend);
}

template <class Unpack>
struct StaysHere {
  Unpack unpack;

  KOKKOS_FUNCTION bool operator()(std::int64_t k) const {
    double const coordinate = unpack._buf(k, 1 + unpack._dim);
    return unpack._lo <= coordinate && coordinate < unpack._hi;
  }

  KOKKOS_FUNCTION void operator()(std::int64_t k, std::int64_t position) const {
    unpack.slots(k) = unpack._nlocal(0) + static_cast<int>(position);
  }
};

// Atoms from other ranks get their indices in the order of the message.
template <class Unpack>
void unpack_arrivals(LAMMPS* lmp, int count, Unpack unpack) {
  using Space = typename Unpack::device_type;
  auto const room = with_room(kept_in<Space>(lmp).order, count + std::size_t{1});
  unpack.slots = room;
  StaysHere<Unpack> const stays{unpack};
  scansion::compact(Space(), count, stays, stays, Kokkos::subview(room, count));
  Kokkos::parallel_for(count, unpack);
}

} // namespace LAMMPS_NS::Repeatable
