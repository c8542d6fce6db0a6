// SPDX-License-Identifier: BSD-3-Clause
#include "results.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <ctime>

namespace scansion::perf {

namespace {

using Json = nlohmann::ordered_json;

// A reader of one version must read all that any release wrote under it, so fields are only added.
constexpr int format_version = 1;

std::map<std::string, std::string>& peer_versions() {
  static std::map<std::string, std::string> versions;
  return versions;
}

Json context_of(Run const& run) {
  std::time_t const now = std::time(nullptr);
  std::array<char, 32> date{};
  std::strftime(date.data(), date.size(), "%FT%TZ", std::gmtime(&now));
  std::string const kokkos_version = std::to_string(run.kokkos_version / 10000) + "." +
                                     std::to_string(run.kokkos_version / 100 % 100) + "." +
                                     std::to_string(run.kokkos_version % 100);
  Json mapping;
  for (Place const& place : run.mapping)
    mapping.push_back({{"host", place.host},
                       {"device", place.device},
                       {"device_id", place.device_id},
                       {"threads", place.threads},
                       {"cpus", place.cpus.size()}});
  return {{"date", date.data()},
          {"scansion_version", build.at("version")},
          {"commit", build.at("commit")},
          {"compiler", build.at("compiler")},
          {"flags", build.at("flags")},
          {"kokkos_version", kokkos_version},
          {"kokkos_configuration", run.kokkos_configuration},
          {"device", run.mapping[0].device},
          {"cpu", run.mapping[0].cpu},
          {"threads", run.mapping[0].threads},
          {"ranks", run.mapping.size()},
          {"suite", options().full ? "full" : "quick"},
          {"arguments", run.arguments},
          {"mapping", mapping},
          {"warnings", warnings_of(run.mapping)},
          {"peer_versions", peer_versions()}};
}

Json entry_of(Result const& result, std::vector<Result> const& all) {
  Json entry{{"name", result.name()},
             {"family", result.what.family},
             {"space", result.space},
             {"input", result.what.input}};
  if (result.what.size > 0)
    entry["size"] = result.what.size;
  entry["method"] = result.what.method;
  entry["peer"] = result.is_peer();
  entry["status"] = std::array{"ok", "skipped", "failed"}[static_cast<int>(result.status)];
  if (result.status != Status::Ok) {
    entry["message"] = result.message;
    return entry;
  }

  auto const& [seconds, bytes, counters, timing] = result.trial;
  entry["samples"] = seconds.size();
  entry["seconds"] = {{"min", seconds.front()},
                      {"lower_quartile", seconds[seconds.size() / 4]},
                      {"median", median(seconds)},
                      {"upper_quartile", seconds[seconds.size() - 1 - seconds.size() / 4]},
                      {"max", seconds.back()}};
  entry["slowest_rank"] = result.slowest_rank;
  if (bytes > 0) {
    entry["bytes"] = bytes;
    entry["bytes_per_second"] = static_cast<double>(bytes) / median(seconds);
    entry["share_of_copy"] = result.copy_seconds / median(seconds);
  }
  entry["speedup_over"] = Json::object();
  std::string const group = result.group();
  for (Result const& other : all)
    if (&other != &result && other.is_peer() && other.status == Status::Ok &&
        other.group() == group)
      entry["speedup_over"][other.what.method] = median(other.trial.seconds) / median(seconds);
  entry["counters"] = Json::object();
  for (auto const& [name, value] : counters) { // a count of colors is 7, and not 7.0
    bool const is_count = value == std::floor(value) && std::abs(value) < 0x1p53;
    entry["counters"][name] = is_count ? Json(static_cast<std::int64_t>(value)) : Json(value);
  }
  return entry;
}

} // namespace

bool note_peer_version(std::string const& peer, std::string const& version) {
  peer_versions()[peer] = version;
  return true;
}

std::string json_text(Run const& run) {
  Json file{{"format", "scansion-perf"}, {"version", format_version}, {"context", context_of(run)}};
  for (Result const& result : run.results)
    file["results"].push_back(entry_of(result, run.results));
  // JSON is UTF-8, and the name of a file need not be.
  return file.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

} // namespace scansion::perf
