// SPDX-License-Identifier: BSD-3-Clause
// What Kokkos Tools see of the calls on graphs and elements.

#include "graph/oracle.hpp"
#include "support/events.hpp"

#include <scansion/scansion.hpp>

#include <set>

namespace scansion::test {

SCANSION_SUITE(Labels);

using Names = std::set<std::string>;

inline bool starts_with(std::string const& text, std::string const& start) {
  return text.rfind(start, 0) == 0;
}

// Kokkos fences under labels of its own when it makes or frees a View, or copies to the host.
inline bool is_about_memory(std::string const& fence) {
  for (char const* const word : {"alloc", "Alloc", "deep_copy", "DeepCopy"})
    if (fence.find(word) != std::string::npos)
      return true;
  return false;
}

// Every kernel and fence must name the call and a phase, and every allocation the library.
template <class Call>
void expect_labels(std::string const& name, Call const& call) {
  SCOPED_TRACE(name);
  call(); // Kokkos allocates buffers of its own for the first reduction or team
  Events const events = watch(call);
  EXPECT_EQ(beginnings(events.kernels), Names{"scansion::" + name});
  for (std::string const& label : events.allocations)
    EXPECT_TRUE(starts_with(label, "scansion::")) << label;
  for (std::string const& label : events.fences)
    EXPECT_TRUE(starts_with(label, "scansion::" + name + "::") || is_about_memory(label)) << label;
}

TYPED_TEST(Labels, NameTheCallAndItsPhase) {
  TypeParam const exec;
  TestGraph const source = random_graph(3'000, 9'000);
  auto const pairs = upload<TypeParam>(source.edges);
  Kokkos::View<int**, Kokkos::LayoutRight, typename TypeParam::memory_space> const edges(
      reinterpret_cast<int*>(pairs.data()), pairs.size(), 2);
  auto const graph = graph_from_edges(exec, source.size, edges);
  auto const list = element_list(edges, edges.extent(0), source.size);
  auto coloring = color(exec, graph);

  expect_labels("graph_from_edges", [&] { graph_from_edges(exec, source.size, edges); });
  expect_labels("distance_two_graph", [&] { distance_two_graph(exec, graph); });
  expect_labels("element_graph", [&] { element_graph(exec, list); });
  expect_labels("scatter_plan", [&] { scatter_plan(exec, list); });
  expect_labels("color", [&] { color(exec, graph); });
  expect_labels("is_valid_coloring", [&] { is_valid_coloring(exec, graph, coloring); });
  expect_labels("recolor", [&] { recolor(exec, graph, coloring, 1); });
  expect_labels("balance", [&] { balance(exec, graph, coloring, 1.0); });
  expect_labels("color_classes", [&] { color_classes(exec, coloring); });
}

TYPED_TEST(Labels, TellThePhasesOfAColoringApart) {
  auto const graph = build<TypeParam>(random_graph(3'000, 9'000));
  Events const events = watch([&] { color(TypeParam{}, graph, {Order::LargestFirst}); });
  Names const phases = beginnings(events.kernels, 3);
  EXPECT_EQ(phases.count("scansion::color::sort_vertices"), 1U);
  EXPECT_EQ(events.kernels.front(), "scansion::color::check_rows");
  EXPECT_EQ(events.kernels.back(), "scansion::color::count_colors");
}

TYPED_TEST(Labels, ARepeatedColoringAllocatesItsResultAlone) {
  auto const graph = build<TypeParam>(random_graph(50'000, 100'000));
  auto const coloring = [&] { color(TypeParam{}, graph); };
  coloring();
  EXPECT_EQ(watch(coloring).allocations, std::vector<std::string>{"scansion::colors"});
}

} // namespace scansion::test
