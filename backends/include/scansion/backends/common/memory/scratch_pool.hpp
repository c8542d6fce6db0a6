// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Pooled scratch memory.
//
// A buffer belongs to one purpose, one host thread and one device queue. All that uses it is then
// in order, so it passes from call to call with no fence, no event and no lock held.

#include <scansion/backends/common/memory/keep_loaded.hpp>
#include <scansion/backends/common/memory/scratch.hpp>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <type_traits>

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

// Kokkos does not guard its list of hooks.
inline std::mutex finalize_hook_mutex;

// The buffers of one purpose and one execution space.
class ScratchPool {
public:
  // Never destroyed: Kokkos may be finalized at exit, after static objects are gone.
  [[gnu::noinline]] static ScratchPool& make() {
    keep_this_library_loaded();
    auto pool = std::make_unique<ScratchPool>();
    std::lock_guard const lock(finalize_hook_mutex);
    Kokkos::push_finalize_hook([address = pool.get()] { address->clear(); });
    return *pool.release();
  }

  // While no call runs.
  void clear() { entries_.clear(); }

  // Entries are kept from the most to the least recently used. No View is made or freed under the
  // lock, since that may wait for a kernel that is waiting for the lock.
  [[gnu::noinline]] std::shared_ptr<ScratchBuffer> find(std::optional<Queue> queue, bool may_free) {
    std::list<Entry> dropped; // freeing device memory waits for the kernels that use it
    std::lock_guard const lock(mutex_);
    auto const thread = std::this_thread::get_id();
    auto const match = std::find_if(entries_.begin(), entries_.end(), [&](Entry const& entry) {
      // On a host, the functor of a call that holds a buffer may make another call.
      return entry.thread == thread &&
             (queue ? entry.queue.handle == queue->handle && entry.queue.device == queue->device
                    : !entry.buffer->is_lent());
    });
    if (match != entries_.end()) {
      entries_.splice(entries_.begin(), entries_, match);
    } else {
      entries_.push_front({thread, queue.value_or(Queue{}), std::make_shared<ScratchBuffer>()});
      while (may_free && entries_.size() > max_entries)
        dropped.splice(dropped.end(), entries_, std::prev(entries_.end()));
    }
    return entries_.front().buffer;
  }

private:
  // Bounds the memory of a program that keeps making new threads or streams.
  static constexpr std::size_t max_entries = 64;

  struct Entry {
    std::thread::id thread;
    Queue queue;
    std::shared_ptr<ScratchBuffer> buffer;
  };

  std::mutex mutex_;
  std::list<Entry> entries_;
};

template <class Purpose, class Exec>
ScratchPool& pool_of() {
  static ScratchPool& pool = ScratchPool::make();
  return pool;
}

template <class Purpose, class Exec>
[[gnu::noinline]] Scratch take_scratch(Exec const& exec, std::size_t bytes) {
  keep_this_library_loaded();
  std::optional<Queue> queue;
  if constexpr (has_queue<Exec>)
    queue = queue_of(exec);
  // Freeing a View waits for all kernels, of any instance. A scan promises not to, and in a
  // parallel region one of them may be the caller's own.
  bool const may_free = !in_region(exec);
  bool const keep_outgrown = !may_free || !Purpose::fenced_on_return;
  return pool_of<Purpose, Exec>()
      .find(queue, may_free)
      ->template take<Purpose>(exec, bytes, keep_outgrown);
}

// Whether kernels may still run when another instance gets the same buffer from the pool.
template <class Exec>
inline constexpr bool fences_for_scratch = !has_queue<Exec> && !launch_is_blocking<Exec>;

// After the kernels that use pooled scratch.
template <class Exec>
void hand_back_scratch(Label const& label, Exec const& exec) {
  if constexpr (fences_for_scratch<Exec>)
    fence(exec, label / "hand_back_scratch");
}

} // namespace scansion::detail
