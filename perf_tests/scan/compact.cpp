// SPDX-License-Identifier: BSD-3-Clause
// Keeping a share of the elements of an array: compact beside Kokkos::parallel_scan and CUB's
// select.

#include "scan/data.hpp"

#include <scansion/compact.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include <cub/device/device_select.cuh>
#endif

namespace scansion::perf {
namespace {

// An element is twice its index, plus one if it is to be kept.
struct IsOdd {
  KOKKOS_FUNCTION bool operator()(int element) const { return (element & 1) != 0; }
};

template <class Exec>
struct Selection {
  int size;
  int percent;
  Array<int, Exec> in = arena_array<int, Exec, 0>(size);
  Array<int, Exec> out = arena_array<int, Exec, 1>(size);
  Array<int, Exec> count = arena_array<int, Exec, 2>(1);

  KOKKOS_FUNCTION void operator()(Index i) const {
    in(i) = static_cast<int>(2 * i) + (static_cast<int>(hash(i) % 100) < percent ? 1 : 0);
    out(i) = 0;
    if (i == 0)
      count(0) = -1;
  }

  // The output must rise, and hold as many of the odd elements as there are. The high half of the
  // sum counts its faults, and the low half the odd elements.
  KOKKOS_FUNCTION void operator()(Index i, Checksum& found) const {
    bool const is_right = i < count(0) ? IsOdd{}(out(i)) && in(out(i) / 2) == out(i) &&
                                             (i == 0 || out(i - 1) < out(i))
                                       : out(i) == 0;
    found.sum += (is_right ? 0 : std::uint64_t{1} << 32) + (IsOdd{}(in(i)) ? 1 : 0);
  }
};

template <class Exec>
struct Keep {
  Array<int, Exec> in;

  KOKKOS_FUNCTION bool operator()(int i) const { return IsOdd{}(in(i)); }
};

template <class Exec>
struct Emit {
  Array<int, Exec> in;
  Array<int, Exec> out;

  KOKKOS_FUNCTION void operator()(int i, int position) const { out(position) = in(i); }
};

template <class Exec>
struct SelectByScan {
  Selection<Exec> data;

  KOKKOS_FUNCTION void operator()(int i, int& position, bool is_final) const {
    if (int const element = data.in(i); IsOdd{}(element)) {
      if (is_final)
        data.out(position) = element;
      ++position;
    }
    if (is_final && i == data.size - 1)
      data.count(0) = position;
  }
};

// make_call(data) returns the call to time. The count stays in the space's memory.
template <class Exec, class MakeCall>
void add_selection(char const* who, int percent, Index size, MakeCall const& make_call) {
  add<Exec>({"compact", std::to_string(percent) + "_percent", size, who}, [=](Trial& trial) {
    Exec const exec;
    Selection<Exec> const data{static_cast<int>(size), percent};
    detail::for_each_index("fill", exec, size, data);
    trial.seconds = sample(exec, make_call(data));
    int const count = detail::fetch("count", exec, data.count.data());
    trial.bytes = bytes_of(data.in) + count * Index{sizeof(int)};
    require(detail::reduce_indices<Checksum>("verify", exec, size, data).sum ==
                static_cast<std::uint64_t>(count),
            "wrong elements");
  });
}

template <class Exec>
void add_selections(int percent, Index size) {
  add_selection<Exec>("scansion", percent, size, [](Selection<Exec> const& data) {
    return [&data, exec = Exec{}] {
      scansion::compact(exec, data.size, Keep<Exec>{data.in}, Emit<Exec>{data.in, data.out},
                        Kokkos::subview(data.count, 0));
    };
  });
  add_selection<Exec>("kokkos", percent, size, [](Selection<Exec> const& data) {
    using Policy = Kokkos::RangePolicy<Exec, Kokkos::IndexType<int>>;
    return [&data, policy = Policy(0, data.size)] {
      Kokkos::parallel_scan("select", policy, SelectByScan<Exec>{data});
    };
  });
#ifdef KOKKOS_ENABLE_CUDA
  if constexpr (std::is_same_v<Exec, Kokkos::Cuda>) {
    add_selection<Exec>("cub", percent, size, [](Selection<Exec> const& data) {
      return Cub([&data](void* temporary, std::size_t& bytes, cudaStream_t stream) {
        return cub::DeviceSelect::If(temporary, bytes, data.in.data(), data.out.data(),
                                     data.count.data(), data.size, IsOdd{}, stream);
      });
    });
  }
#endif
}

template <class Exec>
void add_compactions() {
  for (int const percent : {5, 50, 95})
    for (Index const size : sizes({1 << 20}, {1 << 16, 1 << 20, 1 << 22, 1 << 26}))
      add_selections<Exec>(percent, size);
}

[[maybe_unused]] bool const compactions_added =
    add_for_spaces(add_compactions<Device>, add_compactions<Host>);

} // namespace
} // namespace scansion::perf
