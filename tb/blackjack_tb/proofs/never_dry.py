"""Nor can the seats stall the table by emptying the shoe."""

from amaranth import Cat, Module, Mux, Signal
from amaranth.hdl import Assert, Cover

from blackjack_models.rules import Rules
from blackjack_models.signals import KING, TEN
from blackjack_tb.proofs.onlooker import OnlookerProof
from blackjack_tb.proofs.sums import Drawn, RunningSums


class NeverDry(OnlookerProof):
    """Low cards may run out. But a player can hold only a few high ones, so those can't."""

    claim = "The shoe never runs dry, so every try at a card can find one."

    def __init__(self, rules: Rules, seats: int) -> None:
        super().__init__(rules, seats)
        self.most_earlier = max(rules.refill_after - 1, 0)

        def spare(high: int) -> int:
            return rules.cards_per_rank * (KING + 1 - high) - (seats + 1) * _most_held(high)

        self.high = max(range(1, TEN + 1), key=spare)  # the lowest rank that counts as high

    def build(self, m: Module) -> None:
        super().build(m)
        t, shoe = self.table, self.shoe
        self.drawn = Drawn(m, shoe)
        self.highDrawn = self.drawn.down_to(self.high)
        self.highEarlier = Signal.like(self.highDrawn)
        with m.If(self.newHand):
            m.d.sync += self.highEarlier.eq(Mux(shoe.refill, 0, self.highDrawn))

        most = _most_held(self.high)
        self.hands = [self.house, *(seat.cards for seat in self.seats)]
        self.highHeld = [Signal(range(most + 1), name=f"highHeld{n}") for n in range(t.seats + 1)]
        grows = Mux(t.card >= self.high, Cat(self.toHouse, *(seat.dealt for seat in self.seats)), 0)
        for held, dealt in zip(self.highHeld, grows, strict=True):
            m.d.sync += held.eq(Mux(self.newHand, 0, held + dealt))
        self.onTable = RunningSums(
            m, "onTable", self.highHeld, grows=grows, clear=self.newHand, most=most
        )

    def game_claims(self, m: Module) -> None:
        t, shoe, streams = self.table, self.shoe, self.table.cardGenerator.streams
        m.d.comb += Assert(Cat(shoe.counts.values()).any())
        with m.If(shoe.draw & ~t.listEnable):
            m.d.comb += Assert(streams.step)  # the next try has a new word
            for rank, left in shoe.counts.items():
                with m.If((streams.word == rank) & (left != 0)):
                    m.d.comb += Assert(shoe.found)

    def game_invariants(self, m: Module) -> None:
        super().game_invariants(m)
        t = self.table
        self.drawn.invariants(m)
        self.onTable.invariants(m)
        for held, hand in zip(self.highHeld, self.hands, strict=True):
            m.d.comb += Assert(held * self.high <= hand.points)
        onTheWay = (t.card >= self.high) + (t.holeDrawn & (t.cardGenerator.hole >= self.high))
        m.d.comb += Assert(self.highEarlier <= self.most_earlier)
        m.d.comb += Assert(self.highDrawn == self.highEarlier + self.onTable.total + onTheWay)

    def covers(self, m: Module) -> None:
        m.d.comb += Cover(self.shoe.draw & (self.seats[-1].cards.points == 30))


def _most_held(rank: int) -> int:
    """Cards of this rank or higher in one hand. It takes its last on 20."""
    return 20 // rank + 1
