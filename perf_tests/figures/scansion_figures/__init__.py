# SPDX-License-Identifier: BSD-3-Clause
"""The published figures: which benchmarks they take, and how the manual shows them."""
