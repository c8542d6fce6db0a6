// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A tile of a scan in a team's scratch, cut into runs that one member each works through.

#include <scansion/backends/common/scan/fixed_grouping.hpp>
#include <scansion/backends/common/scan/run.hpp>
#include <scansion/backends/common/tuning.hpp>

namespace scansion::detail::portable {

template <class Problem>
class Tile {
  using T = typename Problem::value_type;
  using C = typename Problem::carry_type;
  using Runs = RunCarries<Problem>;

public:
  // Stages `elements` and scans the carries of their runs.
  template <class Group>
  KOKKOS_FUNCTION void load(Group const& group, Problem const& problem, Range elements) {
    auto const count = static_cast<int>(elements.size());
    heads_.mark(problem.heads, elements, group.rank_and_size());
    if (T const* const dense = dense_data<T const>(problem.source); moves_in_packs(dense, count)) {
      group.template gather<fixed_run_packs>(packs(&stage_[0]), count / Pack<T>::size, [&](int p) {
        return load_pack(dense + elements.begin + p * Pack<T>::size);
      });
    } else {
      group.template gather<tuning::loads_in_flight(sizeof(T))>(
          &stage_[0], count, [&](int k) { return problem.load(elements.begin + k); });
    }
    group.for_each(Runs::runs_in(elements),
                   [&](int r) { runs_[r] = run(r, count).carry(problem); });
    runs_.scan(group, problem, Runs::runs_in(elements));
  }

  // For a full tile, once it is loaded.
  KOKKOS_FUNCTION C total(Problem const& problem) { return runs_.total(problem); }

  // Writes the results of the loaded `elements`, given all that precedes them.
  template <class Group>
  KOKKOS_FUNCTION void scan(Group const& group, Problem const& problem, Range elements,
                            Prefix<C> const& before) {
    auto const count = static_cast<int>(elements.size());
    group.for_each(Runs::runs_in(elements), [&](int r) {
      T const running =
          run(r, count).scan(problem, runs_.before(problem, r, before), elements.begin);
      if (Runs::run_of(elements, r).end == problem.size)
        problem.total(running);
    });
    if (T* const dense = dense_data<T>(problem.sink); moves_in_packs(dense, count)) {
      group.template gather<fixed_run_packs>(packs(dense + elements.begin), count / Pack<T>::size,
                                             [&](int p) { return packs(&stage_[0])[p]; });
    } else {
      problem.store(elements, group.rank_and_size(), Window<T>{&stage_[0], elements.begin});
    }
  }

private:
  KOKKOS_FUNCTION static bool moves_in_packs(T const* dense, int count) {
    return sizeof(Pack<T>) == pack_bytes && is_pack_aligned(dense) && count % Pack<T>::size == 0;
  }

  KOKKOS_FUNCTION static Pack<T>* packs(T* aligned) { return reinterpret_cast<Pack<T>*>(aligned); }

  KOKKOS_FUNCTION Run<Problem> run(int r, int count) {
    Range const own = piece(r, Runs::run, count);
    return {&stage_[0], heads_.words(), static_cast<int>(own.begin), static_cast<int>(own.size())};
  }

  alignas(Pack<T>) RawArray<T, Runs::tile_size> stage_;
  HeadBits<typename Problem::heads_type, Runs::tile_size> heads_;
  Runs runs_;
};

} // namespace scansion::detail::portable
