// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Error messages that a kernel can put together, with no allocation and no stream.

#include <scansion/backends/common/support/arithmetic.hpp>

#include <cstdint>
#include <type_traits>

namespace scansion::detail {

// Up to Capacity - 1 characters, joined from strings and integers. Any more are cut off.
//
//   Text<32>("offsets(", 3, ") is ", -1).c_str() is "offsets(3) is -1"
//
// A GPU kernel needs as many registers as the most demanding function that it might call. So this
// code stays out of line, and a long Text is passed by reference.
template <int Capacity>
class Text {
public:
  template <class... Parts>
  KOKKOS_FUNCTION explicit Text(Parts const&... parts) {
    add(parts...);
  }

  template <class... Parts>
  KOKKOS_FUNCTION void add(Parts const&... parts) {
    (write(parts), ...);
  }

  KOKKOS_FUNCTION char const* c_str() const { return reinterpret_cast<char const*>(words_); }

private:
  __attribute__((noinline)) KOKKOS_FUNCTION void write(char const* text) {
    char* const characters = reinterpret_cast<char*>(words_);
    for (int k = 0; k < Capacity - 1 && *text != '\0'; ++k)
      if (characters[k] == '\0')
        characters[k] = *text++;
  }

  template <class Integer, class = std::enable_if_t<std::is_integral_v<Integer>>>
  __attribute__((noinline)) KOKKOS_FUNCTION void write(Integer number) {
    char digits[3 * sizeof(Integer) + 2];
    char* first = digits + sizeof digits;
    *--first = '\0';
    bool const has_sign = is_negative(number);
    do {
      int const digit = static_cast<int>(number % 10);
      *--first = static_cast<char>('0' + (has_sign ? -digit : digit));
      number = static_cast<Integer>(number / 10);
    } while (number != 0);
    if (has_sign)
      *--first = '-';
    write(first);
  }

  std::uint64_t words_[Capacity / 8] = {}; // as words, a copy takes an eighth of the registers
};

// A kernel cannot read the host's strings, so the name of a call travels in its arguments.
using CallName = Text<48>;

using Sentence = Text<192>;

} // namespace scansion::detail
