// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The private side of an Accumulator: a back end's sums, in the shape of a View of totals.

#include <scansion/backends/select.hpp>
#include <scansion/detail/sums/sum_layout.hpp>

namespace scansion::detail {

// The Fault of an index outside the extents. Its number holds the index above the axis.
template <int Rank>
struct StrayIndex {
  using Point = typename SumLayout<Rank>::Point;

  Point extents;

  // 0 for a point inside.
  KOKKOS_FORCEINLINE_FUNCTION SumWord number_of(Point const& point) const {
    SumWord number = 0;
    for (int axis = Rank - 1; axis >= 0; --axis)
      if (static_cast<SumWord>(point[axis]) >= static_cast<SumWord>(extents[axis]))
        number = static_cast<SumWord>(point[axis]) << 2 | (axis + 1U);
    return number;
  }

  KOKKOS_FUNCTION void explain(Sentence& out, Index number) const {
    Index const axis = (number & 3) - 1;
    out.add("a kernel added at index ", number >> 2, " on axis ", axis, ", whose extent is ",
            extents[axis]);
  }
};

// Adder is a reference, or an adder of its own.
template <class Adder>
struct SumReference {
  Adder adder;
  Index offset;
  SumWord fault;

  KOKKOS_FORCEINLINE_FUNCTION void operator+=(double term) const { adder.add(offset, term, fault); }

  KOKKOS_FORCEINLINE_FUNCTION void operator-=(double term) const { *this += -term; }
};

// It belongs to one thread. Like the access of a ScatterView, it cannot be copied into a kernel.
template <int Rank, class Sums>
class SumAccess {
public:
  using Adder = typename Sums::Adder;

  KOKKOS_FORCEINLINE_FUNCTION SumAccess(Sums const& sums, SumLayout<Rank> const& layout)
      : adder_(sums.adder()), layout_(layout) {}

  SumAccess(SumAccess const&) = delete;
  SumAccess& operator=(SumAccess const&) = delete;

  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION SumReference<Adder const&> operator()(Indices... indices) const& {
    return refer<Adder const&>(indices...);
  }

  // The result may outlive a temporary access.
  template <class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION SumReference<Adder> operator()(Indices... indices) && {
    return refer<Adder>(indices...);
  }

  KOKKOS_FORCEINLINE_FUNCTION auto operator[](Index i) const& { return refer<Adder const&>(i); }
  KOKKOS_FORCEINLINE_FUNCTION auto operator[](Index i) && { return refer<Adder>(i); }

private:
  template <class Held, class... Indices>
  KOKKOS_FORCEINLINE_FUNCTION SumReference<Held> refer(Indices... indices) const {
    static_assert(sizeof...(Indices) == Rank,
                  "An accumulator takes as many indices as its totals do.");
    typename SumLayout<Rank>::Point const point{{static_cast<Index>(indices)...}};
    return {adder_, layout_.offset(point), StrayIndex<Rank>{layout_.extents}.number_of(point)};
  }

  Adder adder_;
  SumLayout<Rank> layout_;
};

enum class Deposit { Add, Assign };

template <Deposit How, class T, int Rank>
struct DepositSum {
  T* totals;
  OffsetMap<Rank> offset_of;
  FixedScale scale;
  int* has_nan; // or null

  template <int Width>
  KOKKOS_FORCEINLINE_FUNCTION void operator()(Index i, FixedNumber<Width> const& sum) const {
    if (How == Deposit::Add && sum.is_zero())
      return;
    double const value = scale.to_double(sum);
    T& total = totals[offset_of(i)];
    total = static_cast<T>(How == Deposit::Add ? static_cast<double>(total) + value : value);
    if (has_nan != nullptr && !scale.holds(value))
      store_relaxed(has_nan, 1);
  }
};

struct NoFlag {};

template <class Exec, class Flag>
int* address_of_flag([[maybe_unused]] Label const& call, [[maybe_unused]] Flag const& flag) {
  if constexpr (std::is_same_v<Flag, NoFlag>) {
    return nullptr;
  } else {
    static_assert(is_view_of_rank<Flag>(0) && std::is_same_v<typename Flag::value_type, int>,
                  "The flag for NaN must be a rank-0 View of int.");
    require_access<Exec, Flag>();
    if (flag.data() == nullptr)
      refuse(call, "the View for has_nan is not allocated");
    return flag.data();
  }
}

template <class Sums, int Rank>
struct MoveSum {
  Sums to;
  OffsetMap<Rank> offset_of;

  template <class Number>
  KOKKOS_FUNCTION void operator()(Index i, Number const& sum) const {
    if (Index const offset = offset_of(i); offset != no_index && !sum.is_zero())
      to.put(offset, sum);
  }
};

struct DropSum {
  template <class Number>
  KOKKOS_FUNCTION void operator()(Index /*i*/, Number const& /*sum*/) const {}
};

template <int Rank, class Exec, int Width>
class SumArray {
public:
  using Sums = SumsFor<Exec, Width>;
  using Access = SumAccess<Rank, Sums>;

  SumArray() = default;

  template <class Totals>
  SumArray(Exec const& exec, Totals const& totals, double bound)
      : scale_(checked_scale(bound)), layout_(layout_of(totals).packed()),
        sums_(make_call, exec, layout_.size(), scale_), is_made_(true) {}

  KOKKOS_FORCEINLINE_FUNCTION Access access() const { return {sums_, layout_}; }

  KOKKOS_FUNCTION Index extent(int axis) const { return layout_.extents[axis]; }

  template <Deposit How, class Totals, class Flag>
  void deposit(Label const& call, Exec const& exec, Totals const& totals,
               Flag const& has_nan) const {
    using T = typename Totals::value_type;
    static_assert(!std::is_const_v<T>, "Totals must be a View of non-const values.");
    SumLayout<Rank> const target = layout_of(totals);
    for (int axis = 0; axis < Rank; ++axis) {
      if (target.extents[axis] < extent(axis))
        refuse(call, "totals has extents ", target.extents_text(), ", but the accumulator ",
               layout_.extents_text());
      if (target.strides[axis] == 0 && extent(axis) > 1 && layout_.size() > 0)
        refuse(call, "totals has stride 0 on axis ", axis, ", so its elements overlap each other");
    }
    drain(call, "write_totals", exec,
          DepositSum<How, T, Rank>{
              totals.data(), {layout_, target}, scale_, address_of_flag<Exec>(call, has_nan)});
  }

  template <class Totals>
  void resize(Exec const& exec, Totals const& totals) {
    Label const call = "scansion::Accumulator::resize";
    if (!is_made_)
      refuse(call, "the accumulator has no bound; make it with scansion::accumulator");
    SumLayout<Rank> const layout = layout_of(totals).packed();
    bool is_same = true;
    for (int axis = 0; axis < Rank; ++axis)
      is_same &= layout.extents[axis] == extent(axis);
    if (is_same)
      return;
    Sums const resized(call, exec, layout.size(), scale_);
    drain(call, "move_sums", exec, MoveSum<Sums, Rank>{resized, {layout_, layout}});
    fence(exec, call / "move_sums"); // before the old sums are freed
    sums_ = resized;
    layout_ = layout;
  }

  void reset(Exec const& exec) const {
    drain("scansion::Accumulator::reset", "clear_sums", exec, DropSum{});
  }

private:
  static constexpr char const* make_call = "scansion::accumulator";

  template <class Visit>
  void drain(Label const& call, char const* phase, Exec const& exec, Visit const& visit) const {
    if (is_made_)
      with_alarm(call, Context<Exec>{exec}, StrayIndex<Rank>{layout_.extents},
                 [&](auto const& alarm) { sums_.drain(call / phase, exec, visit, alarm); });
  }

  static FixedScale checked_scale(double bound) {
    if (!FixedScale::is_bound(bound))
      refuse(make_call, "the bound is ", bound, ", but must lie between 2^-",
             int{FixedScale::max_exponent}, " and 2^", int{FixedScale::max_exponent});
    return FixedScale(bound);
  }

  template <class Totals>
  static SumLayout<Rank> layout_of(Totals const& totals) {
    static_assert(Rank >= 1 && Rank <= 3 && is_view_of_rank<Totals>(Rank),
                  "The totals of an accumulator must be a Kokkos::View of its rank, from 1 to 3.");
    static_assert(is_one_of<typename Totals::non_const_value_type, float, double>,
                  "The totals of an accumulator must be float or double.");
    require_access<Exec, Totals>();
    return SumLayout<Rank>::of(totals);
  }

  FixedScale scale_;
  SumLayout<Rank> layout_;
  Sums sums_;
  bool is_made_ = false;
};

// How contribute and assign reach inside an Accumulator.
struct AccumulatorParts {
  template <class Accumulator>
  static auto const& array_of(Accumulator const& accumulator) {
    return accumulator.sums_;
  }
};

} // namespace scansion::detail
