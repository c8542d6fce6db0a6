// SPDX-License-Identifier: BSD-3-Clause
// Times the readers on files of each kind at two sizes, and verifies all that they return.
//
//   scansion-perf-reading [EDGES]     the smaller size; the larger is ten times that

#include "graph_file.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <stdexcept>

namespace scansion::tools {
namespace {

struct Kind {
  char const* name;
  char const* header;    // takes the vertices, again the vertices, and the edges
  char const* row;       // takes two ids
  std::uint64_t id_step; // vertex v has the id 1 + v * id_step
};

// A step that is odd and huge wraps around, and so scatters distinct ids over all 64 bits.
constexpr Kind kinds[] = {
    {"mtx pattern", "%%%%MatrixMarket matrix coordinate pattern general\n%d %d %d\n",
     "%" PRIu64 " %" PRIu64 "\n", 1},
    {"mtx real", "%%%%MatrixMarket matrix coordinate real general\n%d %d %d\n",
     "%" PRIu64 " %" PRIu64 " -1.2345678901234e+05\n", 1},
    {"dimacs", "c %d vertices\np edge %d %d\n", "e %" PRIu64 " %" PRIu64 "\n", 1},
    {"snap", "# %d of %d nodes, %d edges\n", "%" PRIu64 "\t%" PRIu64 "\n", 1},
    {"csv, crlf", "# %d of %d nodes, %d edges\r\nsource,target,weight\r\n",
     "%" PRIu64 ",%" PRIu64 ",0.5\r\n", 3},
    {"sparse ids", "# %d of %d nodes, %d edges\n", "%" PRIu64 " %" PRIu64 "\n", 9973},
    {"64-bit ids", "# %d of %d nodes, %d edges\n", "%" PRIu64 " %" PRIu64 "\n",
     0x9e3779b97f4a7c15}};

constexpr int edges_per_vertex = 8;
constexpr int repeats = 3;

// Each vertex in turn, joined to others at random.
std::array<std::uint64_t, 2> edge_ids(Kind const& kind, int num_vertices, std::uint64_t edge) {
  std::uint64_t random = (edge + 1) * 0xbf58476d1ce4e5b9;
  random = (random ^ random >> 31) * 0x94d049bb133111eb >> 32;
  return {1 + edge / edges_per_vertex * kind.id_step, 1 + random % num_vertices * kind.id_step};
}

// Returns the size in bytes.
long write_file(std::string const& path, Kind const& kind, int num_vertices) {
  std::FILE* const file = std::fopen(path.c_str(), "wb");
  if (file == nullptr)
    throw std::runtime_error("cannot write " + path);
  int const num_edges = num_vertices * edges_per_vertex;
  std::fprintf(file, kind.header, num_vertices, num_vertices, num_edges);
  for (int edge = 0; edge < num_edges; ++edge) {
    auto const [u, v] = edge_ids(kind, num_vertices, edge);
    std::fprintf(file, kind.row, u, v);
  }
  long const size = std::ftell(file);
  if (std::fclose(file) != 0)
    throw std::runtime_error("cannot write " + path);
  return size;
}

bool is_right(GraphFile const& file, Kind const& kind, int num_vertices) {
  auto const& edges = file.graph.edges;
  for (std::size_t e = 0; e < edges.size(); ++e)
    if (std::array{file.id_of(edges[e][0]), file.id_of(edges[e][1])} !=
        edge_ids(kind, num_vertices, e))
      return false;
  return file.graph.num_vertices == num_vertices &&
         edges.size() == std::size_t{edges_per_vertex} * num_vertices &&
         std::is_sorted(file.ids.begin(), file.ids.end());
}

struct Cost {
  double seconds; // of CPU time, which other programs disturb less than the wall clock
  double megabytes;
};

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

// In a process of its own, since a peak never falls, and a warm heap would flatter later reads.
Cost read_once(std::string const& path, Kind const& kind, int num_vertices) {
  int ends[2];
  if (pipe(ends) != 0)
    throw std::runtime_error("cannot make a pipe");
  Cost cost{};
  pid_t const child = fork();
  if (child == 0) {
    double const before = peak_megabytes();
    std::clock_t const start = std::clock();
    GraphFile const file = read_graph_file(path);
    cost = {static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC, peak_megabytes() - before};
    _exit(is_right(file, kind, num_vertices) && write(ends[1], &cost, sizeof cost) > 0 ? 0 : 1);
  }
  close(ends[1]);
  bool const reported = read(ends[0], &cost, sizeof cost) == sizeof cost;
  close(ends[0]);
  waitpid(child, nullptr, 0);
  if (!reported)
    throw std::runtime_error(std::string("wrong result for ") + kind.name);
  return cost;
}

void measure(std::string const& path, Kind const& kind, int num_vertices) {
  double const megabytes = static_cast<double>(write_file(path, kind, num_vertices)) / 1e6;
  std::array<Cost, repeats> costs{};
  for (Cost& cost : costs)
    cost = read_once(path, kind, num_vertices);
  std::sort(costs.begin(), costs.end(), [](Cost a, Cost b) { return a.seconds < b.seconds; });
  Cost const median = costs[repeats / 2];
  std::printf("%-12s %10d %9.1f %9.1f %7.0f %9.1f\n", kind.name, num_vertices * edges_per_vertex,
              megabytes, 1e3 * median.seconds, megabytes / median.seconds, median.megabytes);
  std::fflush(stdout);
}

} // namespace
} // namespace scansion::tools

int main(int argc, char** argv) {
  using namespace scansion::tools;
  long const num_edges = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 2'000'000;
  if (argc > 2 || num_edges < edges_per_vertex || num_edges > 40'000'000) {
    std::fprintf(stderr, "usage: scansion-perf-reading [EDGES], from 8 to 40000000\n");
    return 2;
  }
  char const* const folder = std::getenv("TMPDIR");
  std::string path = std::string(folder != nullptr ? folder : "/tmp") + "/scansion-XXXXXX";
  close(mkstemp(path.data()));
  int status = 0;
  try {
    std::printf("%-12s %10s %9s %9s %7s %9s\n", "file", "edges", "file MB", "CPU ms", "MB/s",
                "peak MB");
    for (Kind const& kind : kinds)
      for (int const scale : {1, 10})
        measure(path, kind, scale * static_cast<int>(num_edges / edges_per_vertex));
  } catch (std::exception const& error) {
    std::fprintf(stderr, "scansion-perf-reading: %s\n", error.what());
    status = 1;
  }
  std::remove(path.c_str());
  return status;
}
