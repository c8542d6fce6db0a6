# SPDX-License-Identifier: BSD-3-Clause
"""The two programs that scripts/lammps-demo has left in the folder that LAMMPS_BUILD names.

With LAMMPS_ON_GPU=1 they run on a GPU. PYTHONPATH must hold integrations/lammps/demo.
"""

import os
import unittest
from pathlib import Path

from simulation import Launch, Result, System, simulate

BUILD = Path(os.environ.get("LAMMPS_BUILD", ""))
BENCH = BUILD / "source/bench"
ON_GPU = os.environ.get("LAMMPS_ON_GPU") == "1"

needs_programs = unittest.skipUnless("LAMMPS_BUILD" in os.environ, "LAMMPS_BUILD is not set")


def run(program: str, system: System, threads: int = 2, options: str = "") -> Result:
    launch = Launch(1 if ON_GPU else threads, on_gpu=ON_GPU, options=options)
    return simulate(BUILD / program, BENCH, system, launch)


def small(name: str, steps: int, commands: str = "", neighbors: str = "half") -> System:
    """500 atoms for in.lj and in.eam."""
    return System(name, steps, neighbors, cells=5, commands=commands)
