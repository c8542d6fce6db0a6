// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// From the policy or count of a parallel_scan to a ScanProblem.

#include <scansion/detail/scan/scan_functor.hpp>
#include <scansion/detail/support/policies.hpp>
#include <scansion/detail/support/totals.hpp>

#include <string>

namespace scansion::detail {

inline constexpr char const* parallel_scan_call = "scansion::parallel_scan";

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

} // namespace scansion::detail
