# SPDX-License-Identifier: BSD-3-Clause
"""What sums up the recorded run: its conditions, and the README's headlines."""

from typing import NamedTuple

from scansion_perf_report.run import Unusable
from scansion_perf_report.text import figure, unit_for

from . import lammps
from .record import STAGES
from .recording import Recording
from .table import markdown, power, speedup_text
from .tables import TABLES


class Headline(NamedTuple):
    title: str
    table: str
    row: str
    peer: str  # the title of its column


HEADLINES = [
    Headline(f"prefix sum, {power(28)} `int32`", "cuda_scan", f"`int32`, {power(28)}", "CUB"),
    Headline(
        f"queued prefix sums, {power(20)} `int32`", "queued_scan", f"`int32`, {power(20)}", "CUB"
    ),
    Headline(
        f"queued prefix sums, {power(22)} `int64`", "queued_scan", f"`int64`, {power(22)}", "CUB"
    ),
    Headline(
        f"segmented sum, {power(28)} `int32`",
        "segmented_scan",
        "mean length 77",
        "CUB by byte keys",
    ),
    Headline("coloring a liquid of 10⁶ atoms", "cuda_coloring", "`liquid`", "Kokkos Kernels"),
    Headline(
        f"CPU: prefix sum, {power(27)} `int32`",
        "host_scan",
        f"`int32`, {power(27)}",
        "`Kokkos::parallel_scan`",
    ),
    Headline("CPU: coloring a 100³ stencil", "host_coloring", "`stencil`", "Kokkos Kernels"),
    Headline("CPU: coloring the liquid", "host_coloring", "`liquid`", "Kokkos Kernels"),
]


def headlines(recording: Recording) -> str:
    rows = []
    for line in HEADLINES:
        table = TABLES[line.table]
        ours = table.result(recording, line.row).seconds.median
        theirs = table.result(recording, line.row, line.peer).seconds.median
        unit, scale = unit_for(ours)
        time = f"{figure(scale * ours)} {unit}"
        rows.append([line.title, time, speedup_text(theirs / ours), line.peer])
    context = recording.run("cuda_arrays").context
    peers = " and ".join(f"{name} {version}" for name, version in context.peer_versions.items())
    full, half = (lammps.cost_range(recording, neighbors) for neighbors in ("full", "half"))
    return (
        f"On an {context.device} and its {context.threads} CPU cores, against {peers}:\n\n"
        + markdown(["", "Scansion", "speed-up", "over"], rows)
        + f"\nMaking LAMMPS repeat changes its time on that GPU by {full} with full neighbor "
        + f"lists, and by {half} with half lists.\n"
    )


def conditions(recording: Recording) -> str:
    """Refuses parts from different code or machines."""
    parts = [name for stage in STAGES for name, part in stage.items() if part.takes_filter]
    contexts = [recording.run(part).context for part in parts]
    if len({(context.commit, context.cpu, context.date[:10]) for context in contexts}) > 1:
        raise Unusable("the parts of the recorded run differ in their commit, CPU or day")
    gpu, cpu = recording.run("cuda_arrays").context, recording.run("openmp_arrays").context
    peers = gpu.peer_versions | recording.run("ranks_16").context.peer_versions
    in_lammps = lammps.read(recording, "GPU")["versions"]
    sampling = {word for c in contexts for word in c.arguments if word.startswith("--seconds=")}
    facts = {
        "GPU": gpu.device,
        "CPU": f"{cpu.threads} cores of an {cpu.cpu}, with OpenMP",
        "compiler": f"{cpu.compiler}; for the CPU with `{cpu.flags}`",
        "Kokkos": f"{gpu.kokkos_version}; under LAMMPS {in_lammps['Kokkos']}",
        "peers": ", ".join(f"{name} {version}" for name, version in sorted(peers.items())),
        "LAMMPS": in_lammps["LAMMPS"],
        "recorded": gpu.date[:10] + "".join(f", with `{word}`" for word in sorted(sampling)),
    }
    return "".join(f"- {name}: {fact}\n" for name, fact in facts.items())
