# SPDX-License-Identifier: BSD-3-Clause
"""The tables that need a program of their own: the portable back end, ranks, and memory."""

from .arrays import SCANSION, with_vector_lengths
from .graphs import KERNELS
from .table import Column, Table, peer, power

PORTABLE_CASES = {
    f"`int32` sum, {power(28)}": f"scan/Cuda/int32/{2**28}",
    "team scan, `int32`": "team_scan/Cuda/int32",
    "team scan, `double`": "team_scan/Cuda/double",
    "compaction of rows, 77 neighbors": f"neighbor_filter/Cuda/length_77/{2**24}",
    f"binning, nearly sorted, {power(20)}": f"bin_by_key/Cuda/nearly_sorted/{2**20}",
    f"binning, random, {power(24)}": f"bin_by_key/Cuda/random/{2**24}",
    "coloring, `stencil`": "cuda_graphs:color/Cuda/stencil",
    "coloring, `power_law`": "cuda_graphs:color/Cuda/power_law",
}

TABLES = {
    "portable": Table(
        "GPU",
        "µs",
        "{case}/{method}",
        PORTABLE_CASES,
        [
            Column("portable", f"scansion {with_vector_lengths('scansion')}", part="portable"),
            peer(
                "Kokkos, or Kokkos Kernels",
                f"kokkos {with_vector_lengths('kokkos')} kokkos_bin_sort {KERNELS}",
            ),
        ],
        left_out="power_law/kernels_vb",
    ),
    "scan_across_ranks": Table(
        "`int32` a rank",
        "µs",
        "across_ranks/{case}/{method}",
        {f"4 CPU ranks, {power(e)}": f"ranks_4:OpenMP/scan/{2**e}" for e in (10, 24)}
        | {f"2 GPU ranks, {power(e)}": f"cuda_ranks:Cuda/scan_on_rank_0/{2**e}" for e in (10, 28)},
        [Column("across ranks"), Column("the local scan", "local")],
    ),
    "color_across_ranks": Table(
        "CPU",
        "ms",
        "{case}/{method}",
        {
            f"`{graph}`, {ranks} rank{'s' * (ranks > 1)}": (
                f"ranks_{ranks}:color_across_ranks/OpenMP/{graph}"
            )
            for graph in ("stencil", "liquid")
            for ranks in (1, 4, 16)
        }
        | {
            "`stencil` at distance 2, 16 ranks": "ranks_16:distance_two_across_ranks/OpenMP/stencil"
        },
        [
            SCANSION,
            Column("rounds", shows="counter", counter="rounds"),
            Column("bytes sent", shows="counter", counter="most_bytes_sent"),
            peer("Zoltan", "zoltan_tuned"),
        ],
    ),
    "memory": Table(
        "peak",
        "",
        "memory/Cuda/{case}/{method}",
        {
            f"sum of {power(28)} `int32`": f"memory:scan/{2**28}",
            "then a segmented sum": f"memory:segmented/{2**28}",
            "`color`, `stencil`": "coloring_memory:color_stencil",
            "then `color`, `liquid`": "coloring_memory:color_liquid",
        },
        [
            Column("% of the input", shows="counter", counter="percent_of_input"),
            Column("bytes a vertex", shows="counter", counter="bytes_a_vertex"),
        ],
    ),
}
