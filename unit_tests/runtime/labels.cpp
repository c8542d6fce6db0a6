// SPDX-License-Identifier: BSD-3-Clause
// What a host program sees of a coloring.

#include "graph/oracle.hpp"
#include "support/events.hpp"

#include <scansion/coloring.hpp>

#include <set>

namespace scansion::test {

SCANSION_SUITE(Guest);

TYPED_TEST(Guest, RepeatedColoringsAreLabelledAndAllocateTheResultAlone) {
  auto const graph = build<TypeParam>(random_graph(50'000, 100'000));
  auto const coloring = [&] { color(TypeParam{}, graph); };
  coloring();
  Events const events = watch(coloring);
  EXPECT_EQ(events.allocations, std::vector<std::string>{"scansion::colors"});
  EXPECT_EQ(std::set(events.kernels.begin(), events.kernels.end()),
            std::set<std::string>{"scansion::color"});
  for (std::string const& label : events.fences)
    EXPECT_EQ(label.find("ParallelReduce"), std::string::npos) << label;
}

} // namespace scansion::test
