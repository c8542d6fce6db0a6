// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Scratch memory that grows on demand.
//
// A buffer serves one Purpose: a type with a `label`, and `fenced_on_return`, which tells whether
// each call fences before it returns.

#include <scansion/backends/common/support/index.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

namespace scansion::detail {

// Aligned for any type that a scan accepts.
inline constexpr std::size_t scratch_alignment = 256;

struct Scratch {
  std::shared_ptr<void> owner; // outlives an eviction from the pool
  void* data = nullptr;
  std::size_t bytes = 0;
  bool fresh = false; // just allocated; otherwise it holds what the last call left

  template <class T>
  T* as() const {
    static_assert(alignof(T) <= scratch_alignment, "Scansion supports alignments up to 256 bytes.");
    return static_cast<T*>(data);
  }
};

// Cuts one scratch buffer into arrays. Add all, take bytes(), and then ask where each lies.
class ScratchLayout {
public:
  template <class T>
  struct Array {
    std::size_t first_byte;

    T* in(Scratch const& scratch) const {
      return reinterpret_cast<T*>(scratch.as<char>() + first_byte);
    }
  };

  template <class T>
  Array<T> add(Index size) {
    std::size_t const first = bytes_;
    bytes_ += ceil_div(size * sizeof(T), scratch_alignment) * scratch_alignment;
    return {first};
  }

  std::size_t bytes() const { return bytes_; }

private:
  std::size_t bytes_ = 0;
};

// The memory space of a Purpose's scratch.
template <class Purpose, class Exec>
struct ScratchMemory {
  using type = typename Exec::memory_space;
};

class ScratchBuffer {
public:
  // For as long as `keep_outgrown` is given, all that the buffer ever gave out stays valid.
  // Doubling bounds what is kept by the size of the newest.
  template <class Purpose, class Exec>
  Scratch take(Exec const& exec, std::size_t bytes, bool keep_outgrown) {
    return take_in<typename ScratchMemory<Purpose, Exec>::type>(exec, Purpose::label, bytes,
                                                                keep_outgrown);
  }

  // Whether a call still holds what take() gave it.
  bool is_lent() const { return newest_.owner.use_count() > 1; }

private:
  static constexpr std::size_t min_bytes = 1024;

  template <class Memory, class Exec>
  [[gnu::noinline]] Scratch take_in(Exec const& exec, char const* label, std::size_t bytes,
                                    bool keep_outgrown) {
    newest_.fresh = newest_.data == nullptr || newest_.bytes < bytes;
    if (!newest_.fresh)
      return newest_;

    std::size_t const old_bytes = newest_.bytes;
    bytes = std::max({bytes, min_bytes, old_bytes + (keep_outgrown ? old_bytes : old_bytes / 8)});
    if (keep_outgrown && old_bytes != 0)
      outgrown_.push_back(newest_.owner);
    if (!keep_outgrown)
      outgrown_.clear();
    newest_ = {};

    std::size_t space = bytes + scratch_alignment;
    auto const owner = std::make_shared<Kokkos::View<char*, Memory>>(
        allocate<char, Exec, Memory>(exec, label, space));
    void* data = owner->data();
    newest_ = {owner, std::align(scratch_alignment, bytes, data, space), bytes, true};
    return newest_;
  }

  Scratch newest_;
  std::vector<std::shared_ptr<void>> outgrown_;
};

// For the carries of a scan's blocks or tiles.
struct CarryScratch {
  static constexpr char const* label = "scansion::scratch::carries";
  static constexpr bool fenced_on_return = false;
};

} // namespace scansion::detail
