// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// What the tool shows while it works.

#include <unistd.h>

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <iostream>

namespace scansion::tools {

// A line on standard error that counts the bytes read, and is wiped at the end. It shows only on a
// terminal, and only once a read has taken a while.
class ProgressLine {
public:
  ProgressLine() = default;
  ProgressLine(ProgressLine const&) = delete;
  ProgressLine& operator=(ProgressLine const&) = delete;

  ~ProgressLine() {
    if (width_ > 0)
      std::fprintf(stderr, "\r%*s\r", width_, "");
  }

  void update(std::uint64_t bytes_read, std::uint64_t size) {
    if (!on_terminal_ || Clock::now() < due_)
      return;
    due_ = Clock::now() + interval;
    auto const megabytes = [](std::uint64_t bytes) { return static_cast<double>(bytes) / 1e6; };
    width_ = std::fprintf(stderr, "\rreading %.1f MB", megabytes(bytes_read));
    if (size > 0)
      width_ += std::fprintf(stderr, " of %.1f (%.0f%%)", megabytes(size),
                             100 * megabytes(bytes_read) / megabytes(size));
  }

private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds interval{250};

  bool on_terminal_ = isatty(STDERR_FILENO) == 1;
  Clock::time_point due_ = Clock::now() + interval;
  int width_ = 0;
};

// Sends standard output to standard error while it lives. Kokkos and its profiling tools print
// warnings and reports to the first, where they would spoil the JSON.
class DivertedOutput {
public:
  DivertedOutput() { dup2(STDERR_FILENO, STDOUT_FILENO); }
  DivertedOutput(DivertedOutput const&) = delete;
  DivertedOutput& operator=(DivertedOutput const&) = delete;

  ~DivertedOutput() {
    std::cout.flush();
    std::fflush(stdout);
    dup2(saved_, STDOUT_FILENO);
    close(saved_);
  }

private:
  int saved_ = dup(STDOUT_FILENO);
};

} // namespace scansion::tools
