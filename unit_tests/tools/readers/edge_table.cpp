// SPDX-License-Identifier: BSD-3-Clause
#include "reading.hpp"

#include <map>
#include <random>

namespace scansion::test {
namespace {

TEST(EdgeTable, ReadsFilesAsPeopleSaveThem) {
  expect_path({"2 1\n3 2\n", "# Nodes: 3\r\n# FromNodeId\tToNodeId\r\n2\t1\r\n3\t2",
               "% sym\n  2   1 {'w': 3}\n\n\t3\t\t2 # note\n", "2,1 # note\n3 , 2 ,\n,,\n",
               "\xef\xbb\xbfSource,Target\n2,1\n3,2\n", "city1,city2\n2,1\n3,2\n",
               "p,q\n2,1\n3,2\n", "sep=;\nfrom node;to node;weight\n2;1;0,5\n;;\n3;2;1,5\n",
               "\"# note, quoted\"\n\"a\",\"b\"\n\"2\",\"1\"\n\"\",\"\"\n\" 3\",\"2\"\n",
               "2\t1\tx y\n3 2\n", "2 1\t7\n3 2\t8\n", "0000000000000000000000000002 01\n3 2\n"});
}

TEST(EdgeTable, AHeaderMayNameTheColumns) {
  expect_path({",source,target\n0,2,1\n1,3,2\n", "\"\",\"from\",\"to\"\n\"7\",2,1\n\"8\",3,2\n",
               "Edge name\tSrc\tWeight\tDst\na b\t2\t\t1\nc, d\t3\t9\t2\n",
               "label,from,to\n\"a, \"\"b\"\", c\",2,1\n,3,2\n", "w src dst\n9 2 1\n9 3 2\n"});
}

TEST(EdgeTable, FindsIdsThatAreNotFirst) {
  std::string const commas = "\n1,10,20\n2,20,30\n3,10,30\n";
  std::string const blanks = "\n1 10 20\n2 20 30\n3 10 30\n";
  std::string const row_names = "\n\"1\" 10 20\n\"2\" 20 30\n\"3\" 10 30\n";
  expect_edges("10-20 10-30 20-30",
               {"edge_id,source_id,target_id" + commas, "id,node1,node2" + commas,
                "Time,From Node,To Node" + commas, "id,u,v" + commas, ",a,b" + commas,
                ",0,1" + commas, "Unnamed: 0,a,b" + commas, R"("","V1","V2")" + commas,
                "# id source target" + blanks, "# Columns: id src dst" + blanks,
                R"("from" "to")" + row_names, R"("V1" "V2")" + row_names,
                "Edges from 1990 to 2000\n\nid,source,target" + commas});
}

TEST(EdgeTable, TheUserMayPickTheColumns) {
  std::string const rows = "7,2,x,1\n7,3,y,2\n";
  expect_edges("1-2 2-3", {rows, "w,a,label,b\n" + rows}, with_id_columns("2", "4"));
  expect_edges("1-2 2-3", {"w,A,source,b\n" + rows, "w,a,source,b\n" + rows},
               with_id_columns("b", "a"));
  expect_edges("2-7 3-7", {"w,source,label,target\n" + rows}, with_id_columns("1", "2"));
  expect_refusals({{"w,a,label\n" + rows + rows,
                    "no single column is 'b'; the columns are 1 'w', 2 'a', 3 'label'"},
                   {"a,b,b\n1,2,3\n", "no single column is 'b'"}},
                  with_id_columns("a", "b"));
  expect_refusals({{rows, "no single column is '5'"}}, with_id_columns("1", "5"));
  expect_refusals(
      {{"a,b\n1,2\n", "both ids are given as column 1"},
       {"p edge 2 0\n", "the file's format is dimacs, where --id-columns has no meaning"}},
      with_id_columns("1", "a"));
}

TEST(EdgeTable, SaysWhichColumnsItRead) {
  auto const file = read("w,From,To\n9,2,1\n");
  EXPECT_EQ(file.format, tools::Format::Edges);
  ASSERT_EQ(file.id_columns.size(), 2U);
  EXPECT_EQ(file.id_columns[0].number, 2);
  EXPECT_EQ(file.id_columns[1].number, 3);
  EXPECT_EQ(file.id_columns[1].name, "To");
}

TEST(EdgeTable, ReadsTheExactRealsOfNumPy) {
  expect_path({"2.000000000000000000e+00 1.000000000000000000e+00 5.000000000000000000e-01\n"
               "3.000000000000000000e+00 2.000000000000000000e+00 2.500000000000000000e-01\n"});
  expect_refusals({{"1 2.500000000000000000e+00\n", "is not an integer"},
                   {"1 9.007199254740993000e+15\n", "is not an integer"}});
}

TEST(EdgeTable, AQuotedCellMaySpanLines) {
  expect_path({"2,1,\"one \"\"\n\n7,8\n\"\n3,2,5\" pipe\n"});
}

TEST(EdgeTable, NumbersDistinctIdsInAscendingOrder) {
  std::mt19937_64 random(1);
  Ids pool{0, (1 << 26) - 1, 1 << 26, std::uint64_t{1} << 32, UINT64_MAX};
  for (int k = 0; k < 20'000; ++k) // of every length
    pool.push_back(random() >> k % 64);
  std::string text;
  Ids ends;
  std::map<std::uint64_t, int> vertices;
  for (std::size_t k = 0; k < 4 * pool.size(); ++k) {
    ends.push_back(pool[k < pool.size() ? k : random() % pool.size()]);
    text += std::to_string(ends.back()) + (k % 2 == 0 ? " " : "\n");
    vertices[ends.back()] = 0;
  }
  Ids ids;
  for (auto& [id, vertex] : vertices) {
    vertex = static_cast<int>(ids.size());
    ids.push_back(id);
  }
  Edges edges;
  for (std::size_t k = 0; k < ends.size(); k += 2)
    edges.push_back({vertices[ends[k]], vertices[ends[k + 1]]});

  auto const file = read(text);
  EXPECT_EQ(file.graph.num_vertices, static_cast<int>(ids.size()));
  EXPECT_EQ(file.ids, ids);
  EXPECT_EQ(file.graph.edges, edges);
}

TEST(EdgeTable, TheLimitCountsDistinctIds) {
  tools::ReadOptions options;
  options.max_vertices = 3;
  std::string const three = "1 9000000000\n9000000000 1\n8000000000 1\n";
  EXPECT_EQ(read(three, options).ids, (Ids{1, 8'000'000'000, 9'000'000'000}));
  expect_errors(
      {{three + "1 2\n1 1\n",
        "4: the number of distinct ids is past the limit of 3; --max-vertices raises it"}},
      options);
}

TEST(EdgeTable, ErrorsNameTheLineAndTheCause) {
  std::string const range = " is outside 0 to 18446744073709551615";
  std::string const no_integer = " is not an integer; if the vertices have names, give --names";
  std::string const more = "\n1 2\n";
  expect_errors(
      {{"1 2\n3", "2: the second id is missing"},
       {"1,2,9\n3,,9" + more, "2: the second id is missing"},
       {"1\t2\t9\n3\t\t9" + more, "2: the second id is missing"},
       {"1\t2\t9\n\t3\t9" + more, "2: the first id is missing"},
       {"-1 2" + more, "1: the first id '-1'" + range},
       {"1 18446744073709551616" + more, "1: the second id '18446744073709551616'" + range},
       {"x 2" + more, "1: the first id 'x'" + no_integer},
       {"1 2.0" + more, "1: the second id '2.0'" + no_integer},
       {"1,5;2" + more, "1: the second id '5;2'" + no_integer},
       {"1,234 5" + more, "1: the second id '234 5'" + no_integer},
       {"1 234\t5\t9" + more, "1: the first id '1 234'" + no_integer},
       {"1\t2\n5\t1 234" + more, "2: the second id '1 234' is not an integer"},
       {"1,2\n#N/A,3" + more, "2: the first id '#N/A'" + no_integer},
       {"\t2\n2\t3\n3\t1\n", "1: the second id is missing"},
       {",2,5\n2,3,5\n3,1,5\n", "1: the first id is missing"},
       {"1 1.23E+15" + more, "1: the second id '1.23E+15'" + no_integer},
       {"1,2\nsource,target\n", "2: the first id 'source'" + no_integer},
       {"1,2,\"note" + more, "1: a quote is never closed"},
       {"id,u,v\n1,5,6\n2,6,7\nTotal,11,13\n",
        "4: the row 'Total,11,13' holds totals, and is no edge; remove it"},
       {"id,node1,node2\n", "1: the file holds no edges"},
       {"# note\nsource,target\n", "2: the file holds no edges"}});
}

} // namespace
} // namespace scansion::test
