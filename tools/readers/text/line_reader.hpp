// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Text as people save it, a line at a time, with errors that say where.

#include "byte_source.hpp"
#include "characters.hpp"
#include "signatures.hpp"

#include <cstdint>
#include <functional>
#include <istream>
#include <stdexcept>
#include <utility>

namespace scansion::tools {

class LineReader {
public:
  static constexpr std::size_t chunk_size = 1 << 16;
  static constexpr std::size_t most_held = 16 << 20;

  LineReader(std::istream& input, std::string name,
             std::function<void(std::uint64_t, std::uint64_t)> progress)
      : source_(input), name_(std::move(name)), progress_(std::move(progress)) {
    refill();
    if (std::string const cause = why_not_text(buffer_); !cause.empty())
      fail(cause);
    if (buffer_.compare(0, 3, "\xef\xbb\xbf") == 0)
      buffer_.erase(0, 3);
    find_line_ends();
  }

  // Lines may end in LF, CRLF or CR. The positions of the next LF and the next CR are remembered,
  // or a file without any CR would be searched to the end of the buffer for every line.
  bool next_raw_line() {
    // One byte past the line's end must be known, to tell CR from CRLF.
    while (std::min(lf_, cr_) + 1 >= buffer_.size() && !ended_) {
      refill();
      find_line_ends();
    }
    if (next_ >= buffer_.size())
      return false;
    std::size_t const end = std::min(lf_, cr_);
    line_ = {buffer_.data() + next_, end - next_};
    next_ = end + (lf_ == cr_ + 1 ? 2 : 1);
    if (lf_ < next_)
      lf_ = find('\n');
    if (cr_ < next_)
      cr_ = find('\r');
    ++number_;
    return true;
  }

  // Moves to the next line that holds more than blanks and empty cells.
  bool next_line() {
    while (next_raw_line()) {
      while (!line_.empty() && (is_blank(line_.back()) || is_delimiter(line_.back())))
        line_.remove_suffix(1);
      for (char const c : line_)
        if (!is_blank(c) && !is_delimiter(c) && c != '"') {
          first_ = c;
          return true;
        }
    }
    return false;
  }

  // Moves to the next line that is no comment either.
  bool next_data_line() {
    while (next_line())
      if (!at_comment())
        return true;
    return false;
  }

  // A spreadsheet's error value stands where a number should, and is no comment.
  bool at_comment() const {
    return is_comment_mark(first_) && !starts_with_error_value(line_.substr(line_.find(first_)));
  }

  // Drops the line's text from this position on.
  void cut_at(std::size_t position) { line_ = line_.substr(0, position); }

  // Valid until the next move.
  std::string_view line() const { return line_; }
  // Some of the text that is still to come.
  std::string_view unread() const { return std::string_view(buffer_).substr(next_); }
  // The first character of the line's text.
  char first() const { return first_; }
  std::int64_t number() const { return number_; }

  // Calls `look`, which may read lines, and then returns to the start. A pipe cannot seek, so those
  // lines stay in the buffer.
  template <class Look>
  auto look_ahead(Look const& look) {
    looking_ahead_ = true;
    auto result = look();
    looking_ahead_ = false;
    next_ = number_ = 0;
    find_line_ends();
    return result;
  }

  // Every later refusal ends with this text.
  void add_advice(std::string advice) { advice_ = std::move(advice); }

  [[noreturn]] void fail(std::string const& cause) const { fail_at(number_, cause); }

  [[noreturn]] void fail_at(std::int64_t number, std::string const& cause) const {
    throw std::runtime_error(name_ + ":" + std::to_string(std::max<std::int64_t>(number, 1)) +
                             ": " + cause + advice_);
  }

private:
  std::size_t find(char c) const {
    return std::min(std::string_view(buffer_).find(c, next_), buffer_.size());
  }

  void find_line_ends() {
    lf_ = find('\n');
    cr_ = find('\r');
  }

  void refill() {
    if (!looking_ahead_)
      buffer_.erase(0, std::exchange(next_, 0));
    std::size_t const held = buffer_.size();
    if (held >= most_held)
      fail_at(number_ + 1, next_ < chunk_size ? "the line is longer than 16 MiB"
                                              : "16 MiB of text show no format");
    // Doubling keeps the searches of a long line linear.
    std::size_t const wanted = std::min(std::max(chunk_size, held), most_held - held);
    buffer_.resize(held + wanted);
    std::size_t got = 0;
    try {
      got = source_.read(&buffer_[held], wanted);
    } catch (ByteSource::Error const& error) {
      fail_at(number_ + 1, error.what());
    }
    buffer_.resize(held + got);
    ended_ = got < wanted;
    // Text copied from a web page has no-break spaces.
    for (std::size_t at = held - (held > 0); (at = buffer_.find("\xc2\xa0", at)) < held + got;)
      buffer_.replace(at, 2, "  ");
    if (progress_)
      progress_(source_.bytes_used(), source_.size());
  }

  ByteSource source_;
  std::string name_;
  std::string advice_;
  std::function<void(std::uint64_t, std::uint64_t)> progress_;
  std::string buffer_;
  std::size_t next_ = 0; // where the next line starts
  std::size_t lf_ = 0;   // the first LF from there on, or the buffer's size
  std::size_t cr_ = 0;   // the same for CR
  std::string_view line_;
  char first_ = 0;
  std::int64_t number_ = 0;
  bool ended_ = false;
  bool looking_ahead_ = false;
};

} // namespace scansion::tools
