// SPDX-License-Identifier: BSD-3-Clause
// Has Google Benchmark run the benchmarks, in step on all ranks.

#include "ranks.hpp"
#include "results.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <deque>
#include <ostream>
#include <tuple>

namespace scansion::perf {
namespace {

struct Benchmark {
  Space space;
  std::function<void(Trial&)> body;
  Result result;
  std::vector<double> own_seconds = {}; // over all repetitions
};

std::deque<Benchmark> benchmarks;

std::vector<void (*)()>& registrations() {
  static std::vector<void (*)()> all;
  return all;
}

// Ranks vote before each sample and at the end of a benchmark, and the highest vote wins. A rank
// that fails casts its last vote at once. That meets the next vote of the others, and stops them.
enum class Vote { Enough, More, Skip, Fail };

Vote poll(Vote own) {
  return static_cast<Vote>(ranks::largest(static_cast<double>(own)).value);
}

// Throws the winning Vote if another rank has failed or skipped.
bool any_rank_wants_more(bool this_one_does) {
  Vote const vote = poll(this_one_does ? Vote::More : Vote::Enough);
  if (vote > Vote::More)
    throw vote;
  return vote == Vote::More;
}

// The ranks copy together, so they must agree on the length: the largest.
double copy_seconds(Space const& space, std::int64_t& bytes, Timing timing) {
  any_rank_wants_more(false); // throws if the benchmark failed on another rank
  bytes = static_cast<std::int64_t>(ranks::largest(static_cast<double>(bytes)).value);
  if (bytes == 0)
    return 0;
  static std::map<std::tuple<std::string, std::int64_t, Timing>, double> known;
  if (known.count({space.name, bytes, timing}) == 0) {
    double const seconds = space.time_copy(bytes, timing);
    any_rank_wants_more(false); // if the copy failed on one rank, none may remember it
    known[{space.name, bytes, timing}] = ranks::largest(seconds).value;
  }
  return known[{space.name, bytes, timing}];
}

// Runs the body. If it fails or skips on any rank, says so in the result on all.
bool attempt(Benchmark& entry, Trial& trial) {
  Result& result = entry.result;
  Vote vote = Vote::Enough;
  std::string why;
  try {
    auto const id = static_cast<double>(std::hash<std::string>{}(result.name()));
    require(ranks::largest(id).value == id, "the ranks are at different benchmarks");
    entry.body(trial);
    require(!trial.seconds.empty(), "nothing was timed");
    result.copy_seconds = copy_seconds(entry.space, trial.bytes, trial.timing);
    vote = poll(Vote::Enough);
  } catch (Vote const of_another_rank) {
    vote = of_another_rank;
  } catch (Skipped const& reason) {
    vote = poll(Vote::Skip);
    why = vote == Vote::Skip ? reason.what() : "";
  } catch (std::exception const& error) {
    vote = poll(Vote::Fail);
    why = error.what();
  } catch (...) {
    vote = poll(Vote::Fail);
    why = "an exception of unknown type";
  }
  if (vote < Vote::Skip)
    return true;

  int const rank = ranks::largest(why.empty() ? 0 : 1).rank;
  Status const status = vote == Vote::Skip ? Status::Skipped : Status::Failed;
  if (status > result.status) { // a later repetition must not hide a failure
    result.status = status;
    result.message = (ranks::count() > 1 ? "rank " + std::to_string(rank) + ": " : "") +
                     ranks::broadcast(rank, why);
  }
  return false;
}

// Adds the trial's samples to those of earlier repetitions, and keeps those of the slowest rank.
void pool(Benchmark& entry, Trial const& trial) {
  auto& own = entry.own_seconds;
  own.insert(own.end(), trial.seconds.begin(), trial.seconds.end());
  std::sort(own.begin(), own.end());
  entry.result.slowest_rank = ranks::largest(median(own)).rank;
  entry.result.trial = {ranks::broadcast(entry.result.slowest_rank, own), trial.bytes,
                        trial.counters, trial.timing};
}

// Google Benchmark is told of one iteration, which took the median time, so that a benchmark's
// set-up and verification run only once.
void run_one(benchmark::State& state, Benchmark& entry) {
  Result const& result = entry.result;
  Trial trial;
  bool const passed = attempt(entry, trial);
  ranks::Largest const slowest = ranks::largest(passed ? median(trial.seconds) : 0);
  while (state.KeepRunning()) // even after a failure, since repetitions must iterate alike
    state.SetIterationTime(slowest.value);
  if (!passed) {
    std::string const kind = result.status == Status::Skipped ? "skipped: " : "";
    return state.SkipWithError((kind + result.message).c_str());
  }
  pool(entry, trial);
  state.counters.insert(trial.counters.begin(), trial.counters.end());
  if (trial.bytes > 0) {
    state.counters["GB/s"] = 1e-9 * static_cast<double>(trial.bytes) / slowest.value;
    state.counters["percent_of_copy"] = 100 * result.copy_seconds / slowest.value;
  }
  if (ranks::count() > 1)
    state.counters["slowest_rank"] = slowest.rank;
}

} // namespace

std::vector<double> take_samples(std::function<double()> const& time_once) {
  constexpr std::size_t min_samples = 5;
  constexpr std::size_t max_samples = 2001;
  double const enough_seconds =
      options().seconds > 0 ? options().seconds : quick_or_full(0.03, 0.25);
  any_rank_wants_more(true);
  time_once();
  std::vector<double> seconds;
  double sum = 0;
  while (any_rank_wants_more(seconds.size() < min_samples ||
                             (sum < enough_seconds && seconds.size() < max_samples)))
    sum += seconds.emplace_back(time_once());
  std::sort(seconds.begin(), seconds.end());
  return seconds;
}

void add_benchmark(Space const& space, Case const& what, std::function<void(Trial&)> const& body) {
  Benchmark& entry = benchmarks.emplace_back(Benchmark{space, body, {what, space.name}});
  benchmark::RegisterBenchmark(entry.result.name().c_str(),
                               [&entry](benchmark::State& state) { run_one(state, entry); })
      ->UseManualTime()
      ->Iterations(1)
      ->Unit(benchmark::kMicrosecond);
}

bool add_later(void (*add)()) {
  registrations().push_back(add);
  return true;
}

void register_suite() {
  for (auto* const add : registrations())
    add();
}

std::vector<Result> run_suite() {
  std::ostream nowhere(nullptr);
  benchmark::ConsoleReporter silent;
  silent.SetOutputStream(&nowhere);
  silent.SetErrorStream(&nowhere);
  if (benchmark::RunSpecifiedBenchmarks(ranks::own() == 0 ? nullptr : &silent) == 0)
    throw std::invalid_argument("no benchmark matches; --benchmark_list_tests shows their names");

  std::vector<Result> results;
  for (Benchmark const& entry : benchmarks)
    if (entry.result.status != Status::Ok || !entry.own_seconds.empty()) // the filter chose it
      results.push_back(entry.result);
  return results;
}

} // namespace scansion::perf
