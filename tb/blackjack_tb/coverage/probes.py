"""Branch coverage: a sticky bit for each arm of each If and Switch in an elaborated design.

This is the only file that walks Amaranth's private AST, and the reason that it is pinned to 0.5.
"""

from collections.abc import Callable, Iterable, Iterator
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
    fragments = _hierarchy(netlist.fragment) if submodules else [netlist.fragment]
    probes = [_probe(fragment) for fragment in fragments]
    port = netlist.outputs[PORT] = Signal(sum(len(bits) for _, bits in probes), name=PORT)
    netlist.fragment.add_statements("comb", port.eq(Cat(bits for _, bits in probes)))
    return [branch for branches, _ in probes for branch in branches]


def _probe(fragment: Fragment) -> tuple[list[Branch], Signal]:
    """One register for all of a fragment's probes, which Icarus runs much faster than many."""
    statements = [statement for body in fragment.statements.values() for statement in body]
    found: dict[Branch, None] = {}
    _mirror(statements, lambda branch: found.setdefault(branch) or [])
    branches = list(found)
    bits = Signal(len(branches), name="$probes")
    mirror = _mirror(statements, lambda branch: [bits[branches.index(branch)].eq(1)])

    # An arm that a reset overrides has done nothing, so it doesn't count.
    for switch in statements:
        if isinstance(switch, Switch) and _is_inserted_reset(switch):
            mirror = [Switch(switch.test, [(0, mirror, None)])]
    fragment.add_statements("sync", mirror)
    return branches, bits


def _hierarchy(fragment: Fragment) -> Iterator[Fragment]:
    yield fragment
    for child, name, _location in fragment.subfragments:
        if name not in ("gameTable", "console"):  # these have benches of their own
            yield from _hierarchy(child)


def _is_inserted_reset(switch: Switch) -> bool:
    return any(location is None for _patterns, _body, location in switch.cases)


def _mirror(statements: Iterable[Any], probe: Callable[[Branch], list[Any]]) -> list[Switch]:
    """The same tree of decisions, with a probe in each arm in place of its assignments."""
    mirror = []
    for switch in statements:
        if not isinstance(switch, Switch) or _is_inserted_reset(switch):
            continue
        cases = [
            (patterns, probe(Branch(file, line, "taken")) + _mirror(body, probe), (file, line))
            for patterns, body, (file, line) in switch.cases
        ]
        # An If is a Switch whose first case is on its own line. The codes that a written Switch
        # leaves out are ones that it never sees, such as unused states.
        is_if = switch.cases[0][2] == switch.src_loc
        last_patterns, _, (file, line) = switch.cases[-1]
        if is_if and last_patterns is not None:
            cases.append((None, probe(Branch(file, line, "skipped")), (file, line)))
        mirror.append(Switch(switch.test, cases))
    return mirror
