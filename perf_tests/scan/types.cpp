// SPDX-License-Identifier: BSD-3-Clause
// Inclusive scans of other types, operators and alignments: Scansion beside CUB.

#include "scan/data.hpp"

#include <scansion/scan.hpp>

namespace scansion::perf {
namespace {

// The map x -> a x + b on 16-bit numbers, as a << 16 | b. Composing them does not commute.
struct Compose {
  KOKKOS_FUNCTION std::uint32_t operator()(std::uint32_t f, std::uint32_t g) const {
    std::uint32_t const a = g >> 16 | 1U;
    return ((f >> 16 | 1U) * a) << 16 | ((a * f + g) & 0xffffU);
  }
};

struct ThreeWords {
  std::uint64_t x, y, z;

  ThreeWords() = default;
  KOKKOS_FUNCTION explicit ThreeWords(std::uint64_t bits) : x(bits), y(3 * bits), z(~bits) {}

  KOKKOS_FUNCTION ThreeWords operator+(ThreeWords sum) const {
    sum.x += x;
    sum.y += y;
    sum.z += z;
    return sum;
  }
  KOKKOS_FUNCTION bool operator==(ThreeWords const& other) const {
    return x == other.x && y == other.y && z == other.z;
  }
};

template <class T, class Op>
struct Arrays {
  T* in;
  T* out;

  KOKKOS_FUNCTION void operator()(Index i) const {
    in[i] = static_cast<T>(hash(i));
    out[i] = static_cast<T>(hash(~i));
  }

  KOKKOS_FUNCTION void operator()(Index i, detail::FirstIndex& wrong) const {
    if (!(out[i] == (i == 0 ? in[0] : Op{}(out[i - 1], in[i]))))
      wrong.note(i);
  }
};

// Both arrays start `skipped` elements after an aligned address.
template <class T, class Op, class Exec>
void add_type(std::string const& type, Index largest, int skipped = 0) {
  for (Index const size : sizes({largest / 4}, {largest})) {
    auto const add_scan = [&](std::string const& who, auto make_call) {
      add<Exec>({"scan_types", type, size, who}, [=](Trial& trial) {
        Array<T, Exec> const in(arena_array<T, Exec, 0>(size + skipped).data() + skipped, size);
        Array<T, Exec> const out(arena_array<T, Exec, 1>(size + skipped).data() + skipped, size);
        Arrays<T, Op> const arrays{in.data(), out.data()};
        detail::for_each_index("fill", Exec{}, size, arrays);
        trial.seconds = sample(Exec{}, make_call(in, out));
        trial.bytes = bytes_of(in, out);
        require(!detail::reduce_indices<detail::FirstIndex>("verify", Exec{}, size, arrays).found(),
                "wrong results");
      });
    };
    add_scan("scansion", [](Array<T, Exec> const& in, Array<T, Exec> const& out) {
      return [in, out, exec = Exec{}] { scansion::inclusive_scan(exec, in, out, Op{}); };
    });
#ifdef KOKKOS_ENABLE_CUDA
    if constexpr (std::is_same_v<Exec, Kokkos::Cuda>) {
      add_scan("cub", [](Array<T, Exec> const& in, Array<T, Exec> const& out) {
        return Cub([in, out](void* temporary, std::size_t& bytes, cudaStream_t stream) {
          auto const count = static_cast<int>(in.size());
          if constexpr (std::is_same_v<Op, Sum>) // for which CUB has its own tuning
            return cub::DeviceScan::InclusiveSum(temporary, bytes, in.data(), out.data(), count,
                                                 stream);
          else
            return cub::DeviceScan::InclusiveScan(temporary, bytes, in.data(), out.data(), Op{},
                                                  count, stream);
        });
      });
    }
#endif
  }
}

template <class Exec>
void add_types() {
  Index const largest = largest_size<Exec>();
  add_type<std::int8_t, Sum, Exec>("int8", largest);
  add_type<std::int16_t, Sum, Exec>("int16", largest);
  add_type<std::int64_t, Sum, Exec>("int64", largest);
  add_type<std::uint32_t, Compose, Exec>("affine_maps", largest);
  add_type<ThreeWords, Sum, Exec>("24_bytes", largest / 4);
  add_type<std::int32_t, Sum, Exec>("misaligned_int32", largest, 1);
}

[[maybe_unused]] bool const types_added = add_later(add_types<Device>);

} // namespace
} // namespace scansion::perf
