# SPDX-License-Identifier: BSD-3-Clause
"""The tables of the calls on arrays, by the names under which the manual shows them."""

from collections.abc import Iterable

from .table import Column, Table, peer, power, share_of_copy

SCANSION = Column("Scansion")
SPACES = {"GPU": "Cuda", "CPU": "OpenMP"}
LENGTHS = {
    "mean length 1": "length_1",
    "mean length 12": "length_12",
    "mean length 77": "length_77",
    "mean length 1,838": "length_1838",
    "power law": "power_law",
    "one segment": "one_huge",
}
NUMBERS = {f"`{name}`": name for name in ("int32", "float", "double")}


def sized(name: str, exponents: Iterable[int], title: str = "") -> dict[str, str]:
    """The cases of one input at these powers of two."""
    title = title or f"`{name}`"
    return {f"{title}, {power(e)}": f"{name}/{2**e}" for e in exponents}


def on(processor: str, cases: dict[str, str]) -> dict[str, str]:
    return {f"{processor}, {row}": f"{SPACES[processor]}/{case}" for row, case in cases.items()}


def on_both(cases: dict[str, str]) -> dict[str, str]:
    return on("GPU", cases) | on("CPU", cases)


def with_vector_lengths(method: str) -> str:
    return " ".join(f"{method}_vector{lanes}" for lanes in (4, 8, 16, 32))


SCANS = {
    "cuda_scan": Table(
        "one call",
        "µs",
        "scan/Cuda/{case}/{method}",
        sized("int32", (10, 16, 18, 20, 22, 24, 26, 28)),
        [SCANSION, share_of_copy(), peer("CUB", "cub"), peer("`Kokkos::parallel_scan`", "kokkos")],
    ),
    "queued_scan": Table(
        "queued calls",
        "µs",
        "scan_queued/Cuda/{case}/{method}",
        sized("int32", (12, 16, 20, 22, 24, 26))
        | sized("int64", (20, 21, 22, 24, 26))
        | sized("double", (20, 22, 24, 26)),
        [SCANSION, share_of_copy(), peer("CUB", "cub")],
    ),
    "floating_scan": Table(
        "one call",
        "µs",
        "scan/Cuda/{case}/{method}",
        sized("float", [28]) | sized("double", [28]),
        [
            SCANSION,
            Column("`reproducible`", "scansion_reproducible"),
            peer("CUB", "cub"),
            peer("CUB, `run_to_run`", "cub_run_to_run"),
        ],
    ),
    "scan_types": Table(
        "one call",
        "µs",
        "scan_types/Cuda/{case}/{method}",
        sized("int8", [28])
        | sized("int16", [28])
        | sized("misaligned_int32", [28], "`int32`, misaligned")
        | sized("affine_maps", [28], "affine maps of 4 bytes")
        | sized("24_bytes", [26], "24-byte values"),
        [SCANSION, peer("CUB", "cub")],
    ),
    "host_scan": Table(
        "16 threads",
        "µs",
        "scan/OpenMP/{case}/{method}",
        sized("int32", (10, 14, 16, 18, 20, 22, 24, 27))
        | sized("double", [27])
        | {f"1 thread, `int32`, {power(27)}": f"one_thread:int32/{2**27}"}
        | {f"2 threads, `int32`, {power(27)}": f"two_threads:int32/{2**27}"},
        [
            SCANSION,
            share_of_copy(),
            peer("`Kokkos::parallel_scan`", "kokkos"),
            peer("serial loop", "loop"),
        ],
    ),
    "parallel_scan": Table(
        "sum with a total",
        "µs",
        "parallel_scan/{case}/{method}",
        on_both({"`int32`, 100": "int32_total/100"} | sized("int32_total", [24], "`int32`")),
        [SCANSION, peer("`Kokkos::parallel_scan`", "kokkos")],
    ),
    "compact": Table(
        "`int32`",
        "µs",
        "compact/Cuda/{case}/{method}",
        sized("50_percent", [20], "50% kept")
        | {f"{kept}% kept, {power(26)}": f"{kept}_percent/{2**26}" for kept in (5, 50, 95)},
        [SCANSION, peer("CUB", "cub"), peer("`Kokkos::parallel_scan`", "kokkos")],
    ),
}

SEGMENTS = {
    "segmented_scan": Table(
        f"GPU, {power(28)} `int32`",
        "µs",
        f"segmented/Cuda/{{case}}/{2**28}/{{method}}",
        LENGTHS,
        [
            Column("by offsets", "scansion_offsets"),
            share_of_copy("scansion_offsets"),
            Column("by byte flags", "scansion_flags8"),
            peer("CUB by offsets", "cub_offsets"),
            peer("CUB by byte keys", "cub_keys8"),
        ],
    ),
    "host_segmented_scan": Table(
        f"CPU, {power(27)} `int32`",
        "ms",
        f"segmented/OpenMP/{{case}}/{2**27}/{{method}}",
        {row: LENGTHS[row] for row in ("mean length 1", "mean length 77", "power law")},
        [Column("by offsets", "scansion_offsets"), share_of_copy("scansion_offsets")],
    ),
    "segmented_reduce": Table(
        f"{power(26)} `int32`",
        "µs",
        "segmented_reduce/{case}/{method}",
        on_both({row: f"{case}/{2**26}" for row, case in LENGTHS.items()})
        | on("GPU", {f"mean length 1,838, only {power(20)}": f"length_1838/{2**20}"}),
        [SCANSION, peer("CUB, or the row loop", "cub row_loop")],
    ),
}

SUMS = {
    "parallel_reduce": Table(
        "sums of `double`",
        "µs",
        "parallel_reduce/{case}/{method}",
        on_both(
            {"one sum, 1,000": "double/1000"}
            | sized("double", (20, 26), "one sum")
            | sized("eight_doubles", [20], "eight sums")
        ),
        [SCANSION, peer("`Kokkos::parallel_reduce`", "kokkos")],
    ),
    "reduce": Table(
        "GPU",
        "µs",
        "reduce/Cuda/{case}/{method}",
        sized("double", (20, 26)),
        [
            Column("`reduce`, `reproducible`", "scansion_reproducible"),
            peer("CUB, `gpu_to_gpu`", "cub_gpu_to_gpu"),
            peer("CUB", "cub"),
        ],
    ),
    "binning": Table(
        "keys",
        "µs",
        "bin_by_key/{case}/{method}",
        on("GPU", sized("nearly_sorted", (15, 20, 22, 24), "nearly sorted"))
        | on("GPU", sized("random", (20, 24), "random"))
        | on("GPU", sized("one_heavy_bin", [20], "90% in one bin"))
        | on(
            "CPU", sized("nearly_sorted", [20], "nearly sorted") | sized("random", [20], "random")
        ),
        [SCANSION, peer("`Kokkos::BinSort`", "kokkos_bin_sort"), peer("CUB's radix sort", "cub")],
    ),
    "scattered_sums": Table(
        "10⁶ atoms",
        "ms",
        "scattered_sums/{case}/1000000/{method}",
        on_both(
            {"pair forces": "pair_forces", "bonded forces": "bonded_forces", "grid": "grid_charges"}
        ),
        [
            Column("accumulator"),
            Column("two words", "scansion_wide"),
            peer("atomics, or `ScatterView`", "atomics scatter_view"),
        ],
        left_out="OpenMP.*atomics",
    ),
}

COLLECTIVES = {
    "warps": Table(
        "warp",
        "µs",
        "{case}/{method}",
        {
            "scan, `int32`": "warp_scan/Cuda/int32",
            "scan, `double`": "warp_scan/Cuda/double",
            "scan, 128 bytes": "warp_scan/Cuda/bytes_128",
            "reduction, `double`": "warp_reduce/Cuda/double",
        },
        [Column("`Warp`"), Column("`SharedWarp`", "scansion_shared"), peer("CUB", "cub")],
    ),
    "team_scan": Table(
        "team scan",
        "µs",
        "team_scan/Cuda/{case}/{method}",
        NUMBERS,
        [Column("`Team`"), peer("CUB", "cub_warps cub_raking"), peer("Kokkos", "kokkos")],
    ),
    "team_reduce": Table(
        "team reduction",
        "µs",
        "team_reduce/Cuda/{case}/{method}",
        NUMBERS,
        [
            Column("`reduce_to_first`", "scansion_to_first"),
            Column("`reduce`"),
            peer("CUB", "cub_warps cub_raking"),
        ],
    ),
    "neighbor_filter": Table(
        "compaction of rows",
        "µs",
        f"neighbor_filter/Cuda/{{case}}/{2**24}/{{method}}",
        {f"{length} neighbors": f"length_{length}" for length in (20, 77, 400)},
        [
            Column("`nested_compact`", with_vector_lengths("scansion")),
            peer("Kokkos' nested reduction and scan", with_vector_lengths("kokkos")),
        ],
    ),
}

TABLES = SCANS | SEGMENTS | SUMS | COLLECTIVES
