// SPDX-License-Identifier: BSD-3-Clause
// Benchmarks that report known times, for test_runner.py and test_ranks.py.

#include <runner/mapping.hpp>
#include <runner/ranks.hpp>
#include <runner/trial.hpp>

#include <cmath>

namespace scansion::perf {
namespace {

// A benchmark whose samples are these times in turn. One of a second or more is time enough, so it
// gets the least number of samples: five.
auto taking(std::vector<double> const& times, std::int64_t bytes = 0) {
  return [=](Trial& trial) {
    std::size_t calls = 0; // the first is the warm-up
    trial.seconds =
        take_samples([&] { return calls++ == 0 ? 1e3 : times[(calls - 2) % times.size()]; });
    trial.bytes = bytes;
  };
}

void add(Case const& what, std::function<void(Trial&)> const& body) {
  auto const time_copy = [](std::int64_t bytes, Timing /*timing*/) {
    return median(take_samples([=] { return 1e-9 * static_cast<double>(bytes); }));
  };
  add_benchmark({"Fake", time_copy}, what, body);
}

void add_known_times() {
  for (std::int64_t const size : sizes({1024}, {1024, 4096})) {
    add({"known", "int32", size, "scansion"}, [](Trial& trial) {
      taking({5, 1, 4, 2, 8}, 3'000'000'000)(trial);
      trial.counters = {{"colors", 7}, {"endless", HUGE_VAL}};
    });
    add({"known", "int32", size, "slow"}, taking({10}));
    add({"known", "int32", size, "fast"}, taking({2}));
  }
  add({"short", "millisecond", 0, "scansion"}, taking({1.0 / 1024}));
  add({"short", "instant", 0, "scansion"}, taking({0}));
  add({"repeated", "slowing", 0, "scansion"},
      [runs = 0.0](Trial& trial) mutable { taking({++runs})(trial); });
}

void add_failures() {
  add({"wrong", "sums", 0, "scansion"}, taking({1}));
  add({"wrong", "sums", 0, "peer"}, [](Trial& trial) {
    taking({1})(trial);
    require(false, "wrong");
  });
  add({"wrong", "untimed", 0, "scansion"}, [](Trial& /*trial*/) {});
  add({"wrong", "foreign_exception", 0, "scansion"}, [](Trial& /*trial*/) { throw 1; });
  add({"absent", "file", 0, "scansion"}, [](Trial& /*trial*/) { throw Skipped("no file"); });
  add({"repeated", "wrong_ok_skipped", 0, "scansion"}, [runs = 0](Trial& trial) mutable {
    require(++runs != 1, "wrong at first");
    taking({1})(trial);
    if (runs == 3)
      throw Skipped("skipped at last");
  });
}

// Rank 1 stops at that step: 0 is before sampling, 1 the warm-up, 2 to 6 a sample, 7 the check.
template <class Stop>
auto stopping_one_rank(int at) {
  return [at](Trial& trial) {
    auto advance = [at, step = 0]() mutable {
      if (step++ == at && ranks::own() == 1)
        throw Stop("stopped");
      return 1.0;
    };
    advance();
    trial.seconds = take_samples(std::ref(advance));
    trial.bytes = 2'000'000'000 + at;
    advance();
  };
}

void add_ranks() {
  int const rank = ranks::own();
  for (auto const& [when, step] : {std::pair("before", 0), {"during", 4}, {"after", 7}}) {
    add({"one_fails", when, 0, "scansion"}, stopping_one_rank<std::runtime_error>(step));
    add({"one_skips", when, 0, "scansion"}, stopping_one_rank<Skipped>(step));
  }
  add({"one_fails", "while_others_skip", 0, "scansion"}, [rank](Trial& /*trial*/) {
    require(rank != 2, "stopped");
    throw Skipped("skipped");
  });
  add({"uneven", "times", 0, "scansion"}, rank == 1 ? taking({4, 5, 6}) : taking({1, 2, 3, 3, 9}));
  add({"uneven", "samples", 0, "scansion"}, taking({rank == 2 ? 1.0 / 1024 : 1}));
  add({"uneven", "bytes", 0, "scansion"}, taking({4}, rank * 1'000'000'000LL));
}

void add_mappings() {
  auto const expect = [](char const* name, Mapping const& mapping, std::string const& warning) {
    add({"mapping", name, 0, "scansion"}, [=](Trial& trial) {
      require(warnings_of(mapping) == std::vector{warning}, "the warnings are other ones");
      taking({1})(trial);
    });
  };
  auto const gpu = [](char const* host, char const* id) { return Place{host, "", "", id, 1, {}}; };
  auto const two_threads = [](char const* host, std::set<int> const& cpus) {
    return Place{host, "", "", "", 2, cpus};
  };
  expect("gpus", {gpu("a", "G0"), gpu("a", "G1"), gpu("b", "G0"), gpu("a", "G0")},
         "ranks [0,3] share the device G0 on a");
  expect("shared", {two_threads("a", {0, 1}), two_threads("a", {2, 3}), two_threads("a", {2, 3})},
         "the threads of ranks [1,2] share too few CPUs on a");
  Place const roomy = two_threads("a", {0, 1, 2, 3});
  expect("bound", {roomy, roomy, two_threads("b", {0})},
         "the threads of ranks [2] share too few CPUs on b");
}

[[maybe_unused]] bool const added = add_later(add_known_times) && add_later(add_failures) &&
                                    add_later(add_ranks) && add_later(add_mappings) &&
                                    note_peer_version("Tortoise", "1.2.3");

} // namespace
} // namespace scansion::perf
