"""Merges small gates into ones of three inputs. ABC would do it better, but takes seconds."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from blackjack_lab.gates.circuit import ALL, ONE, ZERO, A, B, C, Circuit, Gate, Net


def packed(circuit: Circuit) -> Circuit:
    """A gate takes in an earlier one that is an inverter, or that nothing else reads."""
    readers = Counter(net for gate in circuit.gates.values() for net in gate.inputs)
    readers.update(flip_flop.data for flip_flop in circuit.flip_flops.values())
    readers.update(net for nets in circuit.outputs.values() for net in nets)
    gates: dict[Net, Gate] = {}
    for net, gate in circuit.gates.items():
        for source in gate.inputs:
            inner = gates.get(source)
            if inner and (readers[source] == 1 or len(_variables(*inner.inputs)) == 1):
                gate = _merged(gate, source, inner)
        gates[net] = gate
    return replace(circuit, gates=gates)


def _merged(outer: Gate, source: Net, inner: Gate) -> Gate:
    """One gate in place of the two, or `outer` as it is if that would need too many inputs."""
    inputs = _variables(*(net for net in outer.inputs if net != source), *inner.inputs)
    if not 1 <= len(inputs) <= 3:
        return outer
    tables = {ZERO: 0, ONE: ALL, **dict(zip(inputs, (A, B, C), strict=False))}
    tables[source] = _table_of(inner, tables)
    return Gate(_table_of(outer, tables), inputs)


def _variables(*nets: Net) -> tuple[Net, ...]:
    return tuple(net for net in dict.fromkeys(nets) if net not in (ZERO, ONE))


def _table_of(gate: Gate, tables: Mapping[Net, int]) -> int:
    return _composed(gate.table, *(tables[net] for net in gate.inputs))


@cache
def _composed(table: int, a: int, b: int = 0, c: int = 0) -> int:
    """The truth table of a gate whose inputs have these truth tables."""
    result = 0
    for row in range(8):
        own_row = (a >> row & 1) + 2 * (b >> row & 1) + 4 * (c >> row & 1)
        result |= (table >> own_row & 1) << row
    return result
