// SPDX-License-Identifier: BSD-3-Clause
#include "reading.hpp"

namespace scansion::test {
namespace {

TEST(Dimacs, ReadsFilesAsPeopleSaveThem) {
  expect_path({"p edge 3 2\ne 2 1\ne 3 2\n", "c\nc-- note\n\np col 3 2\nc note\ne 2 1\n\n e\t3  2",
               "\357\273\277C NOTE\r\nP EDGE 3 2\r\nE 2 1\r\nE 3 2\r\n",
               "# note\np edges 3 2\nn 1 7\ne 2 1 40\ne 3 2 50\n",
               "c,note,,\np,edge,3,2\ne,2,1,\n,,,\n\"e\";\"3\";\"2\"\n"});
}

TEST(Dimacs, KeepsVerticesWithoutEdges) {
  EXPECT_EQ(read("p edge 5 0\n").graph.num_vertices, 5);
}

TEST(Dimacs, CountsEdgesAsPublishedFilesDo) {
  std::string const once = "e 1 2\ne 2 3\ne 1 3\n";
  std::string const twice = once + "e 2 1\ne 3 2\ne 3 1\n";
  expect_edges("1-2 1-3 2-3", {"p edge 3 3\n" + once, "p edge 3 6\n" + once, "p edge 3 3\n" + twice,
                               "p edge 3 6\n" + twice});
}

TEST(Dimacs, SkipsGeometryAndParameters) {
  expect_path({"p edge 3 2\nd 2 L2\nv 1 0.5 0.5\nx MINLENGTH 3\ne 2 1\ne 3 2\n",
               "c note\nx SEED 7\nd 2 L2\np edge 3 2\ne 2 1\ne 3 2\nV 3 1 1\n"});
}

TEST(Dimacs, ErrorsNameTheLineAndTheCause) {
  expect_errors(
      {{"p edge 2 1\ne 0 1\n", "2: the first vertex '0' is outside 1 to 2"},
       {"c\np edge 2 1\ne 1 3\n", "3: the second vertex '3' is outside 1 to 2"},
       {"p edge 2 1\ne 1 x\n", "2: the second vertex 'x' is not an integer"},
       {"p edge 2 1\ne 1", "2: the second vertex is missing"},
       {"p edge 2\n", "1: the number of edges is missing"},
       {"p edge 2 3\ne 1 2\n", "2: the file ends after 1 of 3 edges"},
       {"p edge 3 4\ne 1 2\ne 2 1\n", "3: the file ends after 2 of 4 edges"},
       {"p edge 3 1\ne 1 2\ne 2 1\ne 2 3\n",
        "4: the file lists 3 edges, 2 of them distinct, but declares 1"},
       {"p edge 2 1\np edge 2 1\n", "2: expected an edge 'e U V', not 'p edge 2 1'"},
       {"e 1 2\n", "1: expected the problem line 'p edge VERTICES EDGES', not 'e 1 2'"},
       {"p cnf 2 1\n", "1: the problem is 'cnf'; expected edge or col"},
       {"c one\nc two\n", "2: the file ends before its problem line; it was taken for DIMACS, so "
                          "if it is an edge list, give --format edges"},
       {"p edge 2000000000 1\n", "1: the number of vertices, 2000000000, is past the limit of "
                                 "50000000; --max-vertices raises it"}});
}

} // namespace
} // namespace scansion::test
