// SPDX-License-Identifier: BSD-3-Clause
// In a sanitized build, a fault inside the library's own loops must end the program.

#include "runtime/scan_families.hpp"
#include "support/spaces.hpp"

#include <climits>

namespace scansion::test {

class SanitizersDeathTest : public testing::Test {
protected:
  // OpenMP's threads do not survive a plain fork.
  void SetUp() override { testing::GTEST_FLAG(death_test_style) = "threadsafe"; }

  Kokkos::DefaultHostExecutionSpace exec;
  std::vector<int> values = std::vector<int>(100, INT_MAX);
};

TEST_F(SanitizersDeathTest, AViewLongerThanItsMemory) {
  auto const view = view_of<int*>(values, values.size() + 1);
  EXPECT_DEATH(inclusive_scan(exec, view, view), "heap-buffer-overflow");
}

TEST_F(SanitizersDeathTest, AnOperatorThatOverflows) {
  auto const view = view_of<int*>(values, values.size());
  EXPECT_DEATH(inclusive_scan(exec, view, view, reproducible(PlainAdd{})), "integer overflow");
}

} // namespace scansion::test
