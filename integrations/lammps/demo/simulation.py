# SPDX-License-Identifier: BSD-3-Clause
"""Runs one of LAMMPS' benchmark inputs, and returns its results to 17 digits."""

import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

COLUMNS = "id x y z vx vy vz fx fy fz"
THERMO = "step temp pe etotal press vol"


class RunFailed(Exception):
    """LAMMPS has stopped with an error. The message ends with its output."""


@dataclass(frozen=True)
class System:
    """bench/in.NAME. The lattices of lj and eam have `cells` along each edge, with 4 atoms each."""

    name: str
    steps: int
    neighbors: str = "half"
    cells: int = 20
    commands: str = ""  # before the run
    lists_atoms: bool = True  # which takes seconds for a million


@dataclass(frozen=True)
class Launch:
    """`device_paths` makes a CPU sort and communicate by the kernels that a GPU uses."""

    threads: int = 1
    ranks: int = 1
    on_gpu: bool = False
    device_paths: bool = False
    options: str = ""  # for "package kokkos"


@dataclass(frozen=True)
class Result:
    output: str
    thermo: list[str]
    atoms: list[str]
    seconds: float

    def state(self) -> list[str]:
        return self.thermo + self.atoms

    def column(self, name: str) -> list[float]:
        """One of THERMO at each step that was printed, or one of COLUMNS for each atom."""
        rows, names = (self.thermo, THERMO) if name in THERMO.split() else (self.atoms, COLUMNS)
        return [float(row.split()[names.split().index(name)]) for row in rows]


def script(bench: Path, system: System, dump: Path) -> str:
    stock = (bench / f"in.{system.name}").read_text()
    write_atoms = f'write_dump all custom "{dump}" {COLUMNS} modify sort id format float %.17g'
    return "\n".join(
        [
            re.sub(r"^run\s.*", "", stock, flags=re.MULTILINE),
            f"thermo_style custom {THERMO}",
            "thermo_modify line one format float %.17g",
            f"thermo {max(system.steps // 10, 1)}",
            system.commands,
            f"run {system.steps}",
            write_atoms if system.lists_atoms else "",
            "",
        ]
    )


def command(program: Path, system: System, launch: Launch) -> list[str]:
    newton = "on" if system.neighbors == "half" else "off"
    package = f"neigh {system.neighbors} newton {newton} {launch.options}"
    if launch.device_paths:
        package += " comm device sort device atom/map device"
    words = (
        f"-k on t {launch.threads} {'g 1' * launch.on_gpu} -sf kk -pk kokkos {package} -log none"
    )
    words += "".join(f" -var {axis} {system.cells / 20}" for axis in "xyz")
    mpi = shlex.split(os.environ.get("MPIEXEC", "mpiexec")) + ["-n", str(launch.ranks)]
    return [*(mpi if launch.ranks > 1 else []), str(program), *words.split()]


def simulate(program: Path, bench: Path, system: System, launch: Launch) -> Result:
    environment = {**os.environ, "OMP_NUM_THREADS": str(launch.threads)}
    if launch.ranks > 1 or launch.threads > len(os.sched_getaffinity(0)):
        environment.update(OMP_PROC_BIND="false", OMP_WAIT_POLICY="passive")
    else:
        environment.setdefault("OMP_PROC_BIND", "spread")
        environment.setdefault("OMP_PLACES", "threads")

    with tempfile.TemporaryDirectory() as folder:
        dump, given = Path(folder, "atoms"), Path(folder, "input")
        given.write_text(script(bench, system, dump))
        words = [*command(program.resolve(), system, launch), "-in", str(given)]
        done = subprocess.run(
            words,
            cwd=bench,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        output = done.stdout + done.stderr
        if done.returncode != 0:
            raise RunFailed(f"{shlex.join(words)} failed:\n{output[-2000:]}")
        atoms = []
        if system.lists_atoms:
            atoms = dump.read_text().split(f"ITEM: ATOMS {COLUMNS}")[1].strip().splitlines()

    loops = re.findall(
        r"^ *Step .*?\n(.*?)^Loop time of (\S+)", done.stdout, re.MULTILINE | re.DOTALL
    )
    table, seconds = loops[-1]
    thermo = [row for row in table.splitlines() if re.match(r"\s*\d+\s", row)]
    return Result(output, thermo, atoms, float(seconds))


def simulate_both(
    stock: Path, adapted: Path, bench: Path, system: System, launches: Iterable[Launch]
) -> tuple[list[Result], list[Result]]:
    """The two take turns, so that a slow spell of the machine meets both."""
    of_stock, of_adapted = [], []
    for launch in launches:
        of_stock.append(simulate(stock, bench, system, launch))
        of_adapted.append(simulate(adapted, bench, system, launch))
    return of_stock, of_adapted
