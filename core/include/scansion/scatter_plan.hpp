// SPDX-License-Identifier: BSD-3-Clause
#pragma once

/// \file
/// Sums of what elements contribute to their points: no atomics, and the same bits everywhere.
///
/// A sum starts from zero and follows the order of the list. With 256 terms or more, each whole
/// chunk of 256 is summed first. That holds under -ffast-math too, as for reproducible(op).

#include <scansion/coloring.hpp>
#include <scansion/detail/elements/plan_internals.hpp>
#include <scansion/element_list.hpp>
#include <scansion/workspace.hpp>

namespace scansion {

/// Which corners of which elements lie on each point. Copies share their memory.
template <class MemorySpace>
class ScatterPlan {
public:
  /// The plan of no elements and no points.
  ScatterPlan() = default;

  /// The live rows of the list.
  int num_elements() const { return shape_.count; }
  /// The points that get a total.
  int num_owned() const { return shape_.num_owned; }

private:
  friend struct detail::PlanInternals;

  detail::ElementShape shape_;
  Kokkos::View<detail::Index*, MemorySpace> offsets_;
  Kokkos::View<int*, MemorySpace> corners_;
  bool has_hub_ = false;
};

/// Makes the plan that adds each point's contributions in the order of the list. Fences `exec`.
///
/// \param list  from element_list
///
/// Throws std::invalid_argument, naming the element, for an index out of range.
template <class Exec, class View>
ScatterPlan<typename Exec::memory_space> scatter_plan(Exec const& exec,
                                                      ElementList<View> const& list) {
  using namespace detail;
  return PlanInternals::make(exec, list, checked_shape(scatter_plan_call, list), VertexOrder{});
}

/// The plan that adds from the highest key down. With distinct keys, the order of the list does not
/// change a total. Equal keys go by row, and `keys` may have spare rows. Also throws if a key is
/// missing, or is not a number.
template <class Exec, class View, class Keys>
ScatterPlan<typename Exec::memory_space> scatter_plan(Exec const& exec,
                                                      ElementList<View> const& list,
                                                      detail::Priorities<Keys> const& order) {
  return detail::PlanInternals::make_by_priority(exec, list, order);
}

/// Sums what the elements contribute to each point, in the type of `totals`. It does not fence,
/// and allocates nothing when repeated.
///
/// \param exec           an execution space instance, or a Workspace
/// \param contributions  a View of (element[, corner][, component]). Without the corner, an element
///                       gives each of its points the same
/// \param totals         a View of (point[, component])
///
/// Either View may have spare rows. Throws std::invalid_argument if their extents do not fit the
/// plan or each other, or if they overlap.
///
/// Keep the default layout: on a GPU, writing LayoutRight contributions is slow.
///
/// \code
/// // bonds = {{0, 1}, {1, 2}}
/// // pull = {{1.5, -1.5}, {4.0, -4.0}}
/// auto const plan = scansion::scatter_plan(exec, scansion::element_list(bonds, 2, 3));
/// scansion::scatter_assign(exec, plan, pull, force);
/// // force == {1.5, 2.5, -4.0}
/// scansion::scatter_add(exec, plan, pull, force);
/// // force == {3.0, 5.0, -8.0}
/// \endcode
template <class Exec, class MemorySpace, class In, class Out>
void scatter_assign(Exec const& exec, ScatterPlan<MemorySpace> const& plan, In const& contributions,
                    Out const& totals) {
  detail::PlanInternals::sum("scansion::scatter_assign", detail::context_of(exec), plan,
                             contributions, totals, false);
}

/// The same, but it adds each sum to what `totals` holds.
template <class Exec, class MemorySpace, class In, class Out>
void scatter_add(Exec const& exec, ScatterPlan<MemorySpace> const& plan, In const& contributions,
                 Out const& totals) {
  detail::PlanInternals::sum("scansion::scatter_add", detail::context_of(exec), plan, contributions,
                             totals, true);
}

} // namespace scansion
