// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// From the policy or count of a parallel_scan to a ScanProblem.

#include <scansion/detail/scan/scan_functor.hpp>
#include <scansion/detail/support/totals.hpp>

#include <string>

namespace scansion::detail {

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
  Label const label(parallel_scan_call, name);
  if (size > 0)
    run_scan(label, Context<Exec>{policy.space()}, problem);
  else if (total.address != nullptr)
    report_total(label, policy.space(), total, problem.form.init);
}

template <class Total>
using ValueOfTotal =
    std::conditional_t<is_view_of_rank<Total>(0), TypeOrVoid<NamedValue, Total>, Total>;

} // namespace scansion::detail
