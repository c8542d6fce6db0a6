# SPDX-License-Identifier: BSD-3-Clause
"""The flags that the Slurm template gives to stand-ins for sbatch, srun and module."""

import os

from support import PERF_TESTS, Case

STAND_INS = {
    "sbatch": 'echo "$@"; while [ "${1#--}" != "$1" ]; do shift; done; SLURM_JOB_ID=42 exec "$@"',
    "srun": 'echo "$OMP_NUM_THREADS" "$@"',
    "module": 'echo "$@"; [ "$2" != absent ]',
}


class Template(Case):
    def submit(self, *settings: str, status: int = 0) -> list[str]:
        for name, body in STAND_INS.items():
            (self.folder / self.save(f"#!/bin/sh\n{body}\n".encode(), name)).chmod(0o755)
        env = ["env", "-i", f"PATH={self.folder}:{os.environ['PATH']}", *settings]
        template = str(PERF_TESTS / "scansion-perf.slurm")
        return self.call(*env, template, "--flag", status=status).splitlines()

    def test_by_default_no_site_and_no_gpu_is_named(self) -> None:
        sbatch, srun = self.submit()
        self.assertIn(" --nodes=1 --ntasks-per-node=1 --cpus-per-task=1 --time=10 /", sbatch)
        self.assertIn("--cpus-per-task=1 scansion-perf --quick --json scansion-perf-42.json", srun)

    def test_every_setting_arrives(self) -> None:
        site = ["ACCOUNT=a", "PARTITION=p", "MODULES=m n", "MPI_TYPE=pmix"]
        shape = ["NODES=2", "GPUS_PER_NODE=h100:4", "CPUS_PER_TASK=8", "TIME_LIMIT=5"]
        work = ["SUITE=full", "OUTPUT=o.json", "PROGRAM=./p", "SBATCH_FLAGS=--wait"]
        sbatch, module, srun = self.submit(*site, *shape, *work)
        self.assertIn(" --nodes=2 --ntasks-per-node=4 --cpus-per-task=8 --time=5 ", sbatch)
        self.assertIn(" --account=a --partition=p --gpus-per-node=h100:4 --wait /", sbatch)
        self.assertEqual(module, "load m n")
        self.assertEqual(srun, "8 --cpus-per-task=8 --mpi=pmix ./p --full --json o.json --flag")

    def test_bad_settings(self) -> None:
        for name, value in (("SUITE", "all"), ("GPUS_PER_NODE", "four"), ("MODULES", "absent")):
            self.submit(f"{name}={value}", status=2)
            self.assertRegex(self.errors, f"slurm: .*{value}")
