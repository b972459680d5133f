"""A circuit of small gates and flip-flops, read from Yosys's JSON."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from blackjack_models.errors import InputError

Net = int
ZERO, ONE = 0, 1  # Yosys numbers the other nets from 2
CLOCK = "clock"

# A truth table has a bit for each value of the three inputs. These are the inputs' own.
A, B, C = 0b10101010, 0b11001100, 0b11110000
ALL = 0b11111111

_TABLES = {
    "$_BUF_": A,
    "$_NOT_": ~A,
    "$_AND_": A & B,
    "$_NAND_": ~(A & B),
    "$_ANDNOT_": A & ~B,
    "$_OR_": A | B,
    "$_NOR_": ~(A | B),
    "$_ORNOT_": A | ~B,
    "$_XOR_": A ^ B,
    "$_XNOR_": ~(A ^ B),
    "$_MUX_": A & ~C | B & C,
}


@dataclass(frozen=True)
class Gate:
    table: int
    inputs: tuple[Net, ...]  # at most three


@dataclass(frozen=True)
class FlipFlop:
    data: Net
    initial: bool


@dataclass(frozen=True)
class Circuit:
    """Ports list their nets from the lowest bit. A gate or flip-flop is found by its output."""

    inputs: dict[str, list[Net]]
    outputs: dict[str, list[Net]]
    gates: dict[Net, Gate]
    flip_flops: dict[Net, FlipFlop]


def read_circuit(netlist: str) -> Circuit:
    """The module `top`. Whatever Yosys left undefined reads as 0."""
    top = json.loads(netlist)["modules"]["top"]
    ports: dict[str, dict[str, list[Net]]] = {"input": {}, "output": {}}
    for name, port in top["ports"].items():
        if port["direction"] not in ports:
            raise InputError(f"the gates engine can't run the inout port {name}")
        ports[port["direction"]][name] = _nets(port["bits"])
    clock = ports["input"].pop(CLOCK, None)

    circuit = Circuit(ports["input"], ports["output"], {}, {})
    start_high = set(_start_high(top))
    for name, cell in top["cells"].items():
        kind = cell["type"]
        pins = {pin: _nets(bits) for pin, bits in cell["connections"].items()}
        if kind in _TABLES:
            inputs = tuple(pins[pin][0] for pin in "ABS" if pin in pins)
            circuit.gates[pins["Y"][0]] = Gate(_TABLES[kind] & ALL, inputs)
        elif kind == "$lut" and len(pins["A"]) <= 3:
            rows = cell["parameters"]["LUT"]
            circuit.gates[pins["Y"][0]] = Gate(int(rows * (8 // len(rows)), 2), tuple(pins["A"]))
        elif kind == "$_DFF_P_" and pins["C"] == clock:
            circuit.flip_flops[pins["Q"][0]] = FlipFlop(pins["D"][0], pins["Q"][0] in start_high)
        elif kind != "$scopeinfo":  # a note of where a submodule was
            raise InputError(
                f"the gates engine can't run the {kind} cell {name}: it takes gates, "
                f"and flip-flops on the rising edge of {CLOCK}"
            )
        if clock and kind != "$scopeinfo" and any(clock[0] in pins[p] for p in pins if p != "C"):
            raise InputError(f"the gates engine can't run the {kind} cell {name}: it reads {CLOCK}")
    return circuit


def _nets(bits: Sequence[int | str]) -> list[Net]:
    return [bit if isinstance(bit, int) else ONE if bit == "1" else ZERO for bit in bits]


def _start_high(top: dict[str, Any]) -> Iterator[Net]:
    for wire in top["netnames"].values():
        initial = reversed(wire["attributes"].get("init", ""))
        yield from (net for net, bit in zip(wire["bits"], initial, strict=False) if bit == "1")
