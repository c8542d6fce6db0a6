// SPDX-License-Identifier: BSD-3-Clause
// A call that fails on a host throws, on the calling thread, and the next call works.

#include "runtime/failing_new.hpp"
#include "runtime/graph_families.hpp"
#include "support/spaces.hpp"

#include <iterator>

namespace scansion::test {

using FailingExec = Kokkos::DefaultHostExecutionSpace;

template <class... Purposes>
void clear_pools() {
  (detail::pool_of<Purposes, FailingExec>().clear(), ...);
}

// Fails the first allocation of call(), then the second, and so on until it has no more.
template <class Call>
void expect_recovery(char const* name, Call const& call) {
  using namespace detail;
  // Kokkos copies strings in the destructor that frees a View, where a failure ends the program.
  auto* const frees_views = &Kokkos::Impl::SharedAllocationRecord<void, void>::decrement;
  Digest const expected = call();
  for (long passed = 0;; ++passed) {
    clear_pools<CarryScratch, ResultScratch, OrderScratch, KeyScratch, BalanceScratch,
                ClassSizeScratch, PartialScratch, IncidenceScratch, BinScratch, KeyCopyScratch>();
    bool threw = false;
    fail_allocation_after(passed, reinterpret_cast<void const*>(frees_views));
    try {
      call();
    } catch (std::exception const&) { // Kokkos turns some into std::runtime_error
      threw = true;
    }
    bool const failed = stop_failing();
    ASSERT_EQ(threw, failed) << name << ", allocation " << passed;
    ASSERT_EQ(call(), expected) << name << ", after allocation " << passed;
    if (!failed) {
      EXPECT_GT(passed, 0) << name;
      return;
    }
  }
}

template <class Families, class Call>
void for_each_family(Call const& call) {
  Families families(0);
  for (int k = 0; k < static_cast<int>(std::size(Families::names)); ++k)
    expect_recovery(Families::names[k], [&] { return call(families, k); });
}

class FailedAllocations : public testing::Test {
  void SetUp() override {
    if (std::string(FailingExec::name()) == "Threads")
      GTEST_SKIP() << "a launch on Threads allocates, and Kokkos does not recover if that fails";
  }
};

TEST_F(FailedAllocations, InScans) {
  for_each_family<ScanFamilies<FailingExec>>(
      [](auto& families, int k) { return families.call(k, FailingExec{}); });
}

TEST_F(FailedAllocations, InAWorkspace) {
  ScanFamilies<FailingExec> families(0);
  auto const call = [&](Workspace<FailingExec> const& workspace) {
    return families.call(0, workspace) + families.call(1, workspace);
  };
  Digest const expected = call(Workspace<FailingExec>());
  expect_recovery("workspace", [&] {
    Workspace<FailingExec> const workspace;
    try {
      return call(workspace);
    } catch (std::exception const&) {
      EXPECT_EQ(call(workspace), expected); // the one that failed
      throw;
    }
  });
}

TEST_F(FailedAllocations, InCallsOnGraphs) {
  for_each_family<GraphFamilies<FailingExec>>(
      [](auto& families, int k) { return families.call(k, FailingExec{}); });
}

// Adds, but throws at a negative operand.
struct AddOrThrow {
  SCANSION_DETAIL_MAY_CALL_HOST
  KOKKOS_FUNCTION int operator()(int a, int b) const { return checked(a) + checked(b); }

  static int checked(int x) { return x < 0 ? throw std::domain_error("negative") : x; }
};

// Other threads wait for the carry of the block that throws.
TEST(ThrowingFunctors, ReachTheCaller) {
  constexpr int size = 1'000'000;
  std::vector<int> in(size, 1);
  std::vector<int> out(size);
  auto const expect_for = [&](auto const& op) {
    auto const scan = [&] {
      inclusive_scan(FailingExec{}, view_of<int*>(in, size), view_of<int*>(out, size), op);
    };
    for (int const bad : {0, size / 3, size - 1}) {
      in[bad] = -1;
      EXPECT_THROW(scan(), std::domain_error);
      in[bad] = 1;
      out.back() = 0;
      scan();
      EXPECT_EQ(out.back(), size);
    }
  };
  expect_for(AddOrThrow{});
  expect_for(reproducible(AddOrThrow{}));
}

} // namespace scansion::test
