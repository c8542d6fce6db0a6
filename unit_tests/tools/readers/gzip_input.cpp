// SPDX-License-Identifier: BSD-3-Clause
#include "reading.hpp"

#include "reader_checks/gzip_text.hpp"

#include <random>

namespace scansion::test {
namespace {

// Its ids compress so poorly that the gzip file takes several chunks.
std::string long_edge_list() {
  std::mt19937 random(1);
  std::string text;
  for (int row = 0; row < 30'000; ++row)
    text += std::to_string(random()) + " " + std::to_string(random()) + "\n";
  return text;
}

TEST(GzipInput, ReadsEveryFormatAsThePlainFile) {
  for (std::string const& text : std::vector<std::string>{
           "%%MatrixMarket matrix coordinate pattern general\n3 3 1\n2 1\n", "p edge 3 1\ne 1 2\n",
           "3 2\n2\n1 3\n2\n", "\357\273\277ant,bee\r\nbee,cat", long_edge_list()}) {
    auto const plain = read(text);
    auto const packed = read(tools::gzip(text));
    EXPECT_EQ(packed.format, plain.format);
    EXPECT_EQ(packed.graph.num_vertices, plain.graph.num_vertices);
    EXPECT_EQ(edges_of(packed), edges_of(plain));
  }
}

TEST(GzipInput, JoinsMembers) {
  expect_edges("1-20 3-20",
               {tools::gzip("1 2") + tools::gzip("") + tools::gzip("0\n20 3\n") + tools::gzip("")});
}

TEST(GzipInput, RefusesAFileThatIsCutAnywhere) {
  std::string const first = tools::gzip("10 20\n");
  std::string const packed = first + tools::gzip("20 30\n");
  for (std::size_t length = 2; length < packed.size(); ++length)
    if (length != first.size())
      expect_refusals({{packed.substr(0, length), "the gzip file is truncated"}});
  std::string const long_file = tools::gzip(long_edge_list());
  expect_refusals({{long_file.substr(0, long_file.size() - 1), "the gzip file is truncated"}});
}

TEST(GzipInput, RefusesACorruptFile) {
  std::string const packed = tools::gzip(long_edge_list());
  std::string wrong_sum = packed;
  wrong_sum[packed.size() - 8] ^= 1;
  expect_refusals({{wrong_sum, "the gzip file is corrupt"},
                   {packed + "1 2\n", "the gzip file is corrupt"},
                   {tools::gzip(std::string(257, '\0') + "ustar  "), "the file is a tar archive"}});
}

TEST(GzipInput, ProgressCountsCompressedBytes) {
  std::string const packed = tools::gzip(long_edge_list());
  std::array<std::uint64_t, 2> last{};
  tools::ReadOptions options;
  options.progress = [&](std::uint64_t bytes_read, std::uint64_t size) {
    last = {bytes_read, size};
  };
  read(packed, options);
  EXPECT_EQ(last[0], packed.size());
  EXPECT_EQ(last[1], packed.size());
}

} // namespace
} // namespace scansion::test
