# SPDX-License-Identifier: BSD-3-Clause
"""All tables of benchmarks, by the names under which the manual shows them."""

from . import arrays, graphs, other_programs

TABLES = arrays.TABLES | graphs.TABLES | other_programs.TABLES
