// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// The inner loops of a scan, a vector at a time.
//
// Vectors are cut by element index, never by address, so floating results do not depend on the
// alignment or the stride of a View.

#include <scansion/backends/common/scan/serial_scan.hpp>
#include <scansion/backends/host/simd/streaming.hpp>
#include <scansion/backends/host/simd/vectors.hpp>
#include <scansion/backends/host/workers.hpp>

#include <array>
#include <cstring>

namespace scansion::detail::host {

// For problems with has_simd.
template <class Problem>
class SimdLoops;

#ifdef SCANSION_DETAIL_HAS_SIMD

template <class Problem>
class SimdLoops {
  using T = typename Problem::value_type;
  static constexpr bool is_wide = is_integer<T> && sizeof(T) >= 4 && !Problem::segmented &&
                                  std::is_same_v<decltype(Problem::source), Span<T const>>;
  static constexpr int vector_bytes = is_wide ? widest_vector_bytes : pack_bytes;
  using V = Simd<T, typename Problem::op_type, vector_bytes>;
  using Values = typename V::Values;

public:
  // While it scans, it prefetches the input `ahead` elements on, or with 0 what comes next.
  SimdLoops(Problem const& problem, Index ahead)
      : in_(dense_data<T const>(problem.source)), out_(dense_data<T>(problem.sink)),
        ahead_bytes_(ahead * sizeof(T)), streaming_(worth_streaming(in_, out_, problem.size)) {}

  T fold(Problem const& problem, Range range) const {
    return in_ != nullptr ? fold_with(problem, range, DenseLoad{in_, 0})
                          : fold_with(problem, range, Gather{problem});
  }

  template <class Marks>
  T scan(Problem const& problem, Range range, Marks const& heads, T running) const {
    Range const body{range.begin, range.end - range.size() % line};
    if (in_ == nullptr || out_ == nullptr) {
      running = scan_with(problem, body, heads, running, Gather{problem}, Scatter{problem});
    } else if (streaming_) {
      running = scan_with(problem, body, heads, running, StreamingLoad{{in_, ahead_bytes_}},
                          StreamingStore{out_});
      V::finish_streaming();
    } else {
      running =
          scan_with(problem, body, heads, running, DenseLoad{in_, ahead_bytes_}, DenseStore{out_});
    }
    return ScalarLoops{}.scan(problem, Range{body.end, range.end}, heads, running);
  }

private:
  static constexpr int vectors_per_line = cache_line / vector_bytes;
  static constexpr int line = vectors_per_line * V::lanes;

  struct DenseLoad {
    T const* data;
    std::uintptr_t ahead_bytes;
    Values operator()(Index i) const {
      Values v;
      std::memcpy(&v, data + i, sizeof v);
      return v;
    }
    [[gnu::always_inline]] void prefetch(Index i) const {
      prefetch_beyond(data + i, greater<std::uintptr_t>(ahead_bytes, tuning::host_prefetch_bytes));
    }
  };

  struct StreamingLoad : DenseLoad {
    [[gnu::always_inline]] void prefetch(Index i) const {
      prefetch_beyond(this->data,
                      greater(this->ahead_bytes, stripe_bytes) + across_pages(i * sizeof(T)));
    }
  };

  struct Gather {
    LocalCopy<Problem> problem;
    template <int... J>
    Values load(Index i, std::integer_sequence<int, J...> /*lanes*/) const {
      return Values{problem.load(i + J)...};
    }
    Values operator()(Index i) const { return load(i, typename V::LaneIndices{}); }
    void prefetch(Index /*i*/) const {}
  };

  struct DenseStore {
    T* data;
    void operator()(Index i, Values v) const { std::memcpy(data + i, &v, sizeof v); }
  };

  struct StreamingStore {
    T* data;
    void operator()(Index i, Values v) const { V::stream(data + i, v); }
  };

  struct Scatter {
    LocalCopy<Problem> problem;
    void operator()(Index i, Values v) const {
      for (int j = 0; j < V::lanes; ++j)
        problem.store(i + j, v[j]);
    }
  };

  // Folds Count vectors into one. Floating lanes must each cover adjacent elements: a lane that
  // took every fourth of 2, 0.5, 2, 0.5, ... would overflow where no run of them does.
  template <int Count, class Load>
  [[gnu::always_inline]] static Values fold_vectors(Load const& load, Index i) {
    if constexpr (Count == 1) {
      return load(i);
    } else {
      Values const left = fold_vectors<Count / 2>(load, i);
      Values const right = fold_vectors<Count / 2>(load, i + Count / 2 * V::lanes);
      return is_integer<T> ? V::apply(left, right) : V::apply_pairs(left, right);
    }
  }

  template <int Count, class Load>
  [[gnu::always_inline]] static T fold_to_value(Load const& load, Index i) {
    return scan_lanes<1>(fold_vectors<Count>(load, i), 0)[V::lanes - 1];
  }

  template <class Load>
  static T fold_with(Problem const& problem, Range range, Load const load) {
    constexpr int vectors = 16;
    T folded = V::identity();
    Index i = range.begin;
    for (; i + vectors * V::lanes <= range.end; i += vectors * V::lanes) {
      for (int k = 0; k < vectors * V::lanes; k += line)
        load.prefetch(i + k);
      folded = problem(folded, fold_to_value<vectors>(load, i));
    }
    for (; i + line <= range.end; i += line)
      folded = problem(folded, fold_to_value<vectors_per_line>(load, i));
    for (; i < range.end; ++i)
      folded = problem(folded, problem.load(i));
    return folded;
  }

  // `v`, with `other` in each lane that has a head among the last Reach lanes, itself included.
  template <int Reach>
  static Values after_heads(Values v, [[maybe_unused]] Values other,
                            [[maybe_unused]] unsigned heads) {
    if constexpr (Problem::segmented)
      return V::select(V::template clear_of<Reach>(heads), v, other);
    else
      return v;
  }

  // An inclusive scan across the lanes.
  template <int Step>
  [[gnu::always_inline]] static Values scan_lanes(Values v, unsigned heads) {
    if constexpr (Step >= V::lanes) {
      return v;
    } else {
      Values const identity = V::splat(V::identity());
      Values const left = V::template left_operands<Step>(v, identity);
      return scan_lanes<2 * Step>(V::apply(after_heads<Step>(left, identity, heads), v), heads);
    }
  }

  // Takes a vector into `running`, whose lanes are all equal, and returns its results.
  [[gnu::always_inline]] static Values advance(Values& running, Values v, Values init,
                                               unsigned heads) {
    Values const before = running;
    Values const local = scan_lanes<1>(v, heads);
    Values const results = V::apply(after_heads<V::lanes>(before, init, heads), local);
    // Both are the last result. The second keeps the shuffle out of the chain between vectors.
    running = Problem::segmented ? V::splat_last(results) : V::apply(before, V::splat_last(local));
    if constexpr (Problem::exclusive && is_integer<T> && is_sum<typename Problem::op_type>)
      return V::subtract(results, v); // exact for integers, and cheaper than a shift
    else if constexpr (Problem::exclusive)
      return after_heads<1>(V::shift_up(results, before), init, heads);
    else
      return results;
  }

  template <class Marks, class Load, class Store>
  static T scan_with(Problem const& problem, Range body, Marks const& heads, T start,
                     Load const load, Store const store) {
    T init = V::identity();
    if constexpr (Problem::has_init)
      init = problem.form.init;
    Values const inits = V::splat(init);
    Values running = V::splat(body.begin == 0 ? init : start);
    [[maybe_unused]] Values all_bits{};
    for (Index i = body.begin; i < body.end; i += line) {
      load.prefetch(i);
      HeadWord const line_heads = heads.from(i);
      unrolled<vectors_per_line>([&](int j) SCANSION_DETAIL_INLINED {
        int const k = j * V::lanes;
        Values elements = load(i + k);
        if constexpr (Problem::must_rise) // or GCC 12 takes them apart on the stack
          elements = V::concealed(elements);
        Values const results =
            advance(running, elements, inits, Problem::segmented ? line_heads >> k : 0);
        store(i + k, results);
        if constexpr (Problem::must_rise)
          all_bits |= elements | results;
      });
    }
    // The running value can fall only if it, or an element, has the top bit.
    if constexpr (Problem::must_rise) {
      all_bits |= running;
      std::uint64_t top_bits = 0;
      for (std::uint64_t const word : V::template as<std::array<std::uint64_t, vector_bytes / 8>>(
               all_bits & V::splat(top_bit<T>)))
        top_bits |= word;
      if (top_bits != 0)
        problem.refuse_first_fall(body, problem.sink, running[0]);
    }
    return running[0];
  }

  T const* in_;
  T* out_;
  std::uintptr_t ahead_bytes_;
  bool streaming_;
};

#endif

} // namespace scansion::detail::host
