"""Mends the address of a table that is read or written at two changing indexes, as a chart is.

Before version 5, GHDL puts the indexes' bits side by side, which finds the right entry only if
each row has 2^n of them. Its netlist from before it expands tables still has the rows' lengths.
"""

import re
from collections import defaultdict, deque

from blackjack_lab.importer.ghdl import Ghdl

_INDEX = re.compile(r"assign (\w+) = (\S+) \* \d+;")
_SUM = re.compile(r"(\w+) <= std_logic_vector \(.*?unsigned\((\w+)\).*?unsigned\((\w+)\)")
_ACCESS = re.compile(r"\[(\w+) \+ \d+ [-+]: \d+\]")
_LAST = re.compile(r"%(\d+):\S+ := \$memidx\S* #\(\$step=\d+, \$max=(\d+)\)")


def readdressed(verilog: str, ghdl: Ghdl, top: str) -> str:
    unexpanded = ghdl.synthesise(top, "verilog", "-de")
    sums = {net: (outer, inner) for net, outer, inner in _SUM.findall(unexpanded)}
    if not sums:
        return verilog
    indexes = dict(_INDEX.findall(unexpanded))
    raw = ghdl.synthesise(top, "raw", "-de")
    lengths = {f"n{number}_o": int(last) + 1 for number, last in _LAST.findall(raw)}

    def address(net: str) -> tuple[str, str]:
        """As GHDL lists its parts, and as it should be."""
        if net not in sums:
            return indexes[net], indexes[net]
        outer, inner = sums[net]
        parts, row = address(outer)
        return f"{parts}, {indexes[inner]}", f"({row}) * {lengths[inner]} + {indexes[inner]}"

    # Tables that share their indexes are expanded in the order of their accesses.
    right: dict[str, deque[str]] = defaultdict(deque)
    for net in _ACCESS.findall(unexpanded):
        if net in sums and sums[net][1] in lengths:
            parts, sum_of_parts = address(net)
            right[parts].append(sum_of_parts)
    players_own = set(re.findall(r"assign (\w+) = \{", unexpanded))

    def mended(joined: re.Match[str]) -> str:
        net, parts = joined.groups()
        if net in players_own or not right[parts]:
            return joined[0]
        return f"assign {net} = {right[parts].popleft()};"

    return re.sub(r"assign (\w+) = \{(.*)\};", mended, verilog)
