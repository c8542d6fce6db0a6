# SPDX-License-Identifier: BSD-3-Clause
"""Sphinx's settings. The site's source folder is the project's, and the README is its first page."""

import re
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import parse

ROOT = Path(__file__).resolve().parents[2]
XML = ROOT / "build" / "site-work" / "xml"
SIDEBAR = {
    "Start": "tutorial choosing install",
    "Arrays": "scan segments parallel_scan reduce binning collectives workspace mpi",
    "Runs that repeat": "reproducible accumulator porting lammps",
    "Graphs": "coloring graphs elements solvers derivatives mpi_coloring scansion-color",
    "Look-up": "reference/index performance benchmarks ../CHANGELOG",
    "Developing": "design building ../CONTRIBUTING",
}
REFERENCE = (
    "scans segments sums binning collectives graphs coloring matrices elements ranks version "
    "scansion-color scansion-perf build glossary"
)

project = html_title = "Scansion"
extensions = ["breathe", "myst_parser"]
root_doc = "README"
include_patterns = ["*.md", "docs/*.md", "docs/reference/*.md"]
exclude_patterns = ["build*", ".*"]
myst_heading_anchors = 3
highlight_language = "none"

breathe_projects = {"scansion": str(XML)}
breathe_default_project = "scansion"
breathe_domain_by_extension = {"hpp": "cpp"}

html_theme = "furo"
html_show_copyright = html_copy_source = False


def directive(name: str, *lines: str) -> str:
    return "\n".join([f"\n```{name}", *lines, "```\n"])


def toctree(pages: list[str], *options: str) -> str:
    return directive("{toctree}", ":hidden:", *options, "", *pages)


def contents_of_header(heading: re.Match[str]) -> str:
    """Breathe's own form of a file would declare the namespace again for each."""
    header = heading[1]
    description = parse(XML / header.replace("_", "__").replace(".hpp", "_8hpp.xml"))
    text = f"## `<scansion/{header}>`\n"
    text += directive(f"{{doxygenfile}} {header}", ":sections: detaileddescription")
    for inner in description.iter("innerclass"):
        kind = "struct" if inner.attrib["refid"].startswith("struct") else "class"
        text += directive(f"{{doxygen{kind}}} {inner.text}", ":members:")
    return text + directive(f"{{doxygenfile}} {header}", ":sections: enum typedef func define")


def add_directives(_app: Any, page: str, source: list[str]) -> None:
    """Added here, so that the pages stay plain Markdown where they are read without the site."""
    if page == root_doc:
        for caption, pages in SIDEBAR.items():
            source[0] += toctree([f"docs/{name}" for name in pages.split()], f":caption: {caption}")
    elif page == "docs/reference/index":
        source[0] += toctree(REFERENCE.split())
    else:  # a heading that links to a header stands for all that the header declares
        source[0] = re.sub(r"(?m)^## \[`<scansion/(.*)>`\].*", contents_of_header, source[0])


def setup(app: Any) -> None:
    app.connect("source-read", add_directives)
