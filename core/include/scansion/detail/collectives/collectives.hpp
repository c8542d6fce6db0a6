// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The calls that Warp, SharedWarp and Team share.

#include <scansion/detail/collectives/group_scan.hpp>
#include <scansion/detail/scan/initial_value.hpp>

namespace scansion::detail {

inline constexpr int all_values = 1 << 30;

struct TakeRight {
  KOKKOS_FORCEINLINE_FUNCTION int operator()(int /*left*/, int right) const { return right; }
};

template <class Op, bool Wanted>
using IfBuiltIn = std::enable_if_t<is_built_in<Op> == Wanted, int>;

template <class Values, class Op, class T = typename Shape<Values>::value_type>
KOKKOS_FORCEINLINE_FUNCTION T identity_for() {
  static_assert(has_identity<Op, T>, "This operator has no identity for this type. Give an init.");
  return identity_of<Op, T>();
}

// Every member makes the same calls in the same order. `values` is one value or Items, and they are
// combined in their own type. `init` enters once on the left, and once in each segment.
template <class Group>
class Collectives {
public:
  KOKKOS_FORCEINLINE_FUNCTION int rank() const { return group_.rank(); }
  KOKKOS_FORCEINLINE_FUNCTION int size() const { return group_.size(); }

  /// The fold of all values, in every member.
  template <class Values, class Op = Sum>
  KOKKOS_FORCEINLINE_FUNCTION auto reduce(Values const& values, Op const& op = {}) const {
    return scan_of(NoFlags{}, values, op).reduce();
  }

  /// Each of the scans returns a Scanned.
  template <class Values, class Op = Sum>
  KOKKOS_FORCEINLINE_FUNCTION auto inclusive_scan(Values const& values, Op const& op = {}) const {
    return finish<false>(scan_of(NoFlags{}, values, op), Inclusive{});
  }

  template <class Values, class Op, class Init>
  KOKKOS_FORCEINLINE_FUNCTION auto inclusive_scan(Values const& values, Op const& op,
                                                  Init const& init) const {
    return finish<false>(scan_of(NoFlags{}, values, op), init);
  }

  template <class Values, class Init, class Op = Sum, IfBuiltIn<Init, false> = 0>
  KOKKOS_FORCEINLINE_FUNCTION auto exclusive_scan(Values const& values, Init const& init,
                                                  Op const& op = {}) const {
    return finish<true>(scan_of(NoFlags{}, values, op), init);
  }

  /// With no `init`, a built-in operator starts from its identity.
  template <class Values, class Op = Sum, IfBuiltIn<Op, true> = 0>
  KOKKOS_FORCEINLINE_FUNCTION auto exclusive_scan(Values const& values, Op const& op = {}) const {
    return exclusive_scan(values, identity_for<Values, Op>(), op);
  }

  /// For each value, the fold of its whole segment. `flags` is head(...) or tail(...).
  template <class Flags, class Values, class Op = Sum>
  KOKKOS_FORCEINLINE_FUNCTION Values segmented_reduce(Flags const& flags, Values const& values,
                                                      Op const& op = {}) const {
    return scan_of(heads_of<Values>(flags), values, op).segment_totals();
  }

  template <class Flags, class Values, class Op = Sum>
  KOKKOS_FORCEINLINE_FUNCTION auto
  segmented_inclusive_scan(Flags const& flags, Values const& values, Op const& op = {}) const {
    return finish<false>(scan_of(heads_of<Values>(flags), values, op), Inclusive{});
  }

  template <class Flags, class Values, class Op, class Init>
  KOKKOS_FORCEINLINE_FUNCTION auto segmented_inclusive_scan(Flags const& flags,
                                                            Values const& values, Op const& op,
                                                            Init const& init) const {
    return finish<false>(scan_of(heads_of<Values>(flags), values, op), init);
  }

  template <class Flags, class Values, class Init, class Op = Sum, IfBuiltIn<Init, false> = 0>
  KOKKOS_FORCEINLINE_FUNCTION auto segmented_exclusive_scan(Flags const& flags,
                                                            Values const& values, Init const& init,
                                                            Op const& op = {}) const {
    return finish<true>(scan_of(heads_of<Values>(flags), values, op), init);
  }

  template <class Flags, class Values, class Op = Sum, IfBuiltIn<Op, true> = 0>
  KOKKOS_FORCEINLINE_FUNCTION auto
  segmented_exclusive_scan(Flags const& flags, Values const& values, Op const& op = {}) const {
    return segmented_exclusive_scan(flags, values, identity_for<Values, Op>(), op);
  }

protected:
  KOKKOS_FORCEINLINE_FUNCTION Collectives(Group const& group, Index count)
      : group_(group),
        count_(static_cast<int>(greater<Index>(0, lesser<Index>(count, all_values)))) {}

  KOKKOS_FORCEINLINE_FUNCTION bool has_value() const { return rank() < count_; }
  KOKKOS_FORCEINLINE_FUNCTION bool has_any_value() const { return count_ > 0; }

private:
  template <class Heads, class Values, class Op>
  KOKKOS_FORCEINLINE_FUNCTION GroupScan<Group, Values, Heads, Op>
  scan_of(Heads const& heads, Values const& values, Op const& op) const {
    static_assert(std::is_trivially_copyable_v<Values> && !std::is_array_v<Values>,
                  "A collective takes a trivially copyable value, or scansion::Items of them.");
    return {group_, count_, values, heads, op};
  }

  template <class Values, class Flags>
  KOKKOS_FORCEINLINE_FUNCTION static void heads_of(Flags const& /*flags*/) {
    static_assert(sizeof(Flags) == 0,
                  "Give flags as scansion::head(flag) or scansion::tail(flag).");
  }

  template <class Values, class Flags, bool AreTails>
  KOKKOS_FORCEINLINE_FUNCTION auto heads_of(SegmentFlags<Flags, AreTails> const& given) const {
    constexpr int items = Shape<Values>::size;
    static_assert(Shape<Flags>::size == items, "Each of a member's items needs a flag of its own.");
    auto const flag = [&](int j) { return Shape<Flags>::at(given.flags, j) != 0; };
    Items<bool, items> heads;
    for (int j = AreTails ? 1 : 0; j < items; ++j)
      heads[j] = flag(AreTails ? j - 1 : j);
    if constexpr (AreTails) {
      auto const below =
          group_.scan(Carry<int, false>{flag(items - 1)}, size(), TakeRight{}).before;
      heads[0] = !below.empty && below.carry.value != 0;
    }
    return heads;
  }

  template <bool Exclusive, class Op, class C>
  KOKKOS_FORCEINLINE_FUNCTION Inclusive form_of(Inclusive /*none*/, C const& /*total*/) const {
    return {};
  }

  template <bool Exclusive, class Op, class Init, class C, class T = decltype(C::value)>
  KOKKOS_FORCEINLINE_FUNCTION FromInit<T, Exclusive> form_of(Init const& init,
                                                             C const& /*total*/) const {
    return {init_in_kernel<T, Op>(init)};
  }

  template <bool Exclusive, class Op, class Callback, class C, class T = decltype(C::value)>
  KOKKOS_FORCEINLINE_FUNCTION FromInit<T, Exclusive> form_of(PrefixFrom<Callback> const& prefix,
                                                             C const& total) const {
    static_assert(!C::segmented, "prefix_from(callback) is for scans without segments.");
    return {has_any_value() ? init_in_kernel<T, Op>(prefix.callback(total.value)) : total.value};
  }

  template <bool Exclusive, class Values, class Heads, class Op, class Init>
  KOKKOS_FORCEINLINE_FUNCTION Scanned<Values, typename Shape<Values>::value_type>
  finish(GroupScan<Group, Values, Heads, Op> const& scan, Init const& init) const {
    auto const folds = scan.folds();
    return {scan.results(folds, form_of<Exclusive, Op>(init, folds.total)), folds.total.value};
  }

  Group group_;
  int count_;
};

} // namespace scansion::detail
