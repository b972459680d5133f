"""A player as plain gates and flip-flops on one clock, behind exactly the seat's ports."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from blackjack_lab.gates import circuit as engine

_TABLES = {"&": engine.A & engine.B, "|": engine.A | engine.B, "^": engine.A ^ engine.B}

# Nets are numbers; 0 and 1 are the constants.
State = tuple[int, ...]
Step = Callable[[State, int], tuple[int, int, State]]


@dataclass(frozen=True)
class Circuit:
    ports: dict[str, list[int]]  # each bit's net, lowest first
    gates: list[tuple[str, int, int, int]]  # &, | or ^, its output and its inputs, in order of use
    flip_flops: list[tuple[int, int, int]]  # Q, D and initial value
    registers: dict[str, list[int]]  # the source's names for its flip-flops

    @property
    def power_up(self) -> State:
        return tuple(initial for _, _, initial in self.flip_flops)

    @property
    def nets_read(self) -> set[int]:
        read = {net for gate in self.gates for net in gate[2:]} | {d for _, d, _ in self.flip_flops}
        return read | {*self.ports["pHit"], *self.ports["pStand"], *self.ports["bet"]}

    def for_engine(self) -> engine.Circuit:
        ports = {name: nets for name, nets in self.ports.items() if name != engine.CLOCK}
        outputs = {name: ports.pop(name) for name in ("pHit", "pStand", "bet")}
        gates = {y: engine.Gate(_TABLES[operator], (a, b)) for operator, y, a, b in self.gates}
        flip_flops = {q: engine.FlipFlop(d, bool(initial)) for q, d, initial in self.flip_flops}
        return engine.Circuit(ports, outputs, gates, flip_flops)

    def register_values(self, state: State) -> dict[str, int]:
        nets = {1: 1} | {q: bit for (q, _, _), bit in zip(self.flip_flops, state, strict=True)}
        return {
            name: sum(nets.get(net, 0) << place for place, net in enumerate(bits))
            for name, bits in self.registers.items()
        }

    def compile(self, offsets: Mapping[str, int]) -> Step:
        """One clock as a Python function, of the state and the inputs packed at these offsets.

        It returns pHit + 2 * pStand, the bet, and the next state.
        """
        read = self.nets_read
        lines = ["n0, n1 = 0, 1", f"[{', '.join(f'n{q}' for q, _, _ in self.flip_flops)}] = state"]
        for name, offset in offsets.items():
            bits = enumerate(self.ports[name], offset)
            lines += [f"n{net} = inputs >> {place} & 1" for place, net in bits if net in read]
        lines += [f"n{y} = n{a} {operator} n{b}" for operator, y, a, b in self.gates]

        said = f"n{self.ports['pHit'][0]} + 2 * n{self.ports['pStand'][0]}"
        bet = " | ".join(f"n{net} << {place}" for place, net in enumerate(self.ports["bet"]))
        lines.append(f"return {said}, {bet}, ({''.join(f'n{d}, ' for _, d, _ in self.flip_flops)})")
        scope: dict[str, Any] = {}
        exec("def step(state, inputs):\n    " + "\n    ".join(lines), scope)
        step: Step = scope["step"]
        return step
