// SPDX-License-Identifier: BSD-3-Clause
#include "reading.hpp"

namespace scansion::test {
namespace {

TEST(NamedVertices, ReadsFilesAsPeopleSaveThem) {
  expect_edges(
      "ant-bee ant-cat bee-cat",
      {"ant bee\nbee cat\ncat ant\n", "cat ant\n# note\nant\tbee # note\nbee cat",
       "ant, bee\r\nbee, cat\r\ncat, ant\r\n", "ant;bee;0,5\nbee;cat;1\ncat;ant;2\n",
       "ant bee {}\nbee cat {'weight': 2, 'kind': 'a b'}\ncat ant {}\n",
       "ant bee NA\nbee cat 2\ncat ant 3\n",
       "Source,Target,Type\nant,bee,Undirected\nbee,cat,Undirected\ncat,ant,Undirected\n",
       "node1,node2\nant,bee\nbee,cat\ncat,ant\n",
       "hunter prey score\nant bee 1\nbee cat 2\ncat ant 3\n",
       ",a,b\n0,ant,bee\n1,bee,cat\n2,cat,ant\n",
       "\"from\" \"to\"\n\"1\" \"ant\" \"bee\"\n\"2\" \"bee\" \"cat\"\n\"3\" \"cat\" \"ant\"\n"});
}

TEST(NamedVertices, AreNumberedInByteOrder) {
  auto const file = read("b,New York\nNew York,\"Curie, \"\"M\"\"\"\nb,B\nC#,b\n1984,b\n");
  EXPECT_EQ(file.names,
            (std::vector<std::string>{"1984", "B", "C#", "Curie, \"M\"", "New York", "b"}));
  EXPECT_EQ(file.graph.edges, (Edges{{5, 4}, {4, 3}, {5, 1}, {2, 5}, {0, 5}}));
}

TEST(NamedVertices, MayLookLikeKeywordsOrAHeader) {
  expect_edges("a-c a-p c-e", {"c a\np a\ne c\n"});
  expect_edges("u-v v-w", {"u v\nv w\n"});
  expect_edges("graph-tree off-tree", {"graph tree {}\noff tree {}\n", "off tree\ngraph tree\n"});
  expect_edges("node1-node2 node2-node3", {"node1,node2\nnode2,node3\n"});
  expect_edges("10.0.0.1-10.0.0.2", {"10.0.0.1 10.0.0.2\n"});
}

TEST(NamedVertices, ALoneFirstEdgeMayBeAHeader) {
  std::string const text = "person,friend\nann,bob\nbob,cy\n";
  expect_errors({{text, "1: the first row 'person,friend' may be a header, since its ids are in no "
                        "other row; give --header or --no-header"}});
  expect_edges("ann-bob bob-cy", {text}, with_header(true));
  expect_edges("ann-bob bob-cy friend-person", {text}, with_header(false));
}

TEST(NamedVertices, WhatMayBeNoNameNeedsTheFlag) {
  for (auto const& [text, edges] :
       std::vector<std::array<std::string, 2>>{{"ann 1\nbob 1\n", "1-ann 1-bob"},
                                               {"1.5 -2\n-2 2.0\n", "-2-1.5 -2-2.0"},
                                               {"US,CA\nCA,NA\n", "CA-NA CA-US"},
                                               {"a,b\n#tag,b\n", "#tag-b a-b"},
                                               {"a,b\nb,#tag\n", "#tag-b a-b"},
                                               {"a :)\na b\n", ":)-a a-b"}}) {
    expect_refusals({{text, "give --names"}});
    expect_edges(edges, {text}, with_names());
  }
}

TEST(NamedVertices, RefusesRowsThatMayBeNoEdges) {
  expect_refusals(
      {{"New York Boston\nBoston Salem\n", "names with spaces"},
       {"Ann Lee E1 {}\nAnn Lee E2 {}\n", "1: the row has more than two names"},
       {"source target\nBoston Salem\nNew York Boston\n", "3: the row has more than two names"},
       {"a,b,c\nb,c\n", "--format adjacency-list"},
       {"ann,knows,bob\nann,knows,cy\nann,knows,di\n", "may name the kind of an edge"},
       {"a -> b\nb -> c\n", "'->' does not look like the name of a vertex"},
       {"(0, 0) (0, 1) {}\n", "'(0' does not look like the name of a vertex"},
       {"My friends\nann,bob\nbob,cy\n", "1: the first row 'My friends' is no edge"},
       {"My friends\nfrom to\nann bob\n", "1: this row may be a title or an edge"},
       {"from,to\na,b\nfrom,to\nb,c\n", "3: the header comes again"},
       {"a,b\nb,c\nc,\n", "3: the second id is missing"},
       {"a,b\nb,\"c\nd\"\n", "2: the second id '\"c' opens a quote"}});
}

TEST(NamedVertices, TheLimitCountsDistinctNames) {
  tools::ReadOptions options;
  options.max_vertices = 2;
  expect_errors(
      {{"a b\nb a\nb c\n",
        "3: the number of distinct ids is past the limit of 2; --max-vertices raises it"}},
      options);
}

} // namespace
} // namespace scansion::test
