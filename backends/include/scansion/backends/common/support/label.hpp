// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The names under which Kokkos Tools see kernels and fences.

#include <algorithm>
#include <array>
#include <string>

namespace scansion::detail {

// A public call, and the phases within it. It holds pointers alone, so its strings must outlive it.
//
//   Label("scansion::color") / "sort" / "count_digits"   is   scansion::color::sort::count_digits
class Label {
public:
  Label(char const* call) : call_(call) {}

  // For kernels that run a caller's functor. A name that the caller gives them takes the place of
  // all phases.
  Label(char const* call, std::string const& name) : call_(call) {
    if (!name.empty()) {
      phases_[0] = name.c_str();
      is_named_ = true;
    }
  }

  Label(char const* call, std::string&& name) = delete;

  // What error messages begin with.
  char const* call() const { return call_; }

  // Past max_phases, the innermost one is replaced.
  [[gnu::noinline]] Label operator/(char const* phase) const {
    Label within = *this;
    if (!is_named_)
      *std::find(within.phases_.begin(), within.phases_.end() - 1, nullptr) = phase;
    return within;
  }

  [[gnu::noinline]] std::string text() const {
    constexpr std::size_t usual_length = 96; // so that there is one allocation
    std::string joined;
    joined.reserve(usual_length);
    joined += call_;
    for (char const* const phase : phases_)
      if (phase != nullptr)
        joined.append("::").append(phase);
    return joined;
  }

private:
  static constexpr std::size_t max_phases = 5;

  char const* call_;
  std::array<char const*, max_phases> phases_{};
  bool is_named_ = false;
};

} // namespace scansion::detail
