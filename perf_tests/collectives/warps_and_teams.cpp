// SPDX-License-Identifier: BSD-3-Clause
// Warp and team collectives beside CUB's and Kokkos' own, all in the same Kokkos kernel. Each
// thread makes many calls on values in registers, so memory plays no part.

#include "scan/data.hpp"

#include <scansion/team.hpp>
#include <scansion/warp.hpp>

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

namespace scansion::perf {
namespace {

using Kokkos::Cuda;
using Member = Kokkos::TeamPolicy<Cuda>::member_type;

constexpr int team_size = 256;
constexpr int warps = team_size / 32;
constexpr int rounds = 256;

// A sum of several words, for the choice between shuffles and shared memory. No two words are
// equal, or a compiler would scan them once.
template <int Size>
struct Wide {
  int words[Size];

  Wide() = default;
  KOKKOS_FUNCTION explicit Wide(int x) {
    for (int w = 0; w < Size; ++w)
      words[w] = x * (w + 1);
  }
  KOKKOS_FUNCTION Wide operator+(Wide other) const {
    for (int w = 0; w < Size; ++w)
      other.words[w] += words[w];
    return other;
  }
  KOKKOS_FUNCTION bool operator==(Wide const& other) const {
    bool equal = true;
    for (int w = 0; w < Size; ++w)
      equal = equal && words[w] == other.words[w];
    return equal;
  }
};

enum class Result { Inclusive, Exclusive, TotalInFirst };

// A Call has run(member, x), its `result`, and the `width` of its groups.
template <int Width, Result What>
struct Gives {
  static constexpr int width = Width;
  static constexpr Result result = What;
};

template <class T>
struct WarpScanByShuffles : Gives<32, Result::Inclusive> {
  __device__ static T run(Member const& /*member*/, T x) {
    return Warp<>().inclusive_scan(x).value;
  }
};

template <class T>
struct WarpScanInSharedMemory : Gives<32, Result::Inclusive> {
  __device__ static T run(Member const& member, T x) {
    __shared__ typename SharedWarp<T>::Storage storage[warps];
    return SharedWarp<T>(storage[member.team_rank() / 32]).inclusive_scan(x).value;
  }
};

template <class T>
struct CubWarpScan : Gives<32, Result::Inclusive> {
  __device__ static T run(Member const& member, T x) {
    __shared__ typename cub::WarpScan<T>::TempStorage storage[warps];
    cub::WarpScan<T>(storage[member.team_rank() / 32]).InclusiveSum(x, x);
    return x;
  }
};

template <class T>
struct WarpReduce : Gives<32, Result::TotalInFirst> {
  __device__ static T run(Member const& /*member*/, T x) { return Warp<>().reduce(x); }
};

template <class T>
struct CubWarpReduce : Gives<32, Result::TotalInFirst> {
  __device__ static T run(Member const& member, T x) {
    __shared__ typename cub::WarpReduce<T>::TempStorage storage[warps];
    return cub::WarpReduce<T>(storage[member.team_rank() / 32]).Sum(x);
  }
};

template <class T>
struct TeamScan : Gives<team_size, Result::Exclusive> {
  __device__ static T run(Member const& member, T x) {
    return Team(member).exclusive_scan(x, 0).value;
  }
};

template <class T>
struct KokkosTeamScan : Gives<team_size, Result::Exclusive> {
  __device__ static T run(Member const& member, T x) { return member.team_scan(x); }
};

// Kokkos' own way to a scan with its total, which Scansion's gives too.
template <class T>
struct KokkosTeamScanAndTotal : Gives<team_size, Result::Exclusive> {
  __device__ static T run(Member const& member, T x) {
    T const before = member.team_scan(x);
    T total = before + x;
    member.team_broadcast(total, team_size - 1);
    return before;
  }
};

template <class T, cub::BlockScanAlgorithm Algorithm>
struct CubBlockScan : Gives<team_size, Result::Exclusive> {
  __device__ static T run(Member const& /*member*/, T x) {
    using Scan = cub::BlockScan<T, 1, Algorithm, team_size>;
    __shared__ typename Scan::TempStorage storage;
    Scan(storage).ExclusiveSum(x, x);
    __syncthreads(); // before the storage is used again
    return x;
  }
};

template <class T>
struct TeamReduce : Gives<team_size, Result::TotalInFirst> {
  __device__ static T run(Member const& member, T x) { return Team(member).reduce(x); }
};

template <class T>
struct TeamReduceToFirst : Gives<team_size, Result::TotalInFirst> {
  __device__ static T run(Member const& member, T x) { return Team(member).reduce_to_first(x); }
};

// Like reduce_to_first, this gives the total to the first thread alone.
template <class T, cub::BlockReduceAlgorithm Algorithm>
struct CubBlockReduce : Gives<team_size, Result::TotalInFirst> {
  __device__ static T run(Member const& /*member*/, T x) {
    using Reduce = cub::BlockReduce<T, 1, Algorithm, team_size>;
    __shared__ typename Reduce::TempStorage storage;
    x = Reduce(storage).Sum(x);
    __syncthreads();
    return x;
  }
};

// Thread r gives r % 5 + round. All sums are whole numbers that a float holds exactly.
template <class T, class Call>
struct Repeat {
  Array<T, Cuda> sums;

  __device__ void operator()(Member const& member) const {
    T x(member.team_rank() % 5);
    T sum(0);
#pragma unroll 4
    for (int round = 0; round < rounds; ++round, x = x + T(1))
      sum = sum + Call::run(member, x);
    sums(member.league_rank() * team_size + member.team_rank()) = sum;
  }
};

template <class T, class Call>
struct Verify {
  Array<T, Cuda> sums;

  KOKKOS_FUNCTION void operator()(Index i, detail::FirstIndex& wrong) const {
    int const rank = static_cast<int>(i % team_size);
    int const first = rank - rank % Call::width;
    int const end = Call::result == Result::Exclusive   ? rank
                    : Call::result == Result::Inclusive ? rank + 1
                                                        : first + Call::width;
    int expected = 0;
    for (int r = first; r < end; ++r)
      expected += r % 5 * rounds + rounds * (rounds - 1) / 2;
    if ((Call::result != Result::TotalInFirst || rank == first) && !(sums(i) == T(expected)))
      wrong.note(i);
  }
};

template <class T, class Call>
void add_call(char const* family, std::string const& type, char const* who) {
  add<Cuda>({family, type, 0, who}, [](Trial& trial) {
    Cuda const exec;
    int const teams = 32 * exec.cuda_device_prop().multiProcessorCount;
    auto const sums = arena_array<T, Cuda, 0>(teams * team_size);
    detail::cuda::check("clear", cudaMemset(sums.data(), 0xff, sums.size() * sizeof(T)));
    Kokkos::TeamPolicy<Cuda> const policy(exec, teams, team_size);
    trial.seconds =
        sample(exec, [&] { Kokkos::parallel_for("repeat", policy, Repeat<T, Call>{sums}); });
    require(!detail::reduce_indices<detail::FirstIndex>("verify", exec, sums.size(),
                                                        Verify<T, Call>{sums})
                 .found(),
            "wrong sums");
  });
}

template <class T>
void add_warp_scans(std::string const& type) {
  add_call<T, WarpScanByShuffles<T>>("warp_scan", type, "scansion");
  add_call<T, WarpScanInSharedMemory<T>>("warp_scan", type, "scansion_shared");
  add_call<T, CubWarpScan<T>>("warp_scan", type, "cub");
}

template <class T>
void add_calls(std::string const& type) {
  add_warp_scans<T>(type);
  add_call<T, WarpReduce<T>>("warp_reduce", type, "scansion");
  add_call<T, CubWarpReduce<T>>("warp_reduce", type, "cub");
  add_call<T, TeamScan<T>>("team_scan", type, "scansion");
  add_call<T, KokkosTeamScan<T>>("team_scan", type, "kokkos");
  add_call<T, KokkosTeamScanAndTotal<T>>("team_scan", type, "kokkos_with_total");
  add_call<T, CubBlockScan<T, cub::BLOCK_SCAN_WARP_SCANS>>("team_scan", type, "cub_warps");
  add_call<T, CubBlockScan<T, cub::BLOCK_SCAN_RAKING_MEMOIZE>>("team_scan", type, "cub_raking");
  add_call<T, TeamReduce<T>>("team_reduce", type, "scansion");
  add_call<T, TeamReduceToFirst<T>>("team_reduce", type, "scansion_to_first");
  add_call<T, CubBlockReduce<T, cub::BLOCK_REDUCE_WARP_REDUCTIONS>>("team_reduce", type,
                                                                    "cub_warps");
  add_call<T, CubBlockReduce<T, cub::BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY>>("team_reduce", type,
                                                                            "cub_raking");
}

void add_collectives() {
  add_calls<int>("int32");
  add_calls<float>("float");
  add_calls<double>("double");
  add_warp_scans<Wide<4>>("bytes_16");
  add_warp_scans<Wide<16>>("bytes_64");
  add_warp_scans<Wide<32>>("bytes_128");
}

[[maybe_unused]] bool const collectives_added = add_later(add_collectives);

} // namespace
} // namespace scansion::perf
