// SPDX-License-Identifier: BSD-3-Clause
#include "reading.hpp"

namespace scansion::test {
namespace {

std::string matrix(std::string const& kind, std::string const& body) {
  return "%%MatrixMarket matrix coordinate " + kind + "\n" + body;
}

std::string pattern(std::string const& body) {
  return matrix("pattern general", body);
}

TEST(MatrixMarket, ReadsFilesAsPeopleSaveThem) {
  expect_path({pattern("3 3 2\n2 1\n3 2\n"), pattern("% note\n\n 3\t3  2 \n+2 1\n\n% note\n3 2"),
               "\xef\xbb\xbf" + pattern("3 3 2\n2\xc2\xa0 1\n3 2\n"),
               "\n% MatrixMarket file\n" + pattern("3 3 2\n2 1 % note\n3 2\n"),
               "% MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n3 2\n",
               "%% MatrixMarket matrix coordinate pattern general\n3 3 2\n2 1\n3 2\n",
               "%%MATRIXMARKET Matrix Coordinate Real Symmetric\r\n3 3 2\r\n2 1 0\r\n3 2 1e3\r\n",
               "%%MatrixMarket matrix coordinate complex hermitian\r3 3 2\r2 1 0 1\r3 2 1 0\r",
               "%%MatrixMarket,matrix,coordinate,real,general\n3,3,2,,\n2,1,0.5,,\n,,,,\n3,2,1,,\n",
               matrix("real general;;", "3;3;2\n2;1;0,5\n3;2;1\n")});
}

TEST(MatrixMarket, ReadsEveryFieldAndSymmetry) {
  for (auto const& [field, value] : {std::pair{"pattern ", ""},
                                     {"integer ", " -4"},
                                     {"real ", " 0"},
                                     {"double ", " 1e-3"},
                                     {"complex ", " 1 -1"}})
    for (std::string const symmetry : {"general", "symmetric", "skew-symmetric", "hermitian"}) {
      auto const file = read(matrix(field + symmetry, std::string("2 2 1\n2 1") + value));
      EXPECT_EQ(file.graph.edges, (Edges{{1, 0}})) << field << symmetry;
      EXPECT_EQ(file.symmetric, symmetry != "general") << field << symmetry;
    }
}

TEST(MatrixMarket, ReadsARectangleOnRequest) {
  tools::ReadOptions options;
  options.allow_rectangular = true;
  auto const file = read(pattern("2 3 2\n1 3\n2 1\n"), options);
  EXPECT_EQ(file.graph.num_vertices, 2);
  EXPECT_EQ(file.num_columns, 3);
  EXPECT_EQ(file.graph.edges, (Edges{{0, 2}, {1, 0}}));
  expect_errors({{pattern("2 3 1\n3 1\n"), "3: the row index '3' is outside 1 to 2"},
                 {matrix("real symmetric", "2 3 0\n"),
                  "2: the matrix is 2 x 3, but its symmetry needs a square one"}},
                options);
}

TEST(MatrixMarket, ErrorsNameTheLineAndTheCause) {
  expect_errors(
      {{pattern("2 2 1\n0 1\n"), "3: the row index '0' is outside 1 to 2"},
       {pattern("\n2 2 1\r\n\r\n1 3\n"), "5: the column index '3' is outside 1 to 2"},
       {pattern("2 2 1\n1.5 1\n"), "3: the row index '1.5' is not an integer"},
       {pattern("2 2 1\n1\n"), "3: the column index is missing"},
       {pattern("2 2 1\n1 2\n2 1\n"), "4: there are more than the 1 entries declared"},
       {pattern("2 2 999999999999\n1 2\n"), "3: the file ends after 1 of 999999999999 entries"},
       {pattern("2 3 0\n"),
        "2: the matrix is 2 x 3, but a graph needs a square one; give --columns or --rows"},
       {pattern("1 50000001 0\n"), "2: the number of columns, 50000001, is past the limit of "
                                   "50000000; --max-vertices raises it"},
       {pattern("3000000000 3000000000 0\n"),
        "2: the number of rows, 3000000000, is past the limit of 50000000, and the 2147483647 that "
        "--max-vertices can allow"},
       {pattern(""), "1: the file ends before its size line"},
       {matrix("real general", "2 2 1\n1 2"), "3: the entry's value is missing"},
       {matrix("complex general", "2 2 1\n1 2 0.5"), "3: the entry's value is missing"},
       {"%%MatrixMarket matrix array real general\n",
        "1: the format is 'array'; expected coordinate"},
       {"%%MatrixMarket\n", "1: the object is missing; expected matrix"}});
  expect_errors({{"2 2 0\n", "1: not a Matrix Market file: it must start with %%MatrixMarket"}},
                in_format(tools::Format::MatrixMarket));
}

} // namespace
} // namespace scansion::test
