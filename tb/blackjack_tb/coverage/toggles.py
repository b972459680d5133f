"""Toggle coverage: a point for each direction of each bit of a port, as Verilator counts them."""

import re
from collections.abc import Mapping
from pathlib import Path

from blackjack_tb.coverage.points import Point

COUNTS_FILE = "coverage.dat"
DIRECTIONS = {"0->1": "rises", "1->0": "falls"}

# A line has fields, each of them \x01, a key, \x02 and a value, and then a count.
_HIT = re.compile(r"\x01o\x02(\w+)(?:\[(\d+)\])?:(0->1|1->0).*' [1-9]\d*$", re.MULTILINE)


def toggles_of(widths: Mapping[str, int]) -> list[Point]:
    return [
        Point("toggle", port, f"{bit} {direction}")
        for port, width in widths.items()
        for bit in range(width)
        for direction in DIRECTIONS.values()
    ]


def read_toggles(folder: Path) -> set[Point]:
    """Those that the simulation in this folder made; none, if it crashed."""
    file = folder / COUNTS_FILE
    hits = _HIT.findall(file.read_text() if file.exists() else "")
    return {Point("toggle", port, f"{bit or 0} {DIRECTIONS[change]}") for port, bit, change in hits}
