// SPDX-License-Identifier: BSD-3-Clause
// Calls that follow each other on the default CUDA instance with no fence, from one host thread and
// from several. Their kernels may start before the one ahead of them has ended.

#include "coloring/oracle.hpp"
#include "segments/mixes.hpp"

#include <scansion/bin_by_key.hpp>
#include <scansion/compact.hpp>
#include <scansion/reduce.hpp>

#include <future>

namespace scansion::test {
namespace {

using Kokkos::Cuda;

// Copies the odd values to the front of `to`.
struct CopyOddValues {
  Halves const* from;
  Halves* to;

  KOKKOS_FUNCTION bool operator()(Index i) const { return from[i] % 2 == 1; }
  KOKKOS_FUNCTION void operator()(Index i, Index position) const { to[position] = from[i]; }
};

// Each call reads what the call before it writes, and writes what that one reads.
class ChainOfCalls {
public:
  explicit ChainOfCalls(int size) : size_(size) {}

  void queue_round() const {
    inclusive_scan(Cuda{}, a_, b_);
    segmented_inclusive_scan(Cuda{}, offsets(starts_), b_, a_);
    CopyOddValues const filter{a_.data(), b_.data()};
    compact(Cuda{}, size_, filter, filter);
    exclusive_scan(Cuda{}, b_, a_, Halves{1});
  }

  testing::AssertionResult holds_after(int rounds) const {
    std::vector<Halves> a = first_;
    for (int round = 0; round < rounds; ++round) {
      std::vector<Halves> b = sums(a);
      a = serial_scan(b, Sum{}, Form::Inclusive, Halves{}, mix_.heads());
      std::copy_if(a.begin(), a.end(), b.begin(), [](Halves x) { return x % 2 == 1; });
      a = serial_scan(b, Sum{}, Form::Exclusive, Halves{1});
    }
    return same(download(a_), a);
  }

private:
  int size_;
  Mix mix_ = uniform_mix(size_, 77);
  std::vector<Halves> first_ = random_values<Halves>(size_, size_);
  Array<int, Cuda> starts_ = upload<Cuda>(mix_.starts);
  Array<Halves, Cuda> a_ = upload<Cuda>(first_);
  Array<Halves, Cuda> b_ = upload<Cuda>(first_);
};

// One tile, a small grid, a tree, and resident blocks.
TEST(CudaQueuedCalls, EachSeesWhatTheLastHasWritten) {
  for (int const size : {200, 100'000, 2'000'000, 8'000'000}) {
    int const rounds = size <= 100'000 ? 100 : 5;
    ChainOfCalls const chain(size);
    for (int round = 0; round < rounds; ++round)
      chain.queue_round();
    EXPECT_TRUE(chain.holds_after(rounds)) << "with " << size;
  }
}

// One thread's calls of every family, most of which take several launches and scratch.
class Caller {
public:
  explicit Caller(int seed)
      : size_(50'000 + 70'001 * seed), graph_(random_graph(3'000 + seed, 20'000)) {}

  void call_each() {
    chain_.queue_round();
    ++rounds_;
    bin_by_key(Cuda{}, keys_, bins, starts_, order_);
    Halves folded = 0;
    scansion::reduce(Cuda{}, order_, folded, ComposeHalves{});
    folds_.insert(folded);
    color_into(Cuda{}, built_, coloring_, {Order::Natural});
    color_counts_.insert(coloring_.num_colors);
  }

  void expect_serial_results() const {
    EXPECT_TRUE(chain_.holds_after(rounds_));
    auto const keys = download(keys_);
    std::vector<int> order = ids(size_);
    std::stable_sort(order.begin(), order.end(), [&](int i, int j) { return keys[i] < keys[j]; });
    EXPECT_EQ(folds_, std::set<Halves>{
                          std::accumulate(order.begin(), order.end(), Halves{1}, ComposeHalves{})});
    auto const colors = first_fit(graph_.rows(), ids(graph_.size));
    EXPECT_TRUE(same(download(coloring_.colors), colors));
    EXPECT_EQ(color_counts_, std::set<int>{count_colors(colors)});
  }

private:
  static constexpr int bins = 1 << 16;

  int size_;
  TestGraph graph_;
  BuiltGraph<Kokkos::CudaSpace> built_ = build<Cuda>(graph_);
  ChainOfCalls chain_{size_};
  Array<std::uint16_t, Cuda> keys_ = upload<Cuda>(random_values<std::uint16_t>(size_, size_));
  Array<int, Cuda> starts_ = upload<Cuda>(std::vector<int>(bins + 1));
  Array<int, Cuda> order_ = upload<Cuda>(std::vector<int>(size_));
  Coloring<Kokkos::CudaSpace> coloring_;
  int rounds_ = 0;
  std::set<Halves> folds_;
  std::set<int> color_counts_;
};

TEST(CudaQueuedCalls, HostThreadsShareTheDefaultInstance) {
  std::vector<Caller> callers;
  for (int seed = 0; seed < 4; ++seed)
    callers.emplace_back(seed);
  callers.back().call_each(); // Kokkos takes no lock around a kernel's first launch

  std::vector<std::future<void>> threads;
  for (Caller& caller : callers)
    threads.push_back(std::async(std::launch::async, [&caller] {
      for (int round = 0; round < 50; ++round)
        caller.call_each();
    }));
  for (auto& thread : threads)
    thread.get();
  for (Caller const& caller : callers)
    caller.expect_serial_results();
}

} // namespace
} // namespace scansion::test
