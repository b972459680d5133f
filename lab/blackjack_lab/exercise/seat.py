"""A player's gates, copied to many lanes, of which only those that are chosen get a clock."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count

import numpy as np

from blackjack_lab.gates.build import compile_circuit
from blackjack_lab.gates.circuit import ALL, ONE, ZERO, A, B, C, Circuit, FlipFlop, Gate, Net
from blackjack_lab.gates.machine import Machine, Values
from blackjack_lab.gates.packing import packed
from blackjack_models.signals import ANSWER_LIMIT

# By port. A number is for every lane. An array is never changed: a new value is a new array.
Inputs = Mapping[str, Values | int]
OUTPUTS = ("pHit", "pStand", "bet")


@dataclass(frozen=True)
class Answers:
    """The outputs on the last clock of a question, and how many clocks it lasted."""

    pHit: Values
    pStand: Values
    bet: Values
    clocks: Values


class CompiledPlayer:
    """`circuit` has the seat's ports."""

    def __init__(self, circuit: Circuit) -> None:
        self.circuit = circuit
        self.program = compile_circuit(_with_clock_enable(packed(circuit)))
        read = {net for gate in circuit.gates.values() for net in gate.inputs}
        read |= {flip_flop.data for flip_flop in circuit.flip_flops.values()}
        read |= {net for name in OUTPUTS for net in circuit.outputs[name]}
        self.reads = [name for name, nets in circuit.inputs.items() if read.intersection(nets)]


class Seat:
    def __init__(self, player: CompiledPlayer, lanes: int) -> None:
        self.player = player
        self.reads = player.reads  # the inputs that it must be given
        self.machine = Machine(player.program, lanes)
        self._shown: dict[str, Values | int] = {}

    def clock(self, lanes: Values, inputs: Inputs, clocks: int = 1) -> None:
        self._set({"lanes": lanes, "asking": 0})
        self.show(inputs)
        self.machine.run(clocks)

    def ask(self, lanes: Values, inputs: Inputs, most_clocks: int = ANSWER_LIMIT) -> Answers:
        """Clock each of these lanes until it answers. A `clock` must come between two of these."""
        self._set({"lanes": lanes, "asking": 1})
        self.show(inputs)
        # The machine looks at `until` only now and then, and most players answer sooner.
        self.machine.run(at_first := min(most_clocks, 2))
        self.machine.run(most_clocks - at_first, until="allAnswered")
        pHit, pStand, bet, clocks = (self.machine[name] for name in (*OUTPUTS, "clocks"))
        return Answers(pHit > 0, pStand > 0, bet.astype(np.int64), clocks.astype(np.int64))

    def flip_flops(self) -> Values:
        """The player's own, in the circuit's order, each as a row with a bit for each lane."""
        rows = self.machine.state[: len(self.player.circuit.flip_flops)]
        return np.unpackbits(rows, axis=1, count=self.machine.copies, bitorder="little")

    def registers(self, nets: Mapping[str, list[Net]], lane: int) -> dict[str, int]:
        """The values of these registers, whose nets are flip-flops or constants."""
        bits = dict(
            zip(self.player.circuit.flip_flops, self.flip_flops()[:, lane].tolist(), strict=True)
        )
        bits |= {ZERO: 0, ONE: 1}
        return {
            name: sum(bits[net] << place for place, net in enumerate(register))
            for name, register in nets.items()
        }

    def show(self, inputs: Inputs) -> None:
        self._set({name: inputs[name] for name in self.player.reads})

    def _set(self, inputs: Inputs) -> None:
        for name, value in inputs.items():
            if value is not self._shown.get(name):
                self.machine[name] = self._shown[name] = value


def _with_clock_enable(player: Circuit) -> Circuit:
    """Its flip-flops move only in `lanes`, and while `asking` only until it has answered.

    A question is then one call of the machine, however slow the player. The outputs are those
    of the last clock that it had, and `clocks` counts how many it had while `asking`.
    """
    ports = [net for nets in player.inputs.values() for net in nets]
    new_nets = count(max(ONE, *ports, *player.gates, *player.flip_flops) + 1)
    gates, flip_flops = dict(player.gates), {}

    def gate(table: int, *inputs: Net) -> Net:
        gates[net := next(new_nets)] = Gate(table & ALL, inputs)
        return net

    def when_running(held: Net, data: Net) -> Net:
        return gate(A & ~C | B & C, held, data, running)

    lanes, asking, answered = next(new_nets), next(new_nets), next(new_nets)
    running = gate(A & ~(B & C), lanes, asking, answered)
    for net, flip_flop in player.flip_flops.items():
        flip_flops[net] = FlipFlop(when_running(net, flip_flop.data), flip_flop.initial)

    outputs = {name: [next(new_nets) for _ in player.outputs[name]] for name in OUTPUTS}
    for name, nets in outputs.items():
        for net, data in zip(nets, player.outputs[name], strict=True):
            flip_flops[net] = FlipFlop(when_running(net, data), False)
    answering = gate(A | B, *player.outputs["pHit"], *player.outputs["pStand"])
    flip_flops[answered] = FlipFlop(gate(A & (B | C), asking, answered, answering), False)
    outputs["allAnswered"] = [gate(~A, running)]

    outputs["clocks"] = [next(new_nets) for _ in range(ANSWER_LIMIT.bit_length())]
    carry = running
    for bit in outputs["clocks"]:
        flip_flops[bit] = FlipFlop(gate(A & (B ^ C), asking, bit, carry), False)
        carry = gate(A & B, bit, carry)
    inputs = {**player.inputs, "lanes": [lanes], "asking": [asking]}
    return Circuit(inputs, outputs, gates, flip_flops)
