# SPDX-License-Identifier: BSD-3-Clause
"""Tests of adapt.py, on a copy of the LAMMPS tree that LAMMPS_SOURCE names."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ADAPT = Path(__file__).resolve().parents[2] / "integrations/lammps/adapt.py"
SOURCE = os.environ.get("LAMMPS_SOURCE", "")
PARTS = ("src/KOKKOS", "src/kspace.cpp", "src/version.h", "cmake/Modules/Packages/KOKKOS.cmake")

# What an edited file means to the compiler while the option is off.
WITH_THE_OPTION_OFF = (
    (r"#ifdef LMP_KOKKOS_SCANSION\n[^#]*#else\n([^#]*)#endif\n", r"\1"),
    (r"#ifdef LMP_KOKKOS_SCANSION\n.*?#endif\n", ""),
    (r"#ifndef LMP_KOKKOS_SCANSION\n(.*?)#endif\n", r"\1"),
    (r'\n#include "repeatable/calls.hpp"\n', ""),
    (r"include\(\S*/Repeatable.cmake\)\n", ""),
    (r"Repeatable::half_on_one_thread", "HALF"),
    (r"Repeatable::unpack_arrivals\(lmp,", "Kokkos::parallel_for("),
    (r"Repeatable::parallel_", "Kokkos::parallel_"),
)


@unittest.skipUnless(SOURCE, "LAMMPS_SOURCE is not set")
class Adapt(unittest.TestCase):
    def setUp(self) -> None:
        self.tree = Path(tempfile.mkdtemp(prefix="my lammps "))
        self.addCleanup(shutil.rmtree, self.tree)
        for part in PARTS:
            (self.tree / part).parent.mkdir(parents=True, exist_ok=True)
            copy = shutil.copytree if Path(SOURCE, part).is_dir() else shutil.copy
            copy(Path(SOURCE, part), self.tree / part)

    def files(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.tree.rglob("*") if path.is_file()}

    def adapt(self, *options: str, status: int = 0) -> str:
        command = [sys.executable, "-B", str(ADAPT), str(self.tree), *options]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout + done.stderr

    def replace(self, name: str, old: bytes, new: bytes) -> None:
        path = self.tree / "src/KOKKOS" / name
        self.assertIn(old, path.read_bytes())
        path.write_bytes(path.read_bytes().replace(old, new))

    def test_with_the_option_off_each_file_is_as_before(self) -> None:
        stock = self.files()
        self.adapt()
        edited = [path for path, text in stock.items() if path.read_bytes() != text]
        self.assertGreater(len(edited), 30)
        for path in edited:
            text = path.read_text("latin-1")
            for pattern, replacement in WITH_THE_OPTION_OFF:
                text = re.sub(pattern, replacement, text, flags=re.DOTALL)
            self.assertTrue(text == stock[path].decode("latin-1"), path.name)

    def test_every_scan_is_switched(self) -> None:
        def count(call: bytes) -> int:
            return sum(text.count(call) for path, text in self.files().items() if path in stock)

        stock = self.files()
        scans = count(b"parallel_scan(")
        self.adapt()
        self.assertGreater(scans, 20)
        self.assertEqual(count(b"Repeatable::parallel_scan("), scans)

    def test_a_second_run_changes_nothing(self) -> None:
        self.adapt()
        once = self.files()
        self.assertIn("already adapted", self.adapt())
        self.assertTrue(self.files() == once)

    def test_check_changes_nothing(self) -> None:
        stock = self.files()
        self.adapt("--check")
        self.assertTrue(self.files() == stock)

    def test_each_missing_anchor_is_named_and_nothing_changes(self) -> None:
        self.replace("fix_shake_kokkos.cpp", b"h_nlist()", b"h_count()")
        (self.tree / "src/KOKKOS/pppm_kokkos.h").unlink()
        changed = self.files()
        message = self.adapt(status=1)
        self.assertIn("fix_shake_kokkos.cpp: 'nlist = h_nlist();' occurs 0 times, not 1", message)
        self.assertIn("pppm_kokkos.h: there is no such file", message)
        self.assertTrue(self.files() == changed)

    def test_an_anchor_that_occurs_once_more_is_refused(self) -> None:
        self.replace("fix_shake_kokkos.cpp", b"h_nlist();", b"h_nlist();\nnlist = h_nlist();")
        self.assertIn("'nlist = h_nlist();' occurs 2 times, not 1", self.adapt(status=1))

    def test_a_file_that_is_restored_is_adapted_again(self) -> None:
        self.adapt()
        once = self.files()
        shutil.copy(Path(SOURCE, "src/KOKKOS/comm_kokkos.cpp"), self.tree / "src/KOKKOS")
        self.assertIn("Wrote 1 file", self.adapt())
        self.assertTrue(self.files() == once)

    def test_windows_line_ends_and_latin_1_stay(self) -> None:
        self.replace("nbin_kokkos.cpp", b"Sandia", b"Sand\xeda")
        stock = self.files()
        self.adapt()
        expected = {path: path.read_bytes().replace(b"\n", b"\r\n") for path in stock}
        for path, text in stock.items():
            path.write_bytes(text.replace(b"\n", b"\r\n"))
        self.adapt()
        self.assertEqual([p.name for p in stock if p.read_bytes() != expected[p]], [])
        self.assertIn(b"Sand\xeda", (self.tree / "src/KOKKOS/nbin_kokkos.cpp").read_bytes())

    def test_another_version_gets_a_note(self) -> None:
        self.assertNotIn("has been seen to repeat", self.adapt())
        (self.tree / "src/version.h").write_text('#define LAMMPS_VERSION "1 Jan 2027"\n')
        self.assertIn("only LAMMPS of 4 Jul 2026 has been seen to repeat", self.adapt())

    def test_another_folder_is_refused(self) -> None:
        shutil.rmtree(self.tree / "src")
        self.assertIn("is no LAMMPS source tree", self.adapt(status=1))
