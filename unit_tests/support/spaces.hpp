// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The execution spaces under test, and moving data to and from them.

#include <Kokkos_Core.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string>
#include <vector>

namespace scansion::test {

using Index = std::int64_t;

template <class... Spaces>
struct SpaceList {
  template <class Space>
  using With = std::conditional_t<(std::is_same_v<Space, Spaces> || ...), SpaceList,
                                  SpaceList<Spaces..., Space>>;
  using Types = testing::Types<Spaces...>;
};

using DefaultSpaces =
    SpaceList<Kokkos::DefaultExecutionSpace>::With<Kokkos::DefaultHostExecutionSpace>;
// Serial doubles the build, and shares nearly all its code with OpenMP.
#if defined(KOKKOS_ENABLE_SERIAL) && !defined(SCANSION_TEST_DEFAULT_SPACES)
using AllSpaces = DefaultSpaces::With<Kokkos::Serial>::Types;
#else
using AllSpaces = DefaultSpaces::Types;
#endif

// Declares a suite whose tests run on every enabled space, which they know as TypeParam.
#define SCANSION_SUITE(Name)                                                                       \
  template <class Exec>                                                                            \
  class Name : public testing::Test {}; /* NOLINT(bugprone-macro-parentheses) */                   \
  TYPED_TEST_SUITE(Name, AllSpaces, )

template <class T, class Exec>
using Array = Kokkos::View<T*, typename Exec::memory_space>;

template <class T>
using HostArray = Kokkos::View<T*, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>;

// Values move as bytes, so that few kernels are compiled.
template <class Exec, class T>
Array<T, Exec> upload(std::vector<T> const& values) {
  Array<T, Exec> const view(Kokkos::view_alloc(Kokkos::WithoutInitializing, "test"), values.size());
  std::size_t const bytes = values.size() * sizeof(T);
  Kokkos::deep_copy(Array<char, Exec>(reinterpret_cast<char*>(view.data()), bytes),
                    HostArray<char const>(reinterpret_cast<char const*>(values.data()), bytes));
  return view;
}

// All the memory that `view` spans, so its elements if it is contiguous.
template <class View, class T = typename View::non_const_value_type>
std::vector<T> download(View const& view) {
  std::vector<char> bytes(view.span() * sizeof(T));
  Kokkos::deep_copy(HostArray<char>(bytes.data(), bytes.size()),
                    Kokkos::View<char const*, typename View::memory_space>(
                        reinterpret_cast<char const*>(view.data()), bytes.size()));
  T const* const first = reinterpret_cast<T const*>(bytes.data());
  return {first, first + view.span()};
}

template <class View>
auto slice(View const& view, Index begin, Index end) {
  return Kokkos::subview(view, std::pair<Index, Index>(begin, end));
}

// Reports the first difference alone, since the arrays are long.
template <class T>
testing::AssertionResult same(std::vector<T> const& actual, std::vector<T> const& expected) {
  if (actual.size() != expected.size())
    return testing::AssertionFailure() << actual.size() << " elements, not " << expected.size();
  auto const [a, e] = std::mismatch(actual.begin(), actual.end(), expected.begin());
  if (a == actual.end())
    return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "element " << a - actual.begin() << " of " << actual.size() << " is "
         << testing::PrintToString(*a) << ", not " << testing::PrintToString(*e);
}

inline bool huge_tests_wanted() {
  return std::getenv("SCANSION_HUGE_TESTS") != nullptr; // NOLINT(concurrency-mt-unsafe)
}

// Whether call() throws std::invalid_argument with `text` in its message.
template <class Call>
testing::AssertionResult refused(std::string const& text, Call const& call) {
  try {
    call();
  } catch (std::invalid_argument const& error) {
    if (std::string(error.what()).find(text) != std::string::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the message is: " << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

} // namespace scansion::test
