"""The library passes the layer check, and each kind of fault fails it."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CORE = "core/include/scansion/"
BACKENDS = "backends/include/scansion/backends/"

# A header, a line that is added to it, and what the check must then say.
FAULTS = [
    (CORE + "detail/scan/lines.hpp", "#include <scansion/scan.hpp>", "may not include public"),
    (CORE + "graph.hpp", "#include <scansion/backends/host/team.hpp>", "may not include host"),
    (CORE + "coloring.hpp", "bool b = runs_on_host<Exec>;", "may not ask which back end"),
    (CORE + "detail/sort/radix_sort.hpp", "host::RowOwners owners;", "may not ask which back end"),
    (CORE + "team.hpp", "#ifdef KOKKOS_ENABLE_CUDA", "may not ask which back end"),
    (CORE + "scan.hpp", "auto f = KOKKOS_LAMBDA(int i) {};", "kernels are functors"),
    (BACKENDS + "common/tuning.hpp", "namespace scansion { struct Sum {}; }", "public names"),
    (BACKENDS + "common/tuning.hpp", '#include "../select.hpp"', "as <scansion/...>"),
    (BACKENDS + "host/team.hpp", "#include <scansion/backends/select.hpp>", "may not include"),
    (BACKENDS + "host/team.hpp", "#include <scansion/backends/portable/team.hpp>", "portable"),
    (BACKENDS + "cuda/warp/scan.hpp", "int n = __popc(flags);", "intrinsics belong"),
    (BACKENDS + "cuda/warp/scan.hpp", 'asm("trap;");', "PTX belongs"),
    (BACKENDS + "hip.hpp", "", "in no known layer"),
]


def check(root: Path) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, str(ROOT / "scripts/check_layers.py"), str(root)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


class Layers(unittest.TestCase):
    def test_the_library_passes(self) -> None:
        result = check(ROOT)
        self.assertEqual((result.returncode, result.stdout), (0, ""))

    def test_each_fault_fails(self) -> None:
        for header, line, complaint in FAULTS:
            with self.subTest(line=line), tempfile.TemporaryDirectory() as copy:
                for folder in ("core", "backends"):
                    shutil.copytree(ROOT / folder, Path(copy, folder))
                with Path(copy, header).open("a") as file:
                    print(line, file=file)
                result = check(Path(copy))
                self.assertEqual(result.returncode, 1)
                self.assertIn(header, result.stdout)
                self.assertIn(complaint, result.stdout)
