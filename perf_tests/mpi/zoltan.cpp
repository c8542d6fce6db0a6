// SPDX-License-Identifier: BSD-3-Clause
// Zoltan's coloring of the same blocks, with its defaults and with settings for speed. It reads
// the rows on the clock, as Scansion does, but is told the owner of each neighbor.

#include "mpi/row_block.hpp"

#include <zoltan.h>

#include <memory>
#include <numeric>

namespace scansion::perf {
namespace {

struct ZoltanInput {
  RowBlock const& block;
  std::vector<int> owners;
};

RowBlock const& block_of(void* input) {
  return static_cast<ZoltanInput*>(input)->block;
}

void describe_rows(Zoltan_Struct* zoltan, ZoltanInput& input) {
  using Ids = ZOLTAN_ID_PTR;
  Zoltan_Set_Num_Obj_Fn(
      zoltan,
      [](void* data, int* error) {
        *error = ZOLTAN_OK;
        return block_of(data).count;
      },
      &input);
  Zoltan_Set_Obj_List_Fn(
      zoltan,
      [](void* data, int, int, Ids global, Ids local, int, float*, int* error) {
        std::iota(global, global + block_of(data).count, block_of(data).first);
        std::iota(local, local + block_of(data).count, 0);
        *error = ZOLTAN_OK;
      },
      &input);
  Zoltan_Set_Num_Edges_Multi_Fn(
      zoltan,
      [](void* data, int, int, int count, Ids, Ids, int* lengths, int* error) {
        for (int v = 0; v < count; ++v)
          lengths[v] = static_cast<int>(block_of(data).row_map[v + 1] - block_of(data).row_map[v]);
        *error = ZOLTAN_OK;
      },
      &input);
  Zoltan_Set_Edge_List_Multi_Fn(
      zoltan,
      [](void* data, int, int, int, Ids, Ids, int*, Ids neighbors, int* owners, int, float*,
         int* error) {
        auto const& given = *static_cast<ZoltanInput*>(data);
        std::copy(given.block.global_ids.begin(), given.block.global_ids.end(), neighbors);
        std::copy(given.owners.begin(), given.owners.end(), owners);
        *error = ZOLTAN_OK;
      },
      &input);
}

using Settings = std::vector<std::pair<char const*, char const*>>;

void time_zoltan(Trial& trial, RowBlock const& block, int distance, Settings settings) {
  float version = 0;
  require(Zoltan_Initialize(0, nullptr, &version) == ZOLTAN_OK, "Zoltan did not start");
  auto const destroy = [](Zoltan_Struct* zoltan) { Zoltan_Destroy(&zoltan); };
  std::unique_ptr<Zoltan_Struct, decltype(destroy)> const zoltan(Zoltan_Create(MPI_COMM_WORLD),
                                                                 destroy);
  settings.insert(
      settings.end(),
      {{"DEBUG_LEVEL", "0"}, {"COLORING_PROBLEM", distance == 1 ? "DISTANCE-1" : "DISTANCE-2"}});
  for (auto const& [name, value] : settings)
    require(Zoltan_Set_Param(zoltan.get(), name, value) == ZOLTAN_OK, "Zoltan refused a setting");

  ZoltanInput input{block, {}};
  for (Index const id : block.global_ids)
    input.owners.push_back(block.owner_of(id));
  describe_rows(zoltan.get(), input);
  std::vector<ZOLTAN_ID_TYPE> own(block.count);
  std::iota(own.begin(), own.end(), block.first);
  std::vector<int> colors(block.count);
  trial.seconds = sample(Host{}, [&] {
    require(Zoltan_Color(zoltan.get(), 1, block.count, own.data(), colors.data()) == ZOLTAN_OK,
            "Zoltan failed");
  });
  block.record(trial, colors, 1, distance);
}

void add_zoltan() {
  auto const add_method = [](char const* method, Settings const& settings) {
    add_coloring_across_ranks<Host>(method, [=](Trial& trial, RowBlock const& block, int distance) {
      time_zoltan(trial, block, distance, settings);
    });
  };
  add_method("zoltan_default", {});
  add_method(
      "zoltan_tuned",
      {{"GRAPH_BUILD_TYPE", "FAST_NO_DUP"}, {"CHECK_GRAPH", "0"}, {"SUPERSTEP_SIZE", "10000"}});
}

[[maybe_unused]] bool const zoltan_noted =
    note_peer_version("Zoltan", std::to_string(ZOLTAN_VERSION_NUMBER).substr(0, 4));

[[maybe_unused]] bool const zoltan_added = add_later(add_zoltan);

} // namespace
} // namespace scansion::perf
