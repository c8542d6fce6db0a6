// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Every collective of a Warp or a Team, back to back, against a serial loop.

#include "scan/oracle.hpp"

#include <scansion/collective_arguments.hpp>

namespace scansion::test {

template <class Exec, class T, int Size, class Op>
class CollectivesTrial {
public:
  // The first `count` of each group's `members` * Size values take part.
  CollectivesTrial(int groups, int members, int count)
      : groups_(groups), width_(members * Size), count_(count), init_(random_values<T>(1, 2)[0]),
        values_(upload<Exec>(random_values<T>(groups * width_))),
        results_(upload<Exec>(random_values<T>(calls * groups * width_))) {
    std::mt19937 random(Index{members} + count);
    std::vector<int> flags(groups * width_);
    for (std::size_t i = 0; i < flags.size(); ++i) // some groups' segments span warps
      flags[i] = random() % (i / width_ % 2 == 0 ? 4 : 70) == 0 ? 2 : 0;
    flags_ = upload<Exec>(flags);
  }

  KOKKOS_FUNCTION int count() const { return count_; }

  template <class Group>
  KOKKOS_FUNCTION void run(Group const& group, int number, bool writes = true) const {
    int const first = number * width_ + group.rank() * Size;
    auto const values = load(&values_(first));
    auto const flags = load(&flags_(first));
    int call = 0;
    auto const keep = [&](auto const& result) {
      for (int j = 0; j < Size && writes; ++j)
        results_(call * groups_ * width_ + first + j) = item(result, j);
      ++call;
    };
    Op const op{};
    auto const inclusive = group.inclusive_scan(values, op);
    keep(inclusive.value);
    keep(inclusive.total);
    keep(group.inclusive_scan(values, op, init_).value);
    keep(group.exclusive_scan(values, init_, op).value);
    keep(group.reduce(values, op));
    auto const segmented = group.segmented_inclusive_scan(head(flags), values, op);
    keep(segmented.value);
    keep(segmented.total);
    keep(group.segmented_inclusive_scan(head(flags), values, op, init_).value);
    keep(group.segmented_exclusive_scan(tail(flags), values, init_, op).value);
    keep(group.segmented_reduce(head(flags), values, op));
    keep(group.reduce_to_first(values, op));
  }

  testing::AssertionResult holds() const {
    auto const all_values = download(values_);
    auto const flags = download(flags_);
    auto const results = download(results_);
    for (int group = 0; group < groups_; ++group) {
      auto const first = all_values.begin() + group * width_;
      std::vector<T> const values(first, first + std::min(count_, width_));
      auto const expected = serial_results(values, flags.begin() + group * width_, first);
      for (int call = 0; call < calls; ++call) {
        auto const actual = results.begin() + (call * groups_ + group) * width_;
        if (auto verdict = same({actual, actual + expected[call].size()}, expected[call]); !verdict)
          return verdict << " in call " << call << " of group " << group << ", with " << count_;
      }
    }
    return testing::AssertionSuccess();
  }

private:
  static constexpr int calls = 11;

  template <class U>
  KOKKOS_FUNCTION static auto load(U const* first) {
    if constexpr (Size == 1)
      return *first;
    else
      return *reinterpret_cast<Items<U, Size> const*>(first);
  }

  KOKKOS_FUNCTION static T item(T const& value, int /*j*/) { return value; }
  KOKKOS_FUNCTION static T item(Items<T, Size> const& items, int j) { return items[j]; }

  template <class Flags, class Given>
  std::vector<std::vector<T>> serial_results(std::vector<T> const& values, Flags flags,
                                             Given given) const {
    if (values.empty())
      return std::vector<std::vector<T>>(calls);
    auto const size = static_cast<int>(values.size());
    std::vector<char> const heads(flags, flags + size);
    std::vector<char> after_tails = heads;
    after_tails.insert(after_tails.begin(), 0);
    // Values that take no part come back as they were.
    auto const padded = [&](std::vector<T> results) {
      results.insert(results.end(), given + size, given + width_);
      return results;
    };
    auto const scan = [&](Form form, std::vector<char> const& starts = {}) {
      return padded(serial_scan(values, Op{}, form, init_, starts));
    };
    std::vector<T> const total(width_, scan(Form::Inclusive)[size - 1]);
    auto const segmented = scan(Form::Inclusive, heads);
    auto totals = segmented;
    for (int i = size - 2; i >= 0; --i)
      totals[i] = heads[i + 1] != 0 ? totals[i] : totals[i + 1];
    return {scan(Form::Inclusive),
            total,
            scan(Form::InclusiveFromInit),
            scan(Form::Exclusive),
            total,
            segmented,
            std::vector<T>(width_, segmented[size - 1]),
            scan(Form::InclusiveFromInit, heads),
            scan(Form::Exclusive, after_tails),
            totals,
            {total[0]}};
  }

  int groups_;
  int width_;
  int count_;
  T init_;
  Array<T, Exec> values_;
  Array<int, Exec> flags_;
  Array<T, Exec> results_;
};

} // namespace scansion::test
