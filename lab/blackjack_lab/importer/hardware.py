"""A user's player as it sits at the table: its gates, and nothing else of its source."""

from operator import and_, or_, xor

from amaranth import C, Cat, Module, Signal, Value
from amaranth.lib import wiring

from blackjack_hdl.ports import ports_of
from blackjack_hdl.seat import SeatSignature
from blackjack_lab.importer.circuit import Circuit
from blackjack_models.rules import Rules

_OPERATORS = {"&": and_, "|": or_, "^": xor}


class GatePlayer(wiring.Component):
    """Its registers show in the waves as `own_` and the name that the source gave them."""

    def __init__(self, circuit: Circuit, rules: Rules) -> None:
        self.circuit = circuit
        super().__init__(SeatSignature(chip_bits=rules.chip_bits))

    def elaborate(self, platform: object) -> Module:
        m = Module()
        circuit = self.circuit
        nets: dict[int, Value] = {0: C(0, 1), 1: C(1, 1)}
        for name, port in ports_of(self, wiring.In).items():
            nets |= zip(circuit.ports[name], port, strict=True)
        # `reset` is among the gates' inputs, and resets what the source had it reset.
        for q, _, initial in circuit.flip_flops:
            nets[q] = Signal(name="", init=initial, reset_less=True)
        for operator, y, a, b in circuit.gates:
            nets[y] = Signal(name="")
            m.d.comb += nets[y].eq(_OPERATORS[operator](nets[a], nets[b]))
        m.d.sync += [nets[q].eq(nets[d]) for q, d, _ in circuit.flip_flops]

        for name, port in ports_of(self, wiring.Out).items():
            m.d.comb += port.eq(Cat(nets[net] for net in circuit.ports[name]))
        for name, bits in circuit.registers.items():
            m.d.comb += Signal(len(bits), name=f"own_{name}").eq(Cat(nets[net] for net in bits))
        return m
