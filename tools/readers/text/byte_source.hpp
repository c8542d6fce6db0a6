// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The bytes of a stream, which zlib unpacks if the stream starts as a gzip file does.

#include <zlib.h>

#include <algorithm>
#include <cstdint>
#include <istream>
#include <new>
#include <stdexcept>
#include <string>
#include <vector>

namespace scansion::tools {

class ByteSource {
public:
  struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
  };

  explicit ByteSource(std::istream& input) : input_(input), size_(bytes_left(input)) {}
  ByteSource(ByteSource const&) = delete;
  ByteSource& operator=(ByteSource const&) = delete;

  ~ByteSource() {
    if (is_gzip())
      inflateEnd(&zlib_);
  }

  // Returns fewer bytes than wanted only at the end of the input.
  std::size_t read(char* to, std::size_t wanted) {
    if (is_gzip())
      return unpack(to, wanted);
    bool const at_start = bytes_read_ == 0;
    std::size_t const got = read_stream(to, wanted);
    if (!at_start || got < 2 || to[0] != '\x1f' || to[1] != '\x8b')
      return got;
    constexpr int gzip_wrapper = 16;
    if (inflateInit2(&zlib_, gzip_wrapper + MAX_WBITS) != Z_OK)
      throw std::bad_alloc();
    packed_.assign(to, to + got);
    offer_packed(got);
    return unpack(to, wanted);
  }

  // The size of the stream, or 0 if it is not known, as in a pipe.
  std::uint64_t size() const { return size_; }
  // How much of that size has been used.
  std::uint64_t bytes_used() const { return bytes_read_ - zlib_.avail_in; }

private:
  static std::uint64_t bytes_left(std::istream& input) {
    std::streambuf& source = *input.rdbuf();
    std::streamoff const here = source.pubseekoff(0, std::ios::cur, std::ios::in);
    if (here < 0)
      return 0;
    std::streamoff const end = source.pubseekoff(0, std::ios::end, std::ios::in);
    source.pubseekpos(here, std::ios::in);
    return std::max(end, here) - here;
  }

  bool is_gzip() const { return !packed_.empty(); }

  std::size_t read_stream(char* to, std::size_t wanted) {
    input_.read(to, static_cast<std::streamsize>(wanted));
    if (input_.bad())
      throw Error("the file cannot be read");
    bytes_read_ += input_.gcount();
    return static_cast<std::size_t>(input_.gcount());
  }

  void offer_packed(std::size_t count) {
    zlib_.next_in = reinterpret_cast<Bytef*>(packed_.data());
    zlib_.avail_in = static_cast<uInt>(count);
  }

  // A gzip file is a series of members, as `cat a.gz b.gz` or bgzip makes it.
  std::size_t unpack(char* to, std::size_t wanted) {
    zlib_.next_out = reinterpret_cast<Bytef*>(to);
    zlib_.avail_out = static_cast<uInt>(wanted);
    while (zlib_.avail_out > 0) {
      if (zlib_.avail_in == 0)
        offer_packed(read_stream(packed_.data(), packed_.size()));
      if (zlib_.avail_in == 0 && member_ended_)
        break;
      int const status = inflate(&zlib_, Z_NO_FLUSH);
      member_ended_ = status == Z_STREAM_END;
      if (member_ended_)
        inflateReset(&zlib_);
      else if (status == Z_BUF_ERROR)
        throw Error("the gzip file is truncated");
      else if (status != Z_OK)
        throw Error(std::string("the gzip file is corrupt: ") +
                    (zlib_.msg != nullptr ? zlib_.msg : zError(status)));
    }
    return wanted - zlib_.avail_out;
  }

  std::istream& input_;
  std::uint64_t size_;
  std::uint64_t bytes_read_ = 0;
  std::vector<char> packed_; // compressed bytes that wait for zlib
  z_stream zlib_{};
  bool member_ended_ = false;
};

} // namespace scansion::tools
