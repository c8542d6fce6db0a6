// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The processes of a run. Without MPI there is one. All ranks must make the same calls.

#include <cstddef>

namespace scansion::perf::ranks {

// Throws if a launcher started several processes that do not know of each other.
void start(int& argc, char**& argv);
void finish();

int own();
int count();

struct Largest {
  double value;
  int rank; // the lowest that has it
};

Largest largest(double value);

void broadcast_bytes(int root, void* bytes, std::size_t size);

// Returns the string or the vector of numbers that the rank `root` passes.
template <class Items>
Items broadcast(int root, Items items) {
  std::size_t size = items.size();
  broadcast_bytes(root, &size, sizeof size);
  items.resize(size);
  broadcast_bytes(root, items.data(), size * sizeof(typename Items::value_type));
  return items;
}

} // namespace scansion::perf::ranks
