// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// One scan over the items of a Group's members, which all the collectives come down to.

#include <scansion/backends/common/scan/forms.hpp>
#include <scansion/backends/common/support/operator_traits.hpp>
#include <scansion/backends/common/teams/nested_range.hpp>
#include <scansion/detail/support/public_types.hpp>

#include <type_traits>

namespace scansion::detail {

// A single value is one item.
template <class Values>
struct Shape {
  using value_type = Values;
  static constexpr int size = 1;

  template <class Same>
  KOKKOS_FORCEINLINE_FUNCTION static Same& at(Same& value, int /*j*/) {
    return value; // NOLINT(bugprone-return-const-ref-from-parameter): never a temporary
  }
};

template <class T, int Size>
struct Shape<Items<T, Size>> {
  using value_type = T;
  static constexpr int size = Size;

  template <class Same>
  KOKKOS_FORCEINLINE_FUNCTION static auto& at(Same& items, int j) {
    return items[j];
  }
};

template <class Flags, bool AreTails>
struct SegmentFlags {
  Flags flags;
};

template <class Callback>
struct PrefixFrom {
  Callback& callback;
};

struct NoFlags {
  KOKKOS_FORCEINLINE_FUNCTION bool operator[](int /*j*/) const { return false; }
};

template <class T, class Op>
struct InKernel {
  static_assert(!is_reproducible<Op>, "reproducible(op) is for device-wide calls.");
  static_assert(!std::is_same_v<T, bool> || !is_sum<Op>,
                "A sum of bool values is a bool. Convert them to int first.");
  static constexpr bool checked = true;
};

// The first `count` items of a group take part. Heads is NoFlags or Items of bool.
template <class Group, class Values, class Heads, class Op>
class GroupScan {
public:
  using T = typename Shape<Values>::value_type;
  using C = Carry<T, !std::is_same_v<Heads, NoFlags>>;
  static constexpr int items = Shape<Values>::size;

  static_assert(InKernel<T, Op>::checked);

  KOKKOS_FORCEINLINE_FUNCTION GroupScan(Group const& group, int count, Values const& values,
                                        Heads const& heads, Op const& op)
      : group_(group), values_(values), heads_(heads), op_(op),
        own_items_(count - group.rank() * items),
        members_(lesser((count + items - 1) / items, group.size())) {}

  template <Receivers Who>
  KOKKOS_FORCEINLINE_FUNCTION T reduce() const {
    return group_.template reduce<Who>(own_carry().value, members_, op_);
  }

  KOKKOS_FORCEINLINE_FUNCTION Folds<C> folds() const {
    return group_.scan(own_carry(), members_, op_);
  }

  // Items that take no part stay as they are.
  template <class Form>
  KOKKOS_FORCEINLINE_FUNCTION Values results(Folds<C> const& folds, Form const& form) const {
    Values out = values_;
    if (own_items_ <= 0)
      return out;
    if constexpr (items == 1 && !Form::exclusive) {
      Shape<Values>::at(out, 0) = form.resume(op_, folds.inclusive.value);
    } else {
      Prefix<C> const& before = folds.before;
      T running = before.empty ? item(0) : form.resume(op_, before.carry.value);
      for (int j = 0; j < items; ++j)
        if (j < own_items_)
          Shape<Values>::at(out, j) =
              form.advance(op_, running, item(j), heads_[j] || (j == 0 && before.empty));
    }
    return out;
  }

  // Each item's result is that of the last item of its segment.
  KOKKOS_FORCEINLINE_FUNCTION Values segment_totals() const {
    Folds<C> const all = folds();
    Values const scanned = results(all, Inclusive{});
    auto const result = [&](int j) { return Shape<Values>::at(scanned, j); };
    auto const is_head = [&](int j) { return j < lesser(own_items_, int{items}) && heads_[j]; };

    // A member offers those below it the total that its first head closes.
    T closed = all.before.carry.value;
    bool offers = false;
    for (int j = 0; j < items; ++j) {
      offers = offers || is_head(j);
      if (!offers)
        closed = result(j);
    }
    T total = group_.next_flagged(offers, closed, all.total.value);

    Values out = values_;
    for (int j = items - 1; j >= 0; --j) {
      if (is_head(j + 1))
        total = result(j);
      if (j < own_items_)
        Shape<Values>::at(out, j) = total;
    }
    return out;
  }

private:
  KOKKOS_FORCEINLINE_FUNCTION T const& item(int j) const { return Shape<Values>::at(values_, j); }

  KOKKOS_FORCEINLINE_FUNCTION C own_carry() const {
    C carry = C::of(item(0), heads_[0]);
    for (int j = 1; j < items; ++j)
      if (j < own_items_)
        carry = detail::join(op_, carry, C::of(item(j), heads_[j]));
    return carry;
  }

  Group const& group_;
  Values const& values_;
  Heads heads_;
  Op const& op_;
  int own_items_; // may pass `items`, or be negative
  int members_;
};

} // namespace scansion::detail
