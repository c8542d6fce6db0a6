// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The private side of a ScatterPlan: making one, and checking the Views that it sums.

#include <scansion/detail/coloring/given_orders.hpp>
#include <scansion/detail/elements/point_sums.hpp>

namespace scansion::detail {

inline constexpr char const* scatter_plan_call = "scansion::scatter_plan";

struct MeasurePoint {
  Index const* offsets;

  KOKKOS_FUNCTION void operator()(Index point, Largest& most) const {
    most.note(offsets[point + 1] - offsets[point]);
  }
};

// The extent of an axis, and its stride. An axis that is absent has one element.
struct Dimension {
  Index extent = 1;
  Index stride = 0;

  template <class View>
  static Dimension of(View const& view, int axis, bool present = true) {
    if (!present)
      return {};
    return {static_cast<Index>(view.extent(axis)), static_cast<Index>(view.stride(axis))};
  }
};

struct PlanInternals {
  template <class Exec, class View>
  static auto make(Exec const& exec, ElementList<View> const& list, ElementShape const& shape,
                   VertexOrder const& order) {
    Label const call = scatter_plan_call;
    ScatterPlan<typename Exec::memory_space> plan;
    plan.shape_ = shape;
    plan.offsets_ = allocate<Index>(exec, "scansion::plan_offsets", shape.num_owned + 1);
    Index* const offsets = plan.offsets_.data();
    Incidence const incidence = find_incidence(call, exec, list, shape, order, offsets);
    Index const size = fetch(call, exec, offsets + shape.num_owned);
    plan.corners_ = allocate<int>(exec, "scansion::plan_corners", size);
    for_each_index(call / "copy_corners", exec, size,
                   CopyInts{incidence.corners, plan.corners_.data()});
    plan.has_hub_ =
        reduce_indices<Largest>(call / "find_hubs", exec, shape.num_owned, MeasurePoint{offsets})
            .value >= corners_per_chunk;
    return plan;
  }

  template <class Exec, class View, class Keys>
  static auto make_by_priority(Exec const& exec, ElementList<View> const& list,
                               Priorities<Keys> const& order) {
    ElementShape const shape = checked_shape(scatter_plan_call, list);
    auto const keys = keys_of<Exec>(scatter_plan_call, order, shape.count, true);
    SortedVertices const sorted =
        shape.count == 0 ? SortedVertices{} : order_by_priority(scatter_plan_call, exec, keys);
    return make(exec, list, shape, sorted.order);
  }

  template <class Exec, class MemorySpace, class In, class Out>
  static void sum(Label const& call, Context<Exec> const& context,
                  ScatterPlan<MemorySpace> const& plan, In const& in, Out const& out, bool keep) {
    constexpr bool vectors = is_view_of_rank<Out>(2);
    constexpr bool by_corner = is_view_of_rank<In>(vectors ? 3 : 2);
    static_assert(vectors || is_view_of_rank<Out>(1),
                  "Totals must be a Kokkos::View of (points) or (points, components).");
    static_assert(by_corner || is_view_of_rank<In>(vectors ? 2 : 1),
                  "Contributions must be a Kokkos::View of (elements[, corners]), and then the "
                  "components if the totals have any.");
    require_access<Exec, In, Out, decltype(plan.corners_)>();
    using T = typename Out::value_type;
    static_assert(!std::is_const_v<T>, "Totals must be a View of non-const values.");

    ElementShape const& shape = plan.shape_;
    auto const elements = Dimension::of(in, 0);
    auto const corners = Dimension::of(in, 1, by_corner);
    auto const given = Dimension::of(in, by_corner ? 2 : 1, vectors);
    auto const points = Dimension::of(out, 0);
    auto const wanted = Dimension::of(out, 1, vectors);
    if (elements.extent < shape.count || points.extent < shape.num_owned)
      refuse(call, "there are contributions of ", elements.extent, " elements and totals of ",
             points.extent, " points, but the plan has ", shape.count, " and ", shape.num_owned);
    if (shape.count > 0 && by_corner && corners.extent != shape.corners)
      refuse(call, "there are contributions of ", corners.extent, " corners, but an element has ",
             shape.corners);
    if (shape.count > 0 && shape.num_owned > 0 && given.extent != wanted.extent)
      refuse(call, "contributions have ", given.extent, " components, but totals ", wanted.extent);

    Placement read(in.data());
    read.set_axis(0, shape.count, elements.stride);
    read.set_axis(1, corners.extent, corners.stride);
    read.set_axis(2, given.extent, given.stride);
    Placement written(out.data());
    written.set_axis(0, shape.num_owned, points.stride);
    written.set_axis(1, wanted.extent, wanted.stride);
    require_apart(call, "totals", written, "contributions", read);

    Contributions<typename In::non_const_value_type> const contributions{
        in.data(), elements.stride, corners.stride, given.stride, shape, plan.corners_.data()};
    Totals<T> const totals{{out.data(), shape.num_owned, points.stride}, wanted.stride, keep};
    auto const offsets = const_span(plan.offsets_);
    Index const slots = plan.has_hub_ ? ceil_div(plan.corners_.extent(0), corners_per_chunk) : 0;
    Index k = 0;
    for (; k + 3 <= wanted.extent; k += 3)
      sum_points<3>(call, context, offsets, slots, contributions.from(k), totals.from(k));
    for (; k < wanted.extent; ++k)
      sum_points<1>(call, context, offsets, slots, contributions.from(k), totals.from(k));
  }
};

} // namespace scansion::detail
