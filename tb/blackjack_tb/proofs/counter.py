"""The counter equals the unseen cards."""

from amaranth import Cat, Module
from amaranth.hdl import Assert, Cover

from blackjack_hdl.ports import unseen_counts
from blackjack_models.signals import ACE, RANKS
from blackjack_tb.proofs.dealt import DealtProof


class Counter(DealtProof):
    claim = "The counter equals the unseen cards."

    def claims(self, m: Module) -> None:
        t = self.table
        for rank, count in zip(RANKS, unseen_counts(t), strict=True):
            # A card leaves the count on the clock after it is issued, so before any question.
            unseen = self.shoe.counts[rank] + self.face_down(rank) + self.face_up(rank)
            m.d.comb += Assert(count == unseen)
            m.d.comb += Assert(count == self.rules.cards_per_rank - self.dealt[rank])
        for seat in t.players:
            m.d.comb += Assert(Cat(unseen_counts(seat)) == Cat(unseen_counts(t)))

    def covers(self, m: Module) -> None:
        t = self.table
        hidden = self.face_down(ACE) if self.rules.hole_card else 1
        m.d.comb += Cover(hidden & (t.numA == self.rules.cards_per_rank - 2))
        m.d.comb += Cover(t.cgNewHand & (t.numA < self.rules.cards_per_rank))
