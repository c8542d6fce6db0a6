// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The work of scans over nested ranges. work(range) is one thread doing all of it, and
// work(group, range) a Group going through it tile by tile. Both return what every caller gets.

#include <scansion/backends/select.hpp>
#include <scansion/detail/collectives/group_scan.hpp>

namespace scansion::detail {

// Calls body(first, count) for each tile, with the index of this member's first item.
template <class Group, class Body>
KOKKOS_FORCEINLINE_FUNCTION void for_each_batch(Group const& group, Range range, Body const& body) {
  int const tile = group.size() * Group::batch;
  for (Index begin = range.begin; begin < range.end; begin += tile)
    body(begin + group.rank() * Group::batch,
         static_cast<int>(lesser<Index>(range.end - begin, tile)));
}

template <class I, class T, class Load, class Store, class Op, class Form>
struct ScanWork {
  using result_type = T;

  Load const& load;
  Store const& store;
  Op const& op;
  Form form;

  KOKKOS_FUNCTION T operator()(Range range) const {
    T running = fold_of_nothing<T, Op>(form);
    for (Index i = range.begin; i < range.end; ++i) {
      T const element = load(static_cast<I>(i));
      store(static_cast<I>(i), form.advance(op, running, element, i == range.begin));
    }
    return running;
  }

  template <class Group>
  KOKKOS_FUNCTION T operator()(Group const& group, Range range) const {
    using Batch = Items<T, Group::batch>;
    T running = fold_of_nothing<T, Op>(form);
    bool started = Form::has_init;
    for_each_batch(group, range, [&](Index first, int count) {
      int const own = static_cast<int>(lesser<Index>(range.end - first, Group::batch));
      auto values = blank<Batch>();
      group.once([&] {
        for (int j = 0; j < Group::batch && j < own; ++j)
          values[j] = load(static_cast<I>(first + j));
      });
      GroupScan<Group, Batch, NoFlags, Op> const scan(group, count, values, {}, op);
      auto const folds = scan.folds();
      group.once([&] {
        Batch const results = started ? scan.results(folds, FromInit<T, Form::exclusive>{running})
                                      : scan.results(folds, Inclusive{});
        for (int j = 0; j < Group::batch && j < own; ++j)
          store(static_cast<I>(first + j), results[j]);
      });
      running = started ? detail::combine(op, running, folds.total.value) : folds.total.value;
      started = true;
    });
    return running;
  }
};

template <class I, class Keep, class Emit>
struct CompactWork : Compacts {
  using result_type = I;

  Keep const& keep;
  Emit const& emit;

  KOKKOS_FUNCTION I operator()(Range range) const {
    I position = 0;
    for (auto i = static_cast<I>(range.begin); i < static_cast<I>(range.end); ++i)
      if (keep(i))
        emit(i, position++);
    return position;
  }

  // Asks about several tiles before it emits any, so that their loads are in flight together.
  template <class Group>
  KOKKOS_FUNCTION I operator()(Group const& group, Range range) const {
    constexpr int batch = Group::batch;
    constexpr int tiles = batch == 1 ? 4 : 1;
    int const tile = group.size() * batch;
    auto const place = [&](int t, int j) { return t * tile + group.rank() * batch + j; };

    I kept_so_far = 0;
    auto const end = static_cast<I>(range.end);
    for (auto first = static_cast<I>(range.begin); first < end;) {
      auto const count =
          static_cast<int>(lesser<std::common_type_t<I, int>>(end - first, tiles * tile));
      bool kept[tiles][batch] = {};
      group.once([&] {
        for (int t = 0; t < tiles; ++t)
          for (int j = 0; j < batch; ++j)
            kept[t][j] = place(t, j) < count && keep(static_cast<I>(first + place(t, j)));
      });
      for (int t = 0; t < tiles; ++t) {
        if (t * tile >= count)
          continue;
        int number = 0;
        for (bool const is_kept : kept[t])
          number += is_kept ? 1 : 0;
        auto const folds = group.tally(number);
        auto position = static_cast<I>(kept_so_far + folds.inclusive.value - number);
        group.once([&] {
          for (int j = 0; j < batch; ++j)
            if (kept[t][j])
              emit(static_cast<I>(first + place(t, j)), position++);
        });
        kept_so_far += folds.total.value;
      }
      first += count;
    }
    return kept_so_far;
  }
};

// For a ScanFunctor.
template <class Source, class T>
struct FunctorWork {
  using result_type = T;

  Source source;

  KOKKOS_FUNCTION T operator()(Range range) const { return source.scan(range, source.identity()); }

  template <class Group>
  KOKKOS_FUNCTION T operator()(Group const& group, Range range) const {
    auto const load = [&](Index i) { return source[i]; };
    auto const store = [&](Index i, T const& before) { source.finish(i, before); };
    auto const op = [&](T const& left, T const& right) { return source.join(left, right); };
    return ScanWork<Index, T, decltype(load), decltype(store), decltype(op), ExclusiveFrom<T>>{
        load, store, op, {source.identity()}}(group, range);
  }
};

template <class Nested, class Load>
using Loaded = std::decay_t<std::invoke_result_t<Load const&, typename Nested::index_type>>;

template <class Nested, class Load, class Store, class Op, class Form>
KOKKOS_FUNCTION auto scan_nested(Nested const& range, Load const& load, Store const& store,
                                 Op const& op, Form const& form) {
  using T = Loaded<Nested, Load>;
  static_assert(std::is_trivially_copyable_v<T>, "A scan's values must be trivially copyable.");
  static_assert(InKernel<T, Op>::checked);
  using Work = ScanWork<typename Nested::index_type, T, Load, Store, Op, Form>;
  return run_nested(range, Work{load, store, op, form});
}

} // namespace scansion::detail
