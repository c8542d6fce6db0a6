// SPDX-License-Identifier: BSD-3-Clause
#include "matrix_market.hpp"

#include <gtest/gtest.h>

#include <sstream>

namespace scansion::test {
namespace {

using Edges = std::vector<std::array<int, 2>>;

tools::EdgeList read(std::string const& text) {
  std::istringstream input(text);
  return tools::read_matrix_market(input, "m.mtx");
}

std::string error_of(std::string const& text) {
  try {
    read(text);
  } catch (std::runtime_error const& error) {
    return error.what();
  }
  return "no error";
}

std::string pattern(std::string const& body) {
  return "%%MatrixMarket matrix coordinate pattern general\n" + body;
}

TEST(MatrixMarket, ReadsFilesAsPeopleSaveThem) {
  for (std::string const& text : std::vector<std::string>{
           pattern("3 3 2\n2 1\n3 2\n"), pattern("% note\n\n 3\t3  2 \n+2 1\n\n% note\n3 2"),
           "\xef\xbb\xbf" + pattern("3 3 2\n2\xc2\xa0 1\n3 2\n"),
           "%%MATRIXMARKET Matrix Coordinate Real Symmetric\r\n3 3 2\r\n2 1 0\r\n3 2 1e3\r\n",
           "%%MatrixMarket matrix coordinate complex hermitian\r3 3 2\r2 1 0 1\r3 2 1 0\r",
           "%%MatrixMarket matrix coordinate integer skew-symmetric\n3 3 2\n2 1 -4\n3 2 7\n"}) {
    EXPECT_EQ(read(text).num_vertices, 3) << text;
    EXPECT_EQ(read(text).edges, (Edges{{1, 0}, {2, 1}})) << text;
  }
}

TEST(MatrixMarket, ErrorsNameTheLineAndTheCause) {
  std::pair<std::string, std::string> const cases[] = {
      {pattern("2 2 1\n0 1\n"), "3: the row index '0' is outside 1 to 2"},
      {pattern("\n2 2 1\r\n\r\n1 3\n"), "5: the column index '3' is outside 1 to 2"},
      {pattern("2 2 1\n1.5 1\n"), "3: the row index '1.5' is not an integer"},
      {pattern("2 2 1\n1\n"), "3: the column index is missing"},
      {pattern("2 2 1\n1 2\n2 1\n"), "4: there are more than the 1 entries declared"},
      {pattern("2 2 999999999999\n1 2\n"), "3: the file ends after 1 of 999999999999 entries"},
      {pattern("2 3 0\n"), "2: the matrix is 2 x 3, but a graph needs a square one"},
      {pattern("3000000000 3000000000 0\n"),
       "2: the number of rows '3000000000' is outside 0 to 2147483647"},
      {pattern(""), "1: the file ends before its size line"},
      {"%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2",
       "3: the entry's value is missing"},
      {"%%MatrixMarket matrix array real general\n",
       "1: the format is 'array'; expected coordinate"},
      {"p edge 2 1\n", "1: not a Matrix Market file: it must start with %%MatrixMarket"},
      {"\x1f\x8b\x08", "1: the file is compressed with gzip; unpack it first"},
      {"\xff\xfe%", "1: the file is UTF-16; save it as UTF-8 or ASCII"},
      {"", "1: the file is empty"}};
  for (auto const& [text, message] : cases)
    EXPECT_EQ(error_of(text), "m.mtx:" + message);
}

} // namespace
} // namespace scansion::test
