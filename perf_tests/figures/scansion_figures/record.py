# SPDX-License-Identifier: BSD-3-Clause
"""Makes the recorded run, with the programs that scripts/record-figures has built."""

import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from scansion_perf_report.run import Unusable

from .graphs import MATRICES
from .tables import TABLES

SAMPLED_SECONDS = 0.05
RHODOPSIN = "--data lammps_host/source/bench/data.rhodo"
TIME_LAMMPS = f"{sys.executable} -B ../../integrations/lammps/demo/timing.py"


@dataclass(frozen=True)
class Part:
    """A command, to be run in build/figures, that prints JSON."""

    command: str
    threads: int = 16  # of each rank
    takes_filter: bool = True


def perf(build: str, options: str = "") -> str:
    return f"{build}/perf_tests/scansion-perf {options}"


def on_ranks(count: int, build: str) -> Part:
    launcher = f"mpirun -n {count} --use-hwthread-cpus --bind-to none -x OMP_PROC_BIND=false"
    return Part(f"{launcher} {perf(build)}", threads=1)


# The parts of one stage run side by side: the slow ones on one or two threads have cores of their
# own, while the GPU is timed.
STAGES = [
    {"cuda_arrays": Part(perf("cuda", RHODOPSIN))},
    {"openmp_arrays": Part(perf("host", RHODOPSIN))},
    {"portable": Part(perf("portable"))},
    {
        "cuda_graphs": Part("taskset -c 0-5 " + perf("cuda", RHODOPSIN), threads=6),
        "ranks_1": Part("taskset -c 6 " + perf("host"), threads=1),
        "matrices": Part(
            "taskset -c 8 " + perf("host", " ".join(f"--graph matrices/{m}.mtx" for m in MATRICES)),
            threads=1,
        ),
        "one_thread": Part("taskset -c 10 " + perf("host"), threads=1),
        "two_threads": Part("taskset -c 12,14 " + perf("host"), threads=2),
    },
    {"openmp_graphs": Part(perf("host", RHODOPSIN))},
    {
        "memory": Part("taskset -c 0-1 cuda/perf_tests/scansion-perf-memory", threads=2),
        "coloring_memory": Part("taskset -c 4-5 cuda/perf_tests/scansion-perf-memory", threads=2),
    },
    {"ranks_4": on_ranks(4, "host")},
    {"ranks_16": on_ranks(16, "host")},
    {"cuda_ranks": on_ranks(2, "cuda")},
    {"lammps_cuda": Part(f"{TIME_LAMMPS} lammps_cuda --gpu", takes_filter=False)},
    {"lammps_host": Part(f"{TIME_LAMMPS} lammps_host", takes_filter=False)},
]
PARTS = [name for stage in STAGES for name in stage]


def filter_for(part: str) -> str:
    """Matches the benchmarks of this part that the tables show, and no others."""
    methods: dict[str, set[str]] = {}
    for table in TABLES.values():
        for benchmark in table.benchmarks():
            if benchmark.part == part:
                case, _, method = benchmark.name.rpartition("/")
                methods.setdefault(re.escape(case), set()).add(method)
    cases = (f"{case}/({'|'.join(sorted(names))})/" for case, names in methods.items())
    return f"^({'|'.join(cases)})"


def run_part(programs: Path, folder: Path, name: str, part: Part) -> bool:
    words = shlex.split(part.command)
    if part.takes_filter:
        words += ["--full", f"--seconds={SAMPLED_SECONDS}", "--json=-"]
        words += [f"--benchmark_filter={filter_for(name)}"]
    settings = {
        "OMP_NUM_THREADS": str(part.threads),
        "OMP_PROC_BIND": "spread",
        "OMP_PLACES": "threads",
    }
    start = time.monotonic()
    done = subprocess.run(
        words, cwd=programs, env=os.environ | settings, capture_output=True, check=False
    )
    print(
        f"{name}: exit status {done.returncode} after {time.monotonic() - start:.0f} s", flush=True
    )
    (folder / f"{name}.json").write_bytes(done.stdout)
    if done.returncode != 0:
        sys.stderr.write(done.stderr[-2000:].decode(errors="replace"))
    return done.returncode == 0


def record(root: Path, folder: Path, names: list[str]) -> None:
    """Goes on after a part has failed, since the time on a GPU is precious."""
    folder.mkdir(exist_ok=True)
    programs = root / "build" / "figures"
    failed = []
    for stage in STAGES:
        with ThreadPoolExecutor(len(stage)) as pool:
            runs = {
                name: pool.submit(run_part, programs, folder, name, part)
                for name, part in stage.items()
                if name in names
            }
        failed += [name for name, has_passed in runs.items() if not has_passed.result()]
    if failed:
        raise Unusable(f"these parts have failed: {', '.join(failed)}")
