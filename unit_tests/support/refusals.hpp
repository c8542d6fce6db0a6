// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Expecting a refusal that comes from inside a kernel.

#include "support/spaces.hpp"

#include <scansion/backends/common/kokkos/loops.hpp>

namespace scansion::test {

// Expects the program to stop with `text`. The call runs in a new process, which starts the test
// again from its beginning.
template <class Exec, class Call>
void expect_abort(std::string const& text, Call const& call) {
#ifdef KOKKOS_ENABLE_SYCL
  if (!detail::runs_on_host<Exec>)
    GTEST_SKIP() << "on SYCL, Kokkos::abort only prints in a release build";
#endif
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  std::string pattern;
  for (char const letter : text)
    pattern += letter == '(' || letter == ')' ? std::string{'\\', letter} : std::string{letter};
  EXPECT_DEATH((call(), Exec{}.fence()), pattern);
}

// For a call that does not fence: it throws on a host, and aborts on a device.
template <class Exec, class Call>
void expect_refused_in_kernel(std::string const& text, Call const& call) {
  if constexpr (detail::runs_on_host<Exec>)
    EXPECT_TRUE(refused(text, call)) << "expected: " << text;
  else
    expect_abort<Exec>(text, call);
}

} // namespace scansion::test
