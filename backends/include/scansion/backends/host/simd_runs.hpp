// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The runs of the fixed grouping, one in each lane of a vector. Every lane makes the very
// operations of a scalar loop over its run, so the bits are the same.

#include <scansion/backends/common/fixed_grouping.hpp>
#include <scansion/backends/host/simd.hpp>
#include <scansion/backends/host/streaming.hpp>

#include <cstring>

namespace scansion::detail::host {

// Each call returns whether it has done the work.
template <class Problem, class = void>
struct SimdRuns {
  static bool fold(Problem const& /*problem*/, Range /*tile*/, RunCarries<Problem>& /*runs*/) {
    return false;
  }

  template <class RunningAt>
  static bool scan(Problem const& /*problem*/, Range /*tile*/, RunningAt const& /*running_at*/) {
    return false;
  }
};

#ifdef SCANSION_DETAIL_HAS_SIMD

template <class Problem>
class SimdRuns<Problem, std::enable_if_t<!Problem::segmented &&
                                         is_one_of<typename Problem::value_type, float, double> &&
                                         is_one_of<Bare<typename Problem::op_type>, Sum, Prod>>> {
  using T = typename Problem::value_type;
  using V = Simd<T, Bare<typename Problem::op_type>>;
  using Values = typename V::Values;

  static constexpr int lanes = V::lanes;
  static constexpr int run = fixed_run<T>;

  // A batch is several vectors of runs, since each chain of operations waits on itself. It is also
  // whole cache lines.
  static constexpr int chains = 4;
  static constexpr int batch = chains * lanes;

public:
  static bool fold(Problem const& problem, Range tile, RunCarries<Problem>& runs) {
    T const* const in = dense_data<T const>(problem.source);
    if (in == nullptr || tile.end == problem.size)
      return false;
    for (int r = 0; r < runs_a_tile; r += batch) {
      T const* const first = in + tile.begin + r * run;
      Values folded[chains];
      for (Values& chain : folded)
        chain = V::splat(V::identity());
      for (int k = 0; k < run; k += lanes) {
        for (int ahead = 0; ahead < batch * lanes; ahead += cache_line / sizeof(T))
          prefetch_beyond(first + k * batch + ahead, batch * run * sizeof(T));
        for (int c = 0; c < chains; ++c)
          for (Values const column : load(first + c * lanes * run + k).columns)
            folded[c] = V::apply(folded[c], column);
      }
      std::memcpy(&runs[r], folded, sizeof folded);
    }
    return true;
  }

  // The last tile goes to the scalar loops, which also report the total.
  template <class RunningAt>
  static bool scan(Problem const& problem, Range tile, RunningAt const& running_at) {
    T const* const in = dense_data<T const>(problem.source);
    T* const out = dense_data<T>(problem.sink);
    if (in == nullptr || out == nullptr || tile.end == problem.size)
      return false;
    bool const streaming = worth_streaming(in, out, problem.size);
    for (int r = 0; r < runs_a_tile; r += batch) {
      T starts[batch];
      for (int b = 0; b < batch; ++b)
        starts[b] = running_at(r + b);
      Index const first = tile.begin + r * run;
      if (first == 0 && !Problem::has_init)
        starts[0] = V::identity();
      if (streaming) {
        Values staged[batch * run / lanes];
        scan_batch(in + first, starts, reinterpret_cast<T*>(staged));
        for (int v = 0; v < batch * run / lanes; ++v)
          V::stream(out + first + v * lanes, staged[v]);
      } else {
        scan_batch(in + first, starts, out + first);
      }
    }
    if (streaming)
      V::finish_streaming();
    return true;
  }

private:
  // The next elements of `lanes` runs: column j holds element j of each.
  struct Square {
    Values columns[lanes];
  };

  [[gnu::always_inline]] static Square load(T const* first) {
    Square square;
    for (int j = 0; j < lanes; ++j)
      std::memcpy(&square.columns[j], first + j * run, sizeof(Values));
    V::transpose(square.columns);
    return square;
  }

  static void scan_batch(T const* in, T const* starts, T* out) {
    Values running[chains];
    std::memcpy(running, starts, sizeof running);
    for (int k = 0; k < run; k += lanes) {
      for (int c = 0; c < chains; ++c) {
        Square square = load(in + c * lanes * run + k);
        for (Values& column : square.columns) {
          Values const before = running[c];
          running[c] = V::apply(before, column);
          column = Problem::exclusive ? before : running[c];
        }
        V::transpose(square.columns);
        for (int j = 0; j < lanes; ++j)
          std::memcpy(out + (c * lanes + j) * run + k, &square.columns[j], sizeof(Values));
      }
    }
  }
};

#endif

} // namespace scansion::detail::host
