// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// What the examples in the public headers and in the manual run with. An example may use `exec` and
// `Memory`, and its comments take two forms:
//
//   // in = {3, 1, 4}      makes a View of rank 1, or with nested braces of rank 2
//   // out == {3, 4, 8}    checks a View, a std::vector or a single value

#include "support/spaces.hpp"

#include <scansion/scansion.hpp>

#include <initializer_list>

namespace examples {

using Exec = Kokkos::DefaultExecutionSpace;
using Memory = Exec::memory_space;

template <class T>
Kokkos::View<T*, Memory> view_of(std::initializer_list<T> values) {
  return scansion::test::upload<Exec>(std::vector<T>(values));
}

template <class T>
Kokkos::View<T**, Memory> view_of(std::initializer_list<std::initializer_list<T>> rows) {
  Kokkos::View<T**, Memory> const view("example", rows.size(), rows.begin()->size());
  auto const mirror = Kokkos::create_mirror_view(view);
  for (std::size_t i = 0; i < view.extent(0); ++i)
    for (std::size_t j = 0; j < view.extent(1); ++j)
      mirror(i, j) = rows.begin()[i].begin()[j];
  Kokkos::deep_copy(view, mirror);
  return view;
}

template <class T>
Kokkos::View<T*, Memory> zeros_like(std::initializer_list<T> values) {
  return Kokkos::View<T*, Memory>("example", values.size());
}

template <class T>
Kokkos::View<T**, Memory> zeros_like(std::initializer_list<std::initializer_list<T>> rows) {
  return Kokkos::View<T**, Memory>("example", rows.size(), rows.begin()->size());
}

template <class T>
testing::AssertionResult holds(T const& value, T const& expected) {
  return scansion::test::same(std::vector<double>{1.0 * value}, {1.0 * expected});
}

inline testing::AssertionResult holds(std::int64_t value, int expected) {
  return holds<std::int64_t>(value, expected);
}

inline testing::AssertionResult holds(std::vector<int> const& values,
                                      std::initializer_list<int> expected) {
  return scansion::test::same(values, std::vector<int>(expected));
}

template <class Value, class... Properties, class T>
testing::AssertionResult holds(Kokkos::View<Value*, Properties...> const& view,
                               std::initializer_list<T> expected) {
  auto const values = scansion::test::download(view);
  return scansion::test::same(values, {expected.begin(), expected.end()});
}

template <class T>
testing::AssertionResult holds(Kokkos::View<T**, Memory> const& view,
                               std::initializer_list<std::initializer_list<T>> expected) {
  using scansion::test::download;
  return scansion::test::same(download(view), download(view_of(expected)));
}

} // namespace examples
