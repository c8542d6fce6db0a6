// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Kokkos::parallel_scan, on Scansion's engines: a call ports by changing its namespace.
//
// Each index gets exactly one final call, and no call after it. One thread makes one pass.

#include <scansion/detail/collectives/nested_work.hpp>
#include <scansion/detail/scan/scan_functor.hpp>
#include <scansion/detail/support/totals.hpp>

#include <string>

namespace scansion {
namespace detail {

// As in Kokkos, a count is whatever converts to an integer, such as an enum.
template <class Policy>
inline constexpr bool is_count = std::is_convertible_v<Policy const&, std::size_t>;

template <class Policy>
inline constexpr bool is_range_or_count = is_count<Policy>;

template <class... Properties>
inline constexpr bool is_range_or_count<Kokkos::RangePolicy<Properties...>> = true;

template <class Policy>
using IfRangeOrCount = std::enable_if_t<is_range_or_count<Policy>>;

template <class F>
using OwnSpace = typename F::execution_space;

template <class F>
using DeviceSpace = typename F::device_type::execution_space;

inline constexpr char const* parallel_scan_call = "scansion::parallel_scan";

// A count runs where the functor says, as in Kokkos.
template <class Functor, class Policy>
decltype(auto) policy_for(Policy const& policy) {
  if constexpr (is_count<Policy>) {
    using Exec = std::conditional_t<
        is_valid<OwnSpace, Functor>, TypeOrVoid<OwnSpace, Functor>,
        std::conditional_t<is_valid<DeviceSpace, Functor>, TypeOrVoid<DeviceSpace, Functor>,
                           Kokkos::DefaultExecutionSpace>>;
    auto const count = static_cast<Index>(policy);
    if (count < 0)
      refuse(parallel_scan_call, "the count is ", count);
    return IndexPolicy<Exec>(0, count);
  } else {
    return policy;
  }
}

template <class T, class Policy, class Functor, class Total>
void scan_policy(std::string const& name, Policy const& policy, Functor const& functor,
                 Total const& total) {
  using Exec = typename Policy::execution_space;
  using Source = ScanFunctor<Functor, typename Policy::work_tag, typename Policy::index_type, T>;
  using Problem = ScanProblem<T, Source, InSource, ExclusiveFrom<T>, NoHeads, InSource, Total>;

  using I = typename Policy::index_type;
  require_tagged_callable<Exec, typename Policy::work_tag, Functor, I const, T, bool const>();

  Index const size = static_cast<Index>(policy.end()) - static_cast<Index>(policy.begin());
  Problem problem = untracked([&] {
    return Problem{size, {{}, functor, policy.begin()}, {}, {T()}, {}, {}, total};
  });
  problem.form.init = problem.source.identity();
  std::string const label = label_within(parallel_scan_call, name);
  if (size > 0)
    run_scan(label.c_str(), Context<Exec>{policy.space()}, problem);
  else if (total.address != nullptr)
    report_total(label.c_str(), policy.space(), total, problem.form.init);
}

template <class Total>
using ValueOfTotal =
    std::conditional_t<is_view_of_rank<Total>(0), TypeOrVoid<NamedValue, Total>, Total>;

} // namespace detail

template <class Policy, class Functor, class = detail::IfRangeOrCount<Policy>>
void parallel_scan(std::string const& label, Policy const& policy_or_count,
                   Functor const& functor) {
  auto const& policy = detail::policy_for<Functor>(policy_or_count);
  using T = detail::Accumulator<Functor, typename std::decay_t<decltype(policy)>::work_tag, void>;
  detail::scan_policy<T>(label, policy, functor, detail::StoreAt<T>{});
}

/// `total` is a host variable, which fences the policy's instance, or a rank-0 View.
template <class Policy, class Functor, class Total, class = detail::IfRangeOrCount<Policy>>
void parallel_scan(std::string const& label, Policy const& policy_or_count, Functor const& functor,
                   Total&& total) {
  auto const& policy = detail::policy_for<Functor>(policy_or_count);
  using Range = std::decay_t<decltype(policy)>;
  using T = detail::Accumulator<Functor, typename Range::work_tag,
                                detail::ValueOfTotal<std::decay_t<Total>>>;
  detail::deliver<T>(
      detail::parallel_scan_call, "total",
      detail::Context<typename Range::execution_space>{policy.space()}, std::forward<Total>(total),
      [&](auto store_at) { detail::scan_policy<T>(label, policy, functor, store_at); });
}

template <class Policy, class Functor, class = detail::IfRangeOrCount<Policy>>
void parallel_scan(Policy const& policy_or_count, Functor const& functor) {
  scansion::parallel_scan(std::string(), policy_or_count, functor);
}

template <class Policy, class Functor, class Total, class = detail::IfRangeOrCount<Policy>>
void parallel_scan(Policy const& policy_or_count, Functor const& functor, Total&& total) {
  scansion::parallel_scan(std::string(), policy_or_count, functor, std::forward<Total>(total));
}

/// Inside a kernel, over a TeamThreadRange, ThreadVectorRange or TeamVectorRange. Every caller gets
/// the total.
template <class Nested, class Functor, class T, detail::IfNested<Nested> = 0>
KOKKOS_FUNCTION void parallel_scan(Nested const& range, Functor const& functor, T& total) {
  using Source = detail::ScanFunctor<Functor const&, void, typename Nested::index_type, T>;
  total = detail::run_nested(range, detail::FunctorWork<Source, T>{{{}, functor, 0}});
}

template <class Nested, class Functor, detail::IfNested<Nested> = 0>
KOKKOS_FUNCTION void parallel_scan(Nested const& range, Functor const& functor) {
  detail::Accumulator<Functor, void, void> total;
  scansion::parallel_scan(range, functor, total);
}

} // namespace scansion
