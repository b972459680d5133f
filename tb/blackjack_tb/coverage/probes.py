"""Branch coverage: a sticky bit for each arm of each If and Switch in an elaborated design.

This is the only file that walks Amaranth's private AST, and the reason that it is pinned to 0.5.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from amaranth import Cat, Fragment, Signal
from amaranth.hdl._ast import Switch

from blackjack_hdl.export import Netlist

PORT = "branchesTaken"


class Branch(NamedTuple):
    """One arm. Copies that a loop or a second instance makes of it count as one."""

    file: str
    line: int
    arm: str  # "taken", or "skipped" for the unwritten Else at the end of an If


def add_probes(netlist: Netlist, *, submodules: bool) -> list[Branch]:
    """Give the netlist one more port, and return the branch that each bit of it stands for."""
    probes: dict[Branch, list[Signal]] = defaultdict(list)
    for fragment in _hierarchy(netlist.fragment) if submodules else [netlist.fragment]:
        statements = [statement for body in fragment.statements.values() for statement in body]
        mirror = list(_mirror(statements, probes))
        # An arm that a reset overrides has done nothing, so it doesn't count.
        for switch in statements:
            if isinstance(switch, Switch) and _is_inserted_reset(switch):
                mirror = [Switch(switch.test, [(0, mirror, None)])]
        fragment.add_statements("sync", mirror)

    port = netlist.outputs[PORT] = Signal(len(probes), name=PORT)
    netlist.fragment.add_statements("comb", port.eq(Cat(Cat(p).any() for p in probes.values())))
    return list(probes)


def _hierarchy(fragment: Fragment) -> Iterator[Fragment]:
    yield fragment
    for child, _name, _location in fragment.subfragments:
        yield from _hierarchy(child)


def _is_inserted_reset(switch: Switch) -> bool:
    return any(location is None for _patterns, _body, location in switch.cases)


def _mirror(statements: Iterable[Any], probes: dict[Branch, list[Signal]]) -> Iterator[Switch]:
    """The same tree of decisions, with a probe in each arm in place of its assignments."""

    def probe(location: tuple[str, int], arm: str) -> Any:
        bit = Signal(name="$probe")
        probes[Branch(*location, arm)].append(bit)
        return bit.eq(1)

    for switch in statements:
        if not isinstance(switch, Switch) or _is_inserted_reset(switch):
            continue
        cases = [
            (patterns, [probe(location, "taken"), *_mirror(body, probes)], location)
            for patterns, body, location in switch.cases
        ]
        # An If is a Switch whose first case is on its own line. The codes that a written Switch
        # leaves out are ones that it never sees, such as unused states.
        is_if = switch.cases[0][2] == switch.src_loc
        last_patterns, _, last_location = switch.cases[-1]
        if is_if and last_patterns is not None:
            cases.append((None, [probe(last_location, "skipped")], last_location))
        yield Switch(switch.test, cases)
