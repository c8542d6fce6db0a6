#!/usr/bin/env python3
# SPDX-License-Identifier: BSD-3-Clause
"""Lists the public names without a comment, the calls without an example, and the headers that no
page of the reference shows. The exit status is 1 if there is any.

    check_reference.py DOXYGEN_XML REFERENCE_PAGES
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, parse


def text_of(element: Element) -> str:
    return "".join(element.itertext()).strip()


def name_of(element: Element) -> str:
    return element.findtext("name") or element.findtext("compoundname") or ""


def place_of(element: Element) -> str:
    location = element.find("location")
    return "" if location is None else f"{location.get('file')}:{location.get('line', 1)}: "


def has_comment(element: Element) -> bool:
    return any(text_of(part) for part in element if part.tag.endswith("description"))


def public_names(compound: Element) -> Iterator[Element]:
    """A header, class or namespace, and its members. An operator's struct speaks for its call."""
    if compound.get("kind") in ("file", "class", "struct"):
        yield compound
    for member in compound.iter("memberdef"):
        if member.get("prot") == "public" and name_of(member) != "operator()":
            yield member
            yield from member.iter("enumvalue")


def calls_without_example(compounds: list[Element]) -> Iterator[Element]:
    """A call has an example in the comment of one of its overloads, or in one that makes it."""
    examples = [example for compound in compounds for example in compound.iter("programlisting")]
    code = "\n".join(map(text_of, examples))
    for namespace in (compound for compound in compounds if compound.get("kind") == "namespace"):
        calls = namespace.findall(".//memberdef[@kind='function']")
        shown = {name_of(call) for call in calls if set(call.iter()).intersection(examples)}
        for call in calls:
            if name_of(call) not in shown and not re.search(rf"\b{name_of(call)}\(", code):
                yield call


def faults(xml: Path, pages: Path) -> Iterator[str]:
    compounds = [c for file in sorted(xml.glob("*.xml")) for c in parse(file).iter("compounddef")]
    for compound in compounds:
        for element in public_names(compound):
            if not has_comment(element):
                yield f"{place_of(element)}{name_of(element)} has no comment"
    for call in calls_without_example(compounds):
        yield f"{place_of(call)}{name_of(call)} has no example"
    shown = "".join(page.read_text(encoding="utf-8") for page in pages.glob("*.md"))
    for header in (name_of(compound) for compound in compounds if compound.get("kind") == "file"):
        if f"## [`<scansion/{header}>`]" not in shown:
            yield f"no page in {pages} shows {header}"


if __name__ == "__main__":
    sys.exit("\n".join(dict.fromkeys(faults(Path(sys.argv[1]), Path(sys.argv[2])))) or 0)
