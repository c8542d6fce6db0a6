# SPDX-License-Identifier: BSD-3-Clause
"""The tables of the calls on graphs and elements, by the names under which the manual shows them."""

from dataclasses import replace

from .arrays import SCANSION, SPACES, on, on_both
from .table import Column, Table, peer

KERNELS = "kernels_default kernels_vb kernels_vbbit kernels_vbcs"
COLPACK_ORDERS = (
    "natural",
    "largest_first",
    "dynamic_largest_first",
    "smallest_last",
    "incidence_degree",
    "distance_two_largest_first",
    "distance_two_smallest_last",
    "distance_two_incidence_degree",
)
MATRICES = ("hangGlider_2", "reorientation_1", "G51", "bcspwr06", "bcspwr09")


def named(*names: str) -> dict[str, str]:
    return {f"`{name}`": name for name in names}


MESHES = named("cloth", "stencil", "liquid")
MAIN_GRAPHS = MESHES | named("power_law")
ALL_GRAPHS = MAIN_GRAPHS | named(
    "seven_point", "odd_periodic_stencil", "sewn_cloth", "mesh", "shuffled_mesh", "tiny_cloth"
)


def coloring(processor: str) -> Table:
    return Table(
        processor,
        "ms",
        f"color/{SPACES[processor]}/{{case}}/{{method}}",
        ALL_GRAPHS,
        [Column("on a view"), Column("built", "scansion_built"), peer("Kokkos Kernels", KERNELS)],
        left_out="Cuda/power_law/kernels_vb",
    )


COLORINGS = {
    "cuda_coloring": coloring("GPU"),
    "host_coloring": coloring("CPU"),
    "serial_coloring": Table(
        "one thread",
        "ms",
        "color/OpenMP/{case}/{method}",
        {row: f"one_thread:{case}" for row, case in MAIN_GRAPHS.items()},
        [SCANSION, peer("serial loop", "serial_loop")],
    ),
    "orders": Table(
        "order",
        "ms",
        "order/OpenMP/{method}/{case}",
        {
            "`Automatic`": "two_threads:scansion",
            "`LargestFirst`": "two_threads:scansion_largest_first",
            "`Natural`": "two_threads:scansion_natural",
            "`SmallestLast`": "two_threads:scansion_smallest_last",
            "`MaxCardinality`": "two_threads:scansion_mcs",
            "`Dsatur`": "two_threads:scansion_dsatur",
        },
        [Column(title, name) for title, name in MAIN_GRAPHS.items()],
    ),
    "cuda_orders": Table(
        "GPU",
        "ms",
        "{case}",
        {
            "`graph_from_edges`": "graph_from_edges/Cuda/{method}/scansion",
            "`LargestFirst`": "order/Cuda/{method}/scansion_largest_first",
            "`Natural`": "order/Cuda/{method}/scansion_natural",
            "`Automatic`, 20 passes of `recolor`": "order/Cuda/{method}/scansion_recolor_20",
            "`balance` to 1.1": "balance/Cuda/{method}/scansion",
        },
        [Column(title, name) for title, name in MAIN_GRAPHS.items()],
    ),
    "worst_graphs": Table(
        "GPU",
        "ms",
        "worst_graph/Cuda/{case}/{method}",
        {
            "clique of 5,000": "clique/5000",
            "10⁶ isolated vertices": "isolated/1000000",
            "path of 10⁶": "path/1000000",
            "star of 10⁶": "star/1000000",
        },
        [
            Column("`graph_from_edges`", "scansion_from_edges"),
            Column("`Automatic`"),
            Column("`Natural`", "scansion_natural"),
            Column("4 passes of `recolor`", "scansion_recolor_4"),
        ],
    ),
    "distance_two": Table(
        "distance 2",
        "ms",
        "distance_two/{case}/{method}",
        on_both(MESHES),
        [
            SCANSION,
            peer("Kokkos Kernels", "kernels_default kernels_vb kernels_vbbit kernels_nbbit"),
        ],
        left_out="Cuda.*default|OpenMP.*(_vb|nbbit)",
    ),
}

USES = {
    "gauss_seidel": Table(
        "symmetric sweep",
        "ms",
        "gauss_seidel/{case}/{method}",
        on_both(MESHES),
        [SCANSION, peer("Kokkos Kernels", "kernels_permuted kernels_team")],
    ),
    "star": Table(
        "one thread",
        "ms",
        "star/OpenMP/{case}/{method}",
        {"100² cloth": "one_thread:cloth", "band with 3 dense rows": "one_thread:arrow"}
        | {f"`{name}`": f"matrices:{name}.mtx" for name in MATRICES},
        [
            SCANSION,
            replace(
                peer("ColPack", " ".join(f"colpack_{order}" for order in COLPACK_ORDERS)),
                fewest_colors_win=True,
            ),
        ],
    ),
    "bonded_forces": Table(
        "rhodopsin",
        "ms",
        "assembly/{case}/1000000/{method}",
        on("GPU", {"scatter plan": "data.rhodo"}) | on("CPU", {"colored blocks": "data.rhodo"}),
        [
            Column("Scansion", "scansion_plan scansion_blocks"),
            Column("its set-up", "scansion_plan scansion_blocks", "counter", "set_up_ms"),
            Column("colored elements", "scansion_colors"),
            peer("atomics", "atomics"),
            peer("`ScatterView`", "scatter_view"),
        ],
        left_out="OpenMP.*plan",
    ),
}

TABLES = {name: replace(table, subject="graphs") for name, table in (COLORINGS | USES).items()}
