// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Pooled scratch memory.
//
// A buffer belongs to one purpose, one host thread and one device queue. All that uses it is then
// in order, so it passes from call to call with no fence, no event and no lock held.

#include <scansion/backends/common/index.hpp>

#include <algorithm>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <thread>
#include <type_traits>
#include <vector>

namespace scansion::detail {

// The in-order device queue behind an instance.
struct Queue {
  void const* handle = nullptr;
  int device = 0;
};

template <class Exec>
auto queue_of(Exec const& exec) -> decltype(exec.cuda_stream(), Queue{}) {
  return {exec.cuda_stream(), exec.cuda_device()};
}

template <class Exec>
auto queue_of(Exec const& exec) -> decltype(exec.hip_stream(), Queue{}) {
  return {exec.hip_stream(), exec.hip_device()};
}

template <class Exec>
auto queue_of(Exec const& exec) -> decltype(&exec.sycl_queue(), Queue{}) {
  return {&exec.sycl_queue(), 0};
}

// Spaces without a queue must have finished with a buffer when the call that took it returns.
template <class Exec, class = void>
inline constexpr bool has_queue = false;

template <class Exec>
inline constexpr bool has_queue<Exec, std::void_t<decltype(queue_of(std::declval<Exec>()))>> = true;

// Aligned for any type that a scan accepts.
inline constexpr std::size_t scratch_alignment = 256;

template <class Exec>
struct Scratch {
  Kokkos::View<char*, typename Exec::memory_space> owner; // outlives an eviction from the pool
  void* data = nullptr;
  std::size_t bytes = 0;
  bool fresh = false; // just allocated; otherwise it holds what the last call left

  template <class T>
  T* as() const {
    static_assert(alignof(T) <= scratch_alignment, "Scansion supports alignments up to 256 bytes.");
    return static_cast<T*>(data);
  }
};

// Kokkos does not guard its list of hooks.
inline std::mutex finalize_hook_mutex;

// A Purpose has a `label`, and `drained`: whether each call fences before it returns.
template <class Purpose, class Exec>
class ScratchPool {
public:
  static Scratch<Exec> take(Exec const& exec, std::size_t bytes) {
    // Never destroyed: Kokkos may be finalized at exit, after static objects are gone.
    static ScratchPool& pool = *new ScratchPool;
    std::lock_guard const lock(pool.mutex_);
    Queue queue;
    if constexpr (has_queue<Exec>)
      queue = queue_of(exec);
    Entry& entry = pool.find(queue);
    entry.scratch.fresh = entry.scratch.data == nullptr || entry.scratch.bytes < bytes;
    if (entry.scratch.fresh)
      grow(exec, entry, bytes);
    return entry.scratch;
  }

private:
  // Bounds the memory of a program that keeps making new threads or streams.
  static constexpr std::size_t max_entries = 64;
  static constexpr std::size_t min_bytes = 1024;

  struct Entry {
    std::thread::id thread;
    Queue queue;
    Scratch<Exec> scratch;
    std::vector<Scratch<Exec>> outgrown;
  };

  ScratchPool() {
    std::lock_guard const lock(finalize_hook_mutex);
    Kokkos::push_finalize_hook([this] { entries_.clear(); });
  }

  // Entries are kept from the most to the least recently used.
  Entry& find(Queue queue) {
    auto const thread = std::this_thread::get_id();
    auto const match = std::find_if(entries_.begin(), entries_.end(), [&](Entry const& entry) {
      return entry.thread == thread && entry.queue.handle == queue.handle &&
             entry.queue.device == queue.device;
    });
    if (match != entries_.end()) {
      entries_.splice(entries_.begin(), entries_, match);
    } else {
      if (entries_.size() == max_entries)
        entries_.pop_back(); // freeing device memory waits for the kernels that use it
      entries_.push_front({thread, queue, {}, {}});
    }
    return entries_.front();
  }

  static void grow(Exec const& exec, Entry& entry, std::size_t bytes) {
    // Freeing a buffer that is still in use would stall the device, so it is kept. Doubling bounds
    // what is kept by the size of the newest.
    constexpr bool keep = !Purpose::drained && has_queue<Exec>;
    std::size_t const old_bytes = entry.scratch.bytes;
    bytes = std::max({bytes, min_bytes, old_bytes + (keep ? old_bytes : old_bytes / 8)});
    if (keep && old_bytes != 0)
      entry.outgrown.push_back(entry.scratch);
    entry.scratch = {};

    std::size_t space = bytes + scratch_alignment;
    auto const owner = allocate<char>(exec, Purpose::label, space);
    void* data = owner.data();
    entry.scratch = {owner, std::align(scratch_alignment, bytes, data, space), bytes, true};
  }

  std::mutex mutex_;
  std::list<Entry> entries_;
};

template <class Purpose, class Exec>
Scratch<Exec> take_scratch(Exec const& exec, std::size_t bytes) {
  return ScratchPool<Purpose, Exec>::take(exec, bytes);
}

// For the carries of a scan's blocks or chunks.
struct CarryScratch {
  static constexpr char const* label = "scansion::scratch::carries";
  static constexpr bool drained = false;
};

} // namespace scansion::detail
