// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Values that one worker posts and others wait for.

#include <scansion/backends/common/memory/context.hpp>
#include <scansion/backends/host/workers.hpp>

#include <atomic>
#include <memory>
#include <new>

namespace scansion::detail::host {

template <class T>
class Mailbox {
public:
  void post(T const& value) {
    new (storage_) T(value);
    posted_.store(true, std::memory_order_release);
  }

  T const& wait() const {
    wait_until([this] { return posted_.load(std::memory_order_acquire); });
    return *std::launder(reinterpret_cast<T const*>(storage_));
  }

private:
  alignas(T) unsigned char storage_[sizeof(T)] = {};
  std::atomic<bool> posted_{false};
};

// Empty mailboxes in scratch memory.
template <class T>
class Mailboxes {
public:
  template <class Exec>
  Mailboxes(Context<Exec> const& context, Index count)
      : scratch_(take_scratch<CarryScratch>(context, count * sizeof(Mailbox<T>))) {
    std::uninitialized_default_construct_n(data(), count);
  }

  Mailbox<T>* data() const { return scratch_.as<Mailbox<T>>(); }

private:
  Scratch scratch_;
};

} // namespace scansion::detail::host
