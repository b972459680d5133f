"""A record of the cards dealt since the shoe was last full."""

from amaranth import Module, Mux, Signal, Value
from amaranth.hdl import Assert

from blackjack_models.signals import COUNT_BITS, RANK_NAMES
from blackjack_tb.proofs.open_table import TableProof


class DealtProof(TableProof):
    """A proof in terms of how many cards of each rank have been dealt face up."""

    def build(self, m: Module) -> None:
        super().build(m)
        t = self.table
        self.refilled = t.controller.reset | t.refill
        self.dealt = {r: Signal(COUNT_BITS, name=f"dealt{name}") for r, name in RANK_NAMES.items()}
        for rank, dealt in self.dealt.items():
            m.d.sync += dealt.eq(Mux(self.refilled, 0, dealt + self.face_up(rank)))

    def face_up(self, rank: int) -> Value:
        return self.table.issued & (self.table.card == rank)

    def face_down(self, rank: int) -> Value:
        return self.table.holeDrawn & (self.table.cardGenerator.hole == rank)

    def invariants(self, m: Module) -> None:
        super().invariants(m)
        for rank, left in self.shoe.counts.items():
            gone = self.dealt[rank] + self.face_up(rank) + self.face_down(rank)
            m.d.comb += Assert(left + gone == self.rules.cards_per_rank)
