// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// A built graph as one host thread sees it: each vertex has sorted, distinct neighbors.

#include <scansion/backends/common/graph/rows.hpp>
#include <scansion/backends/common/memory/prefetch.hpp>
#include <scansion/backends/common/memory/transfer.hpp>

#include <algorithm>
#include <vector>

namespace scansion::detail {

struct VertexList {
  int const* first;
  int const* last;

  int const* begin() const { return first; }
  int const* end() const { return last; }
  int size() const { return static_cast<int>(last - first); }
};

class HostGraph {
public:
  // Copies the rows if they lie on a device. A one-hop graph must be simple. Fences `exec`.
  template <class Exec, class Graph>
  HostGraph(Label const& label, Exec const& exec, Graph const& graph) : graph_{graph, false} {
    if constexpr (Graph::hops == 2) {
      graph_ = graph;
      seen_.resize(graph.num_vertices);
    }
    graph_.row_map.data = readable_on_host(label, exec, graph.row_map, row_map_);
    graph_.entries.data = readable_on_host(label, exec, graph.entries, entries_);
  }
  HostGraph(HostGraph const&) = delete;
  HostGraph& operator=(HostGraph const&) = delete;

  int size() const { return graph_.num_vertices; }
  Index num_stored_entries() const { return graph_.entries.size; }

  // Valid until the next call.
  VertexList neighbors(int v) {
    if (!seen_.empty())
      return two_hops_from(v);
    Range const row = graph_.row(v);
    return {graph_.entries.data + row.begin, graph_.entries.data + row.end};
  }

  // For a search that will reach the vertex `near`, and later `far`.
  [[gnu::always_inline]] void prefetch(Index near, Index far) const {
    Range const row = graph_.row(near);
    detail::prefetch(graph_.entries.data + row.begin);
    detail::prefetch(graph_.entries.data + row.end);
    detail::prefetch(graph_.row_map.data + far);
  }

private:
  VertexList two_hops_from(int v) {
    found_.clear();
    for_each_neighbor(graph_, v, [&](int u) {
      if (seen_[u] == 0)
        found_.push_back(u);
      seen_[u] = 1;
    });
    for (int const u : found_)
      seen_[u] = 0;
    std::sort(found_.begin(), found_.end());
    return {found_.data(), found_.data() + found_.size()};
  }

  TwoHops graph_;
  std::vector<std::int64_t> row_map_;
  std::vector<int> entries_;
  std::vector<char> seen_; // empty for a one-hop graph
  std::vector<int> found_;
};

} // namespace scansion::detail
