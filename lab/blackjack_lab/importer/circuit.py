"""A player as plain gates and flip-flops on one clock, behind exactly the seat's ports."""

from dataclasses import dataclass

from blackjack_lab.gates import circuit as engine

_TABLES = {"&": engine.A & engine.B, "|": engine.A | engine.B, "^": engine.A ^ engine.B}


@dataclass(frozen=True)
class Circuit:
    """Nets are numbers; 0 and 1 are the constants."""

    ports: dict[str, list[int]]  # each bit's net, lowest first
    gates: list[tuple[str, int, int, int]]  # &, | or ^, its output and its inputs, in order of use
    flip_flops: list[tuple[int, int, int]]  # Q, D and initial value
    registers: dict[str, list[int]]  # the source's names for its flip-flops

    def for_engine(self) -> engine.Circuit:
        ports = {name: nets for name, nets in self.ports.items() if name != engine.CLOCK}
        outputs = {name: ports.pop(name) for name in ("pHit", "pStand", "bet")}
        gates = {y: engine.Gate(_TABLES[operator], (a, b)) for operator, y, a, b in self.gates}
        flip_flops = {q: engine.FlipFlop(d, bool(initial)) for q, d, initial in self.flip_flops}
        return engine.Circuit(ports, outputs, gates, flip_flops)
