// SPDX-License-Identifier: BSD-3-Clause
// Scattered sums by an accumulator, beside atomics on doubles and ScatterView. A step starts from
// stale totals and ends with right ones, so clearing and conversion are on the clock.

#include "sums/workloads.hpp"

#include <scansion/accumulator.hpp>

#include <Kokkos_ScatterView.hpp>

namespace scansion::perf {
namespace {

// Sums has access(), as a ScatterView does.
template <class Body, class Sums>
struct AddTerms {
  Body body;
  Sums sums;

  KOKKOS_FUNCTION void operator()(int i) const {
    auto const& access = sums.access();
    body(i, [&](double term, auto... indices) { access(indices...) += term; });
  }
};

template <class Exec, class Work, class Sums>
void add_all_terms(Work const& work, Sums const& sums) {
  work.for_each_kernel([&](int count, auto const& body) {
    Kokkos::parallel_for("terms", Kokkos::RangePolicy<Exec, int>(0, count),
                         AddTerms<std::decay_t<decltype(body)>, Sums>{body, sums});
  });
}

template <class Exec, class Totals>
void clear_totals(Totals const& totals) {
  detail::fill("zero", Exec{},
               detail::Span<double>{totals.data(), static_cast<Index>(totals.size())}, 0.0);
}

template <class Totals>
struct AtomicTotals {
  Kokkos::View<typename Totals::data_type, Kokkos::LayoutRight, typename Totals::memory_space,
               Kokkos::MemoryTraits<Kokkos::Atomic>>
      totals;

  KOKKOS_FUNCTION auto const& access() const { return totals; }
};

// A workload, and its totals by a serial loop.
template <class Exec, template <class> class Work>
struct Step {
  using OnDevice = Work<typename Exec::memory_space>;
  using Totals = typename OnDevice::Totals;

  OnDevice work;
  Totals totals = work.make_totals();
  typename Work<Kokkos::HostSpace>::Totals expected;

  explicit Step(Index size) : work(size) {
    Work<Kokkos::HostSpace> const on_host(size);
    expected = on_host.make_totals();
    on_host.for_each_kernel([&](int count, auto const& body) {
      for (int i = 0; i < count; ++i)
        body(i, AddSerially{expected});
    });
  }

  struct AddSerially {
    typename Work<Kokkos::HostSpace>::Totals const& totals;

    template <class... Indices>
    KOKKOS_FUNCTION void operator()(double term, Indices... indices) const {
      totals(indices...) += term;
    }
  };

  template <class Call>
  void time(Trial& trial, Call const& call) const {
    Kokkos::deep_copy(totals, 1e3);
    trial.seconds = sample(Exec{}, call);
    auto const found = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, totals);
    double const largest = *std::max_element(expected.data(), expected.data() + expected.size());
    for (std::size_t i = 0; i < found.size(); ++i)
      require(std::abs(found.data()[i] - expected.data()[i]) < 1e-10 * largest, "wrong totals");
  }

  void by_atomics(Trial& trial) const {
    time(trial, [&] {
      clear_totals<Exec>(totals);
      add_all_terms<Exec>(work, AtomicTotals<Totals>{totals});
    });
  }

  // A copy for each thread of a CPU, kept from step to step.
  void by_scatter_view(Trial& trial) const {
    using Data = typename Totals::data_type;
    using Place = typename Exec::device_type;
    Kokkos::View<Data, Kokkos::LayoutRight, Place> target = totals;
    Kokkos::Experimental::ScatterView<Data, Kokkos::LayoutRight, Place> scatter(target);
    time(trial, [&] {
      clear_totals<Exec>(totals);
      scatter.reset_except(target);
      add_all_terms<Exec>(work, scatter);
      Kokkos::Experimental::contribute(target, scatter);
    });
  }

  template <int Words>
  void by_accumulator(Trial& trial) const {
    Exec const exec;
    Accumulator<static_cast<int>(Totals::rank), Exec, Words> const sums(exec, totals, 1e5);
    time(trial, [&] {
      add_all_terms<Exec>(work, sums);
      scansion::assign(exec, totals, sums);
    });
  }
};

template <class Exec, template <class> class Work>
void add_scattered(std::string const& input) {
  using One = Step<Exec, Work>;
  for (Index const size : quick_or_full<Sizes>({32'000}, {32'000, 1'000'000})) {
    auto const add_method = [&](char const* who, void (One::*time)(Trial&) const) {
      add<Exec>({"scattered_sums", input, size, who},
                [=](Trial& trial) { (last_made<One>(size).*time)(trial); });
    };
    add_method("atomics", &One::by_atomics);
    if constexpr (detail::runs_on_host<Exec>) // elsewhere it is atomics
      add_method("scatter_view", &One::by_scatter_view);
    add_method("scansion", &One::template by_accumulator<1>);
    add_method("scansion_wide", &One::template by_accumulator<2>);
  }
}

template <class Exec>
void add_scattered_sums() {
  add_scattered<Exec, PairForces>("pair_forces");
  add_scattered<Exec, BondedForces>("bonded_forces");
  add_scattered<Exec, GridCharges>("grid_charges");
}

[[maybe_unused]] bool const scattered_sums_added =
    add_for_spaces(add_scattered_sums<Device>, add_scattered_sums<Host>);

} // namespace
} // namespace scansion::perf
