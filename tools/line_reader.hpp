// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Text as people save it, a line at a time, with errors that say where.

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <istream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace scansion::tools {

class LineReader {
public:
  LineReader(std::istream& input, std::string name) : input_(input), name_(std::move(name)) {}

  // Moves to the next line that is not blank. Lines may end in LF, CRLF or CR.
  bool next_line() {
    while (!unread_.empty() || refill()) {
      std::size_t const end = std::min(unread_.find('\r'), unread_.size());
      rest_ = unread_.substr(0, end);
      unread_.remove_prefix(std::min(end + 1, unread_.size()));
      ++number_;
      skip_blanks();
      if (!rest_.empty())
        return true;
    }
    return false;
  }

  // What no field has taken of the line.
  std::string_view rest() const { return rest_; }

  // Empty at the end of the line.
  std::string_view next_field() {
    auto const length = std::find_if(rest_.begin(), rest_.end(), is_blank) - rest_.begin();
    std::string_view const field = rest_.substr(0, length);
    rest_.remove_prefix(length);
    skip_blanks();
    return field;
  }

  std::int64_t next_integer(char const* what, std::int64_t lowest, std::int64_t highest) {
    std::string_view const field = next_field();
    if (field.empty())
      fail(std::string("the ") + what + " is missing");
    char const* const end = field.data() + field.size();
    std::int64_t value = 0;
    auto const parsed = std::from_chars(field.data() + (field[0] == '+' ? 1 : 0), end, value);
    if (parsed.ptr != end || parsed.ec == std::errc::invalid_argument)
      fail(std::string("the ") + what + " " + quoted(field) + " is not an integer");
    if (parsed.ec != std::errc{} || value < lowest || value > highest)
      fail(std::string("the ") + what + " " + quoted(field) + " is outside " +
           std::to_string(lowest) + " to " + std::to_string(highest));
    return value;
  }

  [[noreturn]] void fail(std::string const& cause) const {
    throw std::runtime_error(name_ + ":" + std::to_string(std::max<std::int64_t>(number_, 1)) +
                             ": " + cause);
  }

  // Short and printable, whatever the file holds.
  static std::string quoted(std::string_view text) {
    constexpr std::size_t longest = 32;
    std::string shown(text.substr(0, longest));
    std::replace_if(
        shown.begin(), shown.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
    return "'" + shown + (text.size() > longest ? "...'" : "'");
  }

private:
  static bool is_blank(char c) { return c == ' ' || c == '\t'; }

  void skip_blanks() {
    rest_.remove_prefix(std::find_if_not(rest_.begin(), rest_.end(), is_blank) - rest_.begin());
  }

  bool starts_with(std::string_view magic) const {
    return unread_.substr(0, magic.size()) == magic;
  }

  bool refill() {
    if (!std::getline(input_, buffer_)) {
      if (input_.bad())
        fail("the file cannot be read");
      return false;
    }
    // Text copied from a web page has no-break spaces.
    for (std::size_t at = 0; (at = buffer_.find("\xc2\xa0", at)) != std::string::npos;)
      buffer_.replace(at, 2, "  ");
    unread_ = buffer_;
    if (number_ == 0 && starts_with("\x1f\x8b"))
      fail("the file is compressed with gzip; unpack it first");
    if (number_ == 0 && (starts_with("\xff\xfe") || starts_with("\xfe\xff")))
      fail("the file is UTF-16; save it as UTF-8 or ASCII");
    if (number_ == 0 && starts_with("\xef\xbb\xbf"))
      unread_.remove_prefix(3);
    return true;
  }

  std::istream& input_;
  std::string name_;
  std::string buffer_;      // up to the next LF
  std::string_view unread_; // of the buffer
  std::string_view rest_;   // of the line
  std::int64_t number_ = 0;
};

} // namespace scansion::tools
