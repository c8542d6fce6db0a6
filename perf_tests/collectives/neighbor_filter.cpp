// SPDX-License-Identifier: BSD-3-Clause
// Keeping each atom's near neighbors, a thread an atom: nested_compact beside the usual
// Kokkos::parallel_reduce and then Kokkos::parallel_scan over the same ThreadVectorRange.

#include "scan/data.hpp"

#include <scansion/nested.hpp>

#include <cmath>

namespace scansion::perf {
namespace {

constexpr float near_share = 0.4F;

template <class Exec>
struct Lists {
  int entries;
  int length;
  Array<float, Exec> distances = arena_array<float, Exec, 0>(entries);
  Array<int, Exec> kept = arena_array<int, Exec, 1>(entries);
  Array<int, Exec> counts = arena_array<int, Exec, 2>(entries / length);

  KOKKOS_FUNCTION int atoms() const { return entries / length; }
  KOKKOS_FUNCTION bool is_near(int entry) const { return distances(entry) < near_share; }

  KOKKOS_FUNCTION void operator()(Index entry) const {
    distances(entry) = static_cast<float>(hash(entry) % 1000) / 1000;
    kept(entry) = -1;
    if (entry < atoms())
      counts(entry) = -1;
  }

  KOKKOS_FUNCTION void operator()(Index atom, detail::FirstIndex& wrong) const {
    int const first = static_cast<int>(atom) * length;
    int count = 0;
    for (int k = 0; k < length; ++k)
      if (is_near(first + k) && kept(first + count++) != k)
        wrong.note(atom);
    if (counts(atom) != count)
      wrong.note(atom);
  }
};

template <class Exec, bool OnePass>
struct Filter {
  Lists<Exec> lists;

  KOKKOS_FUNCTION void
  operator()(typename Kokkos::TeamPolicy<Exec>::member_type const& team) const {
    int const atom = team.league_rank() * team.team_size() + team.team_rank();
    if (atom >= lists.atoms())
      return;
    int const first = atom * lists.length;
    auto const neighbors = Kokkos::ThreadVectorRange(team, lists.length);
    int count = 0;
    if constexpr (OnePass) {
      count = nested_compact(
          neighbors, [&](int k) { return lists.is_near(first + k); },
          [&](int k, int position) { lists.kept(first + position) = k; });
    } else {
      Kokkos::parallel_reduce(
          neighbors, [&](int k, int& sum) { sum += lists.is_near(first + k) ? 1 : 0; }, count);
      Kokkos::parallel_scan(neighbors, [&](int k, int& position, bool is_final) {
        if (lists.is_near(first + k)) {
          if (is_final)
            lists.kept(first + position) = k;
          ++position;
        }
      });
    }
    Kokkos::single(Kokkos::PerThread(team), [&] { lists.counts(atom) = count; });
  }
};

template <class Exec, bool OnePass>
void add_filter(std::string const& who, int length, int lanes) {
  int const entries = quick_or_full(1 << 22, 1 << 24);
  Case const what{"neighbor_filter", "length_" + std::to_string(length), entries,
                  who + "_vector" + std::to_string(lanes)};
  add<Exec>(what, [=](Trial& trial) {
    Exec const exec;
    Lists<Exec> const lists{entries, length};
    detail::for_each_index("fill", exec, entries, lists);
    int const team_size = detail::runs_on_host<Exec> ? 1 : 256 / lanes;
    Kokkos::TeamPolicy<Exec> const policy(exec, (lists.atoms() - 1) / team_size + 1, team_size,
                                          lanes);
    trial.seconds =
        sample(exec, [&] { Kokkos::parallel_for("filter", policy, Filter<Exec, OnePass>{lists}); });
    trial.bytes =
        bytes_of(lists.distances, lists.counts) + std::llround(near_share * bytes_of(lists.kept));
    require(
        !detail::reduce_indices<detail::FirstIndex>("verify", exec, lists.atoms(), lists).found(),
        "wrong neighbors");
  });
}

// Compare each side's best vector length.
template <class Exec>
void add_filters() {
  for (int const length : {20, 77, 400}) {
    for (int const lanes :
         detail::runs_on_host<Exec> ? std::vector{1} : std::vector{4, 8, 16, 32}) {
      add_filter<Exec, true>("scansion", length, lanes);
      add_filter<Exec, false>("kokkos", length, lanes);
    }
  }
}

[[maybe_unused]] bool const filters_added = add_for_spaces(add_filters<Device>, add_filters<Host>);

} // namespace
} // namespace scansion::perf
