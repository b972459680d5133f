"""Comparisons with `-`, `X`, `U` and `Z` in GHDL's Verilog, where Yosys would read them as 0."""

import re
from collections import defaultdict

_NAME = r"(?<![\w'$])[A-Za-z]\w*"
_COMPARISON = re.compile(
    r"(?m)^(  assign \w+ = )(?:\$\w+\()?([\w']+)\)? (==|!=|<=?|>=?) (?:\$\w+\()?([\w']+)\)?;"
)
# GHDL writes the answer to `bit = '-'` as Z. This finds it as a condition or in a gate.
_LOST_TEST = re.compile(r"1'bZ(?= [?&|^])|(?:(?<=~)|(?<=[&|^] ))1'bZ")
_PATTERN = re.compile(r"'b(?=[01X]*X)X*[01]")  # both kinds of bit; GHDL's own unknowns are all X


def settled(verilog: str) -> str:
    """A wire is 0 or 1, so it differs from these, and is neither less nor greater."""
    verilog = _LOST_TEST.sub("1'b0", verilog)
    constants: dict[str, str] = dict(re.findall(r"localparam (?:\[.*?\] )?(\w+) = (.*);", verilog))
    # A wire that is let go of may really be Z, and reads as 0 here as it does to Yosys.
    floats = re.search(r"(?i)'b[01X]*Z", _COMPARISON.sub("", verilog))
    never = r"(?i)'b\w*X" if floats else r"(?i)'b\w*[XZ]"

    def answer(comparison: re.Match[str]) -> str:
        start, left, relation, right = comparison.groups()
        if any(re.search(never, constants.get(side) or side) for side in (left, right)):
            return f"{start}1'b{int(relation == '!=')};"
        return comparison[0]

    return _COMPARISON.sub(answer, verilog)


def stored_pattern(verilog: str) -> int | None:
    """The offset of a match with a pattern that comes on wires, which can't carry its `-`."""
    feeds = defaultdict(set)
    carriers = []
    for target, value in re.findall(r"(\w+) <?= (.*?);", _COMPARISON.sub("", verilog)):
        if _PATTERN.search(value):
            carriers.append(target)
        for name in re.findall(_NAME, value.rpartition("?")[2]):
            feeds[name].add(target)
    for port, value in re.findall(r"\.(\w+)\((.*)\)", verilog):
        if _PATTERN.search(value):
            carriers.append(port)
        feeds[port].add(value)
        feeds[value].add(port)

    reached = set()
    while carriers:
        if (name := carriers.pop()) not in reached:
            reached.add(name)
            carriers += feeds[name]
    for comparison in _COMPARISON.finditer(verilog):
        if comparison[2] in reached and comparison[4] == "1'bX":
            return comparison.start()
    return None
