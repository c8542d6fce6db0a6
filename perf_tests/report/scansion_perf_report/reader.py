# SPDX-License-Identifier: BSD-3-Clause
"""Reads the JSON of this and every earlier release. Fields that it does not know are ignored."""

import json
import re
from dataclasses import MISSING, astuple, fields, is_dataclass
from pathlib import Path
from typing import Any, get_args, get_origin

from .run import Run, Seconds, Unusable

NEWEST_VERSION = 1
LARGEST_NUMBER = 1e100  # which keeps every ratio finite
SHORTEST_TIME = 1e-9  # a coarse clock gives 0, which has no ratio and no logarithm


def typed(value: Any, kind: Any, place: str) -> Any:
    """The JSON value as that type of run.py. A null counts as absent."""
    if isinstance(value, dict) and isinstance(kind, type) and is_dataclass(kind):
        required = [f for f in fields(kind) if (f.default, f.default_factory) == (MISSING, MISSING)]
        used = [f for f in fields(kind) if f in required or value.get(f.name) is not None]
        return kind(**{f.name: typed(value.get(f.name), f.type, f"{place}.{f.name}") for f in used})
    if isinstance(value, dict) and get_origin(kind) is dict:
        held = get_args(kind)[1]
        return {k: typed(v, held, f"{place}.{k}") for k, v in value.items() if v is not None}
    if isinstance(value, list) and get_origin(kind) is list:
        return [typed(item, get_args(kind)[0], f"{place}[{k}]") for k, item in enumerate(value)]
    if isinstance(value, str) and kind is str:
        return "".join(c if c.isprintable() else " " for c in value)
    if isinstance(value, bool) and kind is bool:
        return value
    is_number = kind in (int, float) and type(value) in (int, kind)
    if is_number and abs(value) <= LARGEST_NUMBER and (value >= 0 or ".counters." in place):
        return value
    raise Unusable(f"{place} is missing, or has a value that it cannot have")


def run_from(document: object) -> Run:
    if not isinstance(document, dict) or document.get("format") != "scansion-perf":
        raise Unusable("this is not a file that scansion-perf --json wrote")
    if (version := typed(document.get("version"), int, "version")) > NEWEST_VERSION:
        raise Unusable(f"the format has version {version}, so use the script of a newer Scansion")
    run: Run = typed(document, Run, "run")
    if len({result.name for result in run.results}) < len(run.results):
        raise Unusable("two results have the same name")
    for result, entry in zip(run.results, document["results"]):
        times = [max(time, SHORTEST_TIME) for time in astuple(result.seconds)]
        has_times = entry.get("seconds") is not None and times == sorted(times)
        if result.status not in ("skipped", "failed") and not (result.ok and has_times):
            raise Unusable(f"{result.name} is not skipped, failed, or ok with ascending seconds")
        result.seconds = Seconds(*times)
        result.speedup_over = {peer: s for peer, s in result.speedup_over.items() if s > 0}
    return run


def read_run(path: str, names: re.Pattern[str]) -> Run:
    """With only the results whose names match."""
    try:
        data = Path(path).read_bytes()
        run = run_from(json.loads(data.decode(json.detect_encoding(data), "replace")))
    except (ValueError, RecursionError) as error:
        raise Unusable(f"{path}: this is not JSON, or it is cut short ({error})") from None
    except Unusable as error:
        raise Unusable(f"{path}: {error}") from None
    run.results = [result for result in run.results if names.search(result.name)]
    if not run.results:
        raise Unusable(f"{path}: no result matches '{names.pattern}'")
    return run
