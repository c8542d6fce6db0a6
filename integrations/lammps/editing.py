# SPDX-License-Identifier: BSD-3-Clause
"""Edits of a source file that find their place by a short anchor."""

import re
from dataclasses import dataclass
from typing import Union

OPTION = "LMP_KOKKOS_SCANSION"


class MissingAnchor(Exception):
    """An anchor does not occur as often as its edit expects."""


def require_count(anchor: str, found: int, expected: int) -> None:
    if found != expected:
        raise MissingAnchor(f"'{anchor}' occurs {found} times, not {expected}")


@dataclass(frozen=True)
class Rename:
    """Replaces a name, which means the same as before while the option is off.

    A count of 0 takes any number. Occurrences that `unless` follows stay as they are.
    """

    anchor: str
    new: str
    count: int = 0
    unless: str = ""

    def apply(self, text: str) -> str:
        pattern = re.escape(self.anchor) + (f"(?!{re.escape(self.unless)})" if self.unless else "")
        renamed, found = re.subn(pattern, self.new, text)
        require_count(self.anchor, found, self.count or max(found, 1))
        return renamed


@dataclass(frozen=True)
class Lines:
    """Adds code at each line that holds the anchor. `codes` has the code for each, in their order.

    The code goes before that line, after it, or instead of it and of the `above` lines over it.
    """

    anchor: str
    place: str
    codes: tuple[str, ...]
    above: int = 0
    is_guarded: bool = True

    def apply(self, text: str) -> str:
        lines = text.split("\n")
        found = [number for number, line in enumerate(lines) if self.anchor in line]
        require_count(self.anchor, len(found), len(self.codes))
        for number, code in reversed(list(zip(found, self.codes))):
            span = slice(number - self.above, number + 1)
            lines[span] = self.edited(lines[span], code)
        return "\n".join(lines)

    def edited(self, old: list[str], code: str) -> list[str]:
        indent = old[0][: len(old[0]) - len(old[0].lstrip(" "))]
        new = [indent + line for line in code.splitlines()]
        if self.place == "instead":
            if not new:
                return [f"#ifndef {OPTION}", *old, "#endif"]
            return [f"#ifdef {OPTION}", *new, "#else", *old, "#endif"]
        if self.is_guarded:
            new = [f"#ifdef {OPTION}", *new, "#endif"]
        return new + old if self.place == "before" else old + new


Edit = Union[Rename, Lines]  # noqa: UP007, since clusters still have Python 3.9


def before(anchor: str, *codes: str) -> Lines:
    return Lines(anchor, "before", codes)


def after(anchor: str, *codes: str, is_guarded: bool = True) -> Lines:
    return Lines(anchor, "after", codes, is_guarded=is_guarded)


def instead(anchor: str, *codes: str, above: int = 0) -> Lines:
    return Lines(anchor, "instead", codes, above)


def is_edited(text: str) -> bool:
    return OPTION in text or "Repeatable" in text or "repeatable/" in text
