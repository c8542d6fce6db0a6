// SPDX-License-Identifier: BSD-3-Clause
#pragma once

// Segmented scans across ranks. Only a rank's last segment can reach later ranks, and only its
// first can come from earlier ones. So it folds the last, scans the first on from what the others
// folded, and gives the rest to an ordinary segmented scan.

#include <scansion/detail/mpi/scan.hpp>
#include <scansion/detail/mpi/seams.hpp>

namespace scansion::detail::mpi {

template <class Heads>
using EndsOf = decltype(ends_of(std::declval<Heads>(), 0));

template <class T, class Heads>
struct SegmentsSummary {
  Carry<T, true> tail; // it restarts at a head after element 0
  EndsOf<Heads> ends;
};

template <class Heads>
struct StoreEnds {
  Heads heads;
  Index size;
  EndsOf<Heads>* address;

  KOKKOS_FUNCTION void operator()(Index /*only*/) const { *address = ends_of(heads, size); }
};

template <class Offset>
struct FindFall {
  Span<Offset const> offsets;

  KOKKOS_FUNCTION void operator()(Index s, FirstIndex& fall) const {
    if (offsets[s + 1] < offsets[s])
      fall.note(s + 1);
  }
};

// A pass of its own, which fences, so that the other ranks hear of a fall.
template <class Exec, class Offset>
void require_no_fall(Label const& call, Exec const& exec, Span<Offset const> offsets) {
  if (offsets.size < 2)
    return;
  auto const fall = reduce_indices<FirstIndex>(call / "check_offsets", exec, offsets.size - 1,
                                               FindFall<Offset>{offsets});
  if (fall.found())
    refuse(call, "offsets(", fall.index, ") is ", +fetch(call, exec, &offsets[fall.index]),
           ", which is less than the offset before it");
}

// The carry into this rank's first element: empty if that is a head.
template <class T, class Heads, class Op>
std::optional<T> share_tails(Exchange<SegmentsSummary<T, Heads>>& ranks,
                             std::optional<SegmentsSummary<T, Heads>> const& own,
                             Heads const& heads, Op const& op) {
  std::optional<T> before;
  EndsOf<Heads> const* left = nullptr;
  ranks.share(own, [&](int rank, SegmentsSummary<T, Heads> const& summary) {
    if (rank > ranks.rank())
      return;
    bool const is_earlier = rank < ranks.rank();
    if ((is_earlier && summary.tail.restarts) ||
        (left != nullptr && starts_segment(heads, *left, summary.ends)))
      before.reset();
    if (is_earlier)
      mpi::append(op, before, summary.tail.value);
    left = &summary.ends;
  });
  return before;
}

// Where the ordinary scan begins. From an edge of the Views' packs it is faster, and the results up
// to `head` are then overwritten. That needs their elements intact, and changes the grouping.
template <class Op, class Source, class T>
Index start_of_rest(Source const& input, Span<T> const& output, Index head) {
  constexpr Index aligned = 128;
  bool const may_overlap =
      !is_generated<Source> && !is_reproducible<Op> && !is_same_array(output, input);
  return may_overlap && head < input.size ? head / aligned * aligned : head;
}

template <class Exec, class Segments, class In, class Out, class Op, class Start>
void segmented_scan(Label const& call, Context<Exec> const& context, MPI_Comm comm,
                    Segments const& segments, In const& in, Out const& out, Op const& op,
                    Start const& start) {
  static_assert(
      !std::is_same_v<Segments, UniformSegments>,
      "Across ranks, describe segments with scansion::head_flags, keys or offsets: uniform "
      "ones depend on the lengths of all earlier ranks.");
  require_scan_types<Exec, In, Out, Op>();
  using T = typename Out::value_type;
  using Heads = decltype(segments.template checked_heads<Exec>(call, 0, writable_span(out)));
  using Summary = SegmentsSummary<T, Heads>;

  together<Summary>(call, comm, [&](Exchange<Summary>& ranks) {
    auto const form = checked_form<T, Op>(call, start);
    auto const input = source_of<Exec>(in);
    Index const size = input.size;
    auto const output = checked_output(call, "in", input, "out", out, size);
    // Any number of offsets will do, since a rank may lie inside one segment.
    Heads const heads =
        segments.template checked_heads<Exec>(call, is_offsets<Segments> ? 0 : size, output);
    if constexpr (is_offsets<Segments>)
      require_no_fall(call, context.exec, heads.offsets);

    InnerHeads inner;
    std::optional<Summary> own;
    if (size > 0 && !ranks.is_alone()) {
      own = blank<Summary>();
      detail::deliver<EndsOf<Heads>>(call, "ends", context, own->ends, [&](auto slot) {
        for_each_index(call / "read_ends", context.exec, 1,
                       StoreEnds<Heads>{heads, size, slot.address});
        inner = find_inner_heads(call, context.exec, heads, size);
      });
      if (!ranks.is_last())
        own->tail = {
            fold_part<T>(call, context, part_of(input, {inner.last, size}), size - inner.last, op),
            inner.last > 0};
    }
    auto const before = share_tails(ranks, own, heads, op);

    Range const first{0, before ? lesser(inner.first, size) : 0};
    Range const rest{start_of_rest<Op>(input, output, first.end), size};
    scan_part(call, context, part_of(input, rest), heads_after(heads, rest.begin),
              part_of(output, rest), op, form);
    if (before)
      scan_on(call, context, *before, part_of(input, first), part_of(output, first), op, form);
  });
}

} // namespace scansion::detail::mpi
