"""How many LUTs a player takes."""

from blackjack_lab.importer.circuit import Circuit
from blackjack_lab.importer.ports import ANSWERS
from blackjack_lab.synth.yosys import luts_of_gates

_MANY_GATES = 5000
_CELLS = {"&": "$_AND_", "|": "$_OR_", "^": "$_XOR_"}


def luts(circuit: Circuit) -> int:
    """Its gates go to Yosys as they are. By way of Amaranth, a large player would take seconds."""
    sources = [net for name, nets in circuit.ports.items() if name not in ANSWERS for net in nets]
    sources += [q for q, _, _ in circuit.flip_flops]
    results = [net for name in ANSWERS for net in circuit.ports[name]]
    results += [d for _, d, _ in circuit.flip_flops]

    lines = [r"module \top", rf"wire width {len(sources)} input 1 \sources"]
    names = {0: "1'0", 1: "1'1"} | {net: rf"\sources [{bit}]" for bit, net in enumerate(sources)}
    for operator, y, a, b in circuit.gates:
        names[y] = f"$net{len(names)}"
        lines += [f"wire {names[y]}", f"cell {_CELLS[operator]} $gate{len(names)}"]
        lines += [rf"connect \{pin} {names[net]}" for pin, net in {"A": a, "B": b, "Y": y}.items()]
        lines.append("end")
    lines.append(rf"wire width {len(results)} output 2 \results")
    lines += [rf"connect \results [{bit}] {names[net]}" for bit, net in enumerate(results)]
    return luts_of_gates("\n".join([*lines, "end", ""]), quick=len(circuit.gates) > _MANY_GATES)
