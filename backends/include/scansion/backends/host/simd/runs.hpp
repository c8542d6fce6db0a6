// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The runs of the fixed grouping, one in each lane of a vector. Every lane makes the very
// operations of a scalar loop over its run, so the bits are the same.

#include <scansion/backends/common/scan/fixed_grouping.hpp>
#include <scansion/backends/host/simd/streaming.hpp>
#include <scansion/backends/host/simd/vectors.hpp>
#include <scansion/backends/host/workers.hpp>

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
class SimdRuns<Problem,
               std::enable_if_t<
                   !Problem::segmented && is_one_of<typename Problem::value_type, float, double> &&
                   computes<Bare<typename Problem::op_type>, Operation::Sum, Operation::Prod>>> {
  using T = typename Problem::value_type;
  using V = Simd<T, Bare<typename Problem::op_type>>;
  using Values = typename V::Values;

  static constexpr int lanes = V::lanes;
  static constexpr int run = fixed_run<T>;

  // A batch is two vectors of runs, since each chain of operations waits on itself. It is also
  // whole cache lines.
  static constexpr int chains = 2;
  static constexpr int batch = chains * lanes;

public:
  [[gnu::flatten]] static bool fold(Problem const& problem, Range tile, RunCarries<Problem>& runs) {
    T const* const in = dense_data<T const>(problem.source);
    if (in == nullptr || tile.end == problem.size)
      return false;
    for (int r = 0; r < runs_per_tile; r += batch) {
      T const* const first = in + tile.begin + r * run;
      Values folded[chains];
      unrolled<chains>([&](int c) SCANSION_DETAIL_INLINED { folded[c] = V::splat(V::identity()); });
      for (int k = 0; k < run; k += lanes) {
        // As many lines of the next batch as this step reads of its own.
        for (int byte = 0; byte < batch * pack_bytes; byte += cache_line)
          prefetch_beyond(first + k * batch, batch * run * sizeof(T) + byte);
        unrolled<chains>([&](int c) SCANSION_DETAIL_INLINED {
          Square const square = load(first + c * lanes * run + k);
          unrolled<lanes>([&](int j) SCANSION_DETAIL_INLINED {
            folded[c] = apply(folded[c], square.columns[j]);
          });
        });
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
    T starts[runs_per_tile];
    for (int r = 0; r < runs_per_tile; ++r)
      starts[r] = running_at(r);
    if (tile.begin == 0 && !Problem::has_init)
      starts[0] = V::identity();

    if (worth_streaming(in, out, problem.size)) {
      stream_tile(in + tile.begin, starts, out + tile.begin);
    } else {
      for (int r = 0; r < runs_per_tile; r += batch)
        scan_batch(in + tile.begin + r * run, starts + r, out + tile.begin + r * run, [](int) {});
    }
    return true;
  }

private:
  // One step of a chain, which the compiler may not regroup with the next.
  [[gnu::always_inline]] static Values apply(Values left, Values right) {
    return relaxed_math ? V::concealed(V::apply(left, right)) : V::apply(left, right);
  }

  // The next elements of `lanes` runs: column j holds element j of each.
  struct Square {
    Values columns[lanes];
  };

  static Square load(T const* first) {
    Square square;
    unrolled<lanes>([&](int j) SCANSION_DETAIL_INLINED {
      std::memcpy(&square.columns[j], first + j * run, sizeof(Values));
    });
    V::transpose(square.columns);
    return square;
  }

  // Calls meanwhile(step) after each step, in which it writes `batch` vectors.
  template <class Meanwhile>
  [[gnu::flatten]] static void scan_batch(T const* in, T const* starts, T* out,
                                          Meanwhile const& meanwhile) {
    Values running[chains];
    std::memcpy(running, starts, sizeof running);
    for (int k = 0; k < run; k += lanes) {
      unrolled<chains>([&](int c) SCANSION_DETAIL_INLINED {
        Square square = load(in + c * lanes * run + k);
        unrolled<lanes>([&](int j) SCANSION_DETAIL_INLINED {
          Values const before = running[c];
          running[c] = apply(before, square.columns[j]);
          square.columns[j] = Problem::exclusive ? before : running[c];
        });
        V::transpose(square.columns);
        unrolled<lanes>([&](int j) SCANSION_DETAIL_INLINED {
          std::memcpy(out + (c * lanes + j) * run + k, &square.columns[j], sizeof(Values));
        });
      });
      meanwhile(k / lanes);
    }
  }

  // Stores around the cache must fill whole lines in order. So each batch goes to a stage, and
  // leaves from there while the next is scanned.
  static void stream_tile(T const* in, T const* starts, T* out) {
    constexpr int batches = runs_per_tile / batch;
    Values memory[2][batch * run / lanes];
    auto* const stages = &memory[0];
    auto const drain = [&](int b, int step) {
      unrolled<batch>([&](int v) SCANSION_DETAIL_INLINED {
        V::stream(out + b * batch * run + (step * batch + v) * lanes,
                  stages[b % 2][step * batch + v]);
      });
    };
    for (int b = 0; b < batches; ++b)
      scan_batch(in + b * batch * run, starts + b * batch, reinterpret_cast<T*>(stages[b % 2]),
                 [&](int step) {
                   if (b > 0)
                     drain(b - 1, step);
                 });
    for (int step = 0; step < run / lanes; ++step)
      drain(batches - 1, step);
    V::finish_streaming();
  }
};

#endif

} // namespace scansion::detail::host
