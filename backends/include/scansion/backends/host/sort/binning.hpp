// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Binning on CPU threads, with no atomics. Two methods give the same result, and a look at the keys
// chooses the faster.

#include <scansion/backends/host/sort/by_buckets.hpp>
#include <scansion/backends/host/sort/by_tables.hpp>

#include <cstdlib>

namespace scansion::detail::host {

// Whether most keys of a sample lie near the next key.
template <class Key>
bool looks_nearly_sorted(StoredKeys<Key> const& stored) {
  constexpr Index samples = 64;
  Index const last = stored.keys.size - 1;
  Index near = 0;
  for (Index k = 0; k < samples; ++k) {
    Index const i = last * k / samples;
    Index const step =
        stored.bin_of(stored.keys[lesser(i + 1, last)]) - stored.bin_of(stored.keys[i]);
    near += std::abs(step) >> tuning::bin_block_bits == 0 ? 1 : 0;
  }
  return 2 * near > samples;
}

template <class Exec, class Word, class Input, class Key, class Offset, class Order>
void bin(Label const& label, Context<Exec> const& context,
         BinProblem<Word, KeyReader<Input, Key>, Offset, Order> const& given) {
  Index const size = given.size();
  Index const bins = given.num_bins();
  KeyShares<Exec> const shares{context.exec, size,
                               std::clamp<Index>((size + bins / 4) / tuning::min_keys_per_thread, 1,
                                                 available_threads(context.exec))};
  KeyReader<Input, Key> const& first = given.reader;
  if (first.copy != nullptr)
    shares.run(label / "copy_keys", [&](Index /*thread*/, Range keys) {
      for (Index i = keys.begin; i < keys.end; ++i)
        first.copy[i] = first.load(i);
    });

  using Problem = BinProblem<Word, KeyReader<Span<Key const>, Key>, Offset, Order>;
  Problem const problem{
      {first.stored.keys, nullptr, first.stored, first.alarm}, given.offsets, given.order};
  if (shares.threads * bins <= tuning::max_table_words_per_key * size &&
      (bins <= tuning::max_bins_in_cache || host::looks_nearly_sorted(first.stored)))
    BinningByTables<Exec, Problem>(context, shares, problem).run(label);
  else
    BinningByBuckets<Exec, Problem>(context, shares, problem).run(label);
}

} // namespace scansion::detail::host
