# SPDX-License-Identifier: BSD-3-Clause
"""The report script works from an installation that has been moved."""

import os

from support import VERSION_1, Case


class Installed(Case):
    def test_a_moved_prefix(self) -> None:
        install = [os.environ["CMAKE"], "--install", os.environ["REPORT_BUILD"]]
        self.call("env", f"DESTDIR={self.folder}/staged", *install)
        moved = (self.folder / "staged").rename(self.folder / "moved here")
        (link,) = (path for path in moved.rglob("scansion-perf-report") if path.is_symlink())
        self.assertIn("6 within", self.call(str(link), "compare", str(VERSION_1), str(VERSION_1)))
        self.assertIn("ACCOUNT", self.call(str(next(moved.rglob("*.slurm"))), "--help"))
