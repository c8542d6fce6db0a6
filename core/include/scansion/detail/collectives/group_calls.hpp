// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// From the arguments of a collective to a GroupScan.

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

// A Group, of whose values the first `count` take part.
template <class Group>
class GroupCalls {
public:
  KOKKOS_FORCEINLINE_FUNCTION GroupCalls(Group const& group, Index count)
      : group_(group),
        count_(static_cast<int>(greater<Index>(0, lesser<Index>(count, all_values)))) {}

  KOKKOS_FORCEINLINE_FUNCTION int rank() const { return group_.rank(); }
  KOKKOS_FORCEINLINE_FUNCTION int size() const { return group_.size(); }
  KOKKOS_FORCEINLINE_FUNCTION bool has_value() const { return rank() < count_; }
  KOKKOS_FORCEINLINE_FUNCTION bool has_any_value() const { return count_ > 0; }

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

private:
  Group group_;
  int count_;
};

} // namespace scansion::detail
