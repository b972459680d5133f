"""The real table, with the solver in every seat and in place of the random streams."""

# mypy: allow-subclassing-any

from amaranth import Fragment, Module
from amaranth.hdl import Assume
from amaranth.lib import wiring
from amaranth.lib.wiring import Out

from blackjack_hdl.ports import ports_of
from blackjack_hdl.seat import SeatSignature
from blackjack_hdl.table import Table
from blackjack_models.rules import Rules
from blackjack_models.self_test import expected_signature
from blackjack_tb.proofs import sequence
from blackjack_tb.proofs.proof import Proof, free


class Anything(wiring.Component):
    """Stands for every component with these ports: its outputs do anything on any clock."""

    def elaborate(self, platform: object) -> Module:
        m = Module()
        free(m, *ports_of(self, Out).values())
        return m


def open_table(rules: Rules, seats: int) -> Table:
    players = [Anything(SeatSignature(chip_bits=rules.chip_bits)) for _ in range(seats)]
    table = Table(rules, players, rng="lfsr", signature=expected_signature(rules, seats))
    generator = table.cardGenerator
    Fragment.get(generator.streams, None)  # or Amaranth warns that it was never used
    generator.streams = Anything(generator.streams.signature)
    return table


class TableProof(Proof):
    """A proof about the whole table, which assumes nothing of any input."""

    scope = (
        "The whole table as named, with nothing made smaller and no assumptions: the seats, both "
        "resets, the fixed list and the self-test do anything. So do the random streams, which "
        "covers both generators."
    )

    def __init__(self, rules: Rules, seats: int) -> None:
        super().__init__()
        self.rules = rules
        self.table = open_table(rules, seats)
        self.shoe = self.table.cardGenerator.shoe

    def build(self, m: Module) -> None:
        m.submodules.table = t = self.table
        m.d.comb += t.globalReset.eq(self.globalReset)
        free(m, t.reset, t.seed, t.bistEnable, t.listEnable, t.listCard)

    def invariants(self, m: Module) -> None:
        sequence.invariants(m, self.table)

    def hints(self, m: Module) -> None:
        """One game from a fixed list, which the real generators could play too."""
        t = self.table
        m.d.comb += Assume(~t.reset & ~t.bistEnable)
        m.d.comb += Assume(t.cgReady & t.listEnable & ~t.cgEmpty)
