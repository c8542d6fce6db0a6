// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Binning on CUDA. The sort's first pass reads the keys where they lie, and its last writes the
// order and notes where each bin ends. A scan of those ends gives the offsets.

#include <scansion/backends/common/sort/bin_problem.hpp>
#include <scansion/backends/cuda/device/scan.hpp>
#include <scansion/backends/cuda/sort/radix_sort.hpp>

namespace scansion::detail::cuda {

template <class Keys, class Order>
struct BinItems {
  using Item = KeyedIndex<std::uint32_t>;

  Keys stored;
  Order order;
  int* ends; // of bin b at b + 1
  KeyOfItem key;

  __device__ Item item(Index i) const { return stored.template item<std::uint32_t>(i); }

  __device__ void emit(unsigned position, Item item, bool ends_run) const {
    order(position, item.index);
    if (ends_run)
      fetch_max(ends + item.key + 1, static_cast<int>(position) + 1);
  }
};

template <class Problem>
inline constexpr bool can_bin = sizeof(typename Problem::word_type) == sizeof(std::uint32_t) &&
                                sizeof(CountLaunch<Problem>) <= max_argument_bytes;

// For at most max_sort_size keys.
template <class Word, class Reader, class Offset, class Order>
void bin(Label const& label, Context<Kokkos::Cuda> const& context,
         BinProblem<Word, Reader, Offset, Order> const& problem) {
  using Items = BinItems<decltype(problem.reader.stored), Order>;
  using Item = typename Items::Item;
  Index const size = problem.size();
  Digits const digits(problem.reader.stored.bits());
  Index const end_packs = ceil_div(problem.offsets.size, Pack<int>::size);

  ScratchLayout layout;
  auto const first = layout.add<Item>(digits.passes > 1 ? size : 0);
  auto const second = layout.add<Item>(digits.passes > 2 ? size : 0);
  auto const tables = layout.add<Index>(sort_table_size(size));
  auto const packs = layout.add<uint4>(end_packs);
  Scratch const memory = take_scratch<BinScratch>(context, layout.bytes());
  auto* const ends = reinterpret_cast<int*>(packs.in(memory));

  cuda::sort_items(
      label, context, size, digits, problem.reader,
      Items{problem.reader.stored, problem.order, ends, {}},
      {{first.in(memory), second.in(memory)}, tables.in(memory), {packs.in(memory), end_packs}},
      true);
  cuda::scan(label / "offsets", context,
             scan_problem<Offset>(problem.offsets.size, Span<int const>{ends, problem.offsets.size},
                                  FartherEnd{}, Inclusive{}, NoHeads{}, problem.offsets));
}

} // namespace scansion::detail::cuda
