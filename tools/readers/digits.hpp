// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Decimal digits, eight at a time. A loop over single digits mispredicts its end in most numbers.

#include <cstdint>

namespace scansion::tools {

struct Digits {
  std::uint64_t value = 0;
  int count = 0;
};

// The digits that start the eight bytes at `text`.
[[gnu::always_inline]] inline Digits leading_digits(char const* text) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  // Compilers make one load of this, whatever the byte order.
  auto const byte = [text](int k) {
    return std::uint64_t{static_cast<unsigned char>(text[k])} << 8 * k;
  };
  std::uint64_t word =
      byte(0) | byte(1) | byte(2) | byte(3) | byte(4) | byte(5) | byte(6) | byte(7);
  word ^= '0' * ones;
  std::uint64_t const over_nine = ((word + (127 - 9) * ones) | word) & 128 * ones;
  int const count = over_nine == 0 ? 8 : __builtin_ctzll(over_nine) / 8;
  if (count == 0)
    return {};
  // Drops the rest, then joins neighbors into numbers of two, four and eight digits.
  word <<= 8 * (8 - count);
  word = (word * 10 + (word >> 8)) & 0x00ff00ff00ff00ff;
  word = (word * 100 + (word >> 16)) & 0x0000ffff0000ffff;
  return {(word * 10000 + (word >> 32)) & 0xffffffff, count};
}

inline constexpr int number_window = 24;

// The digits that start the number_window bytes at `text`, or none if they overflow or fill them.
[[gnu::always_inline]] inline Digits leading_number(char const* text) {
  static constexpr std::uint64_t powers[] = {1,       10,        100,        1'000,      10'000,
                                             100'000, 1'000'000, 10'000'000, 100'000'000};
  Digits number = leading_digits(text);
  for (int full = 8; number.count == full; full += 8) {
    if (full == number_window)
      return {};
    Digits const more = leading_digits(text + full);
    if (__builtin_mul_overflow(number.value, powers[more.count], &number.value) ||
        __builtin_add_overflow(number.value, more.value, &number.value))
      return {};
    number.count += more.count;
  }
  return number;
}

} // namespace scansion::tools
