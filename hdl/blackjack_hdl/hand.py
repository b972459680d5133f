"""One hand of cards, added up as they arrive."""

from amaranth import Module, ResetInserter, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from blackjack_models.signals import ACE, CARD_BITS, TEN, TOTAL_BITS


class Hand(wiring.Component):
    """The outputs include a card one clock after `take`. Take no card once `done`."""

    clear: In(1)
    take: In(1)
    card: In(CARD_BITS)
    hard: Out(TOTAL_BITS)  # the sum with aces as 1
    total: Out(TOTAL_BITS)
    soft: Out(1)
    done: Out(1)  # 21 or more
    bust: Out(1)

    def __init__(self) -> None:
        self.hasAce = Signal()
        super().__init__()

    def elaborate(self, platform: object) -> Module:
        m = Module()
        points = Signal(CARD_BITS)
        with m.If(self.card > TEN):
            m.d.comb += points.eq(10)
        with m.Else():
            m.d.comb += points.eq(self.card)

        hasAce = self.hasAce
        with m.If(self.take):
            hard = (self.hard + points)[:TOTAL_BITS]
            ace = hasAce | (self.card == ACE)
            # `done` is a register because the table's longest path starts from it.
            m.d.sync += [
                self.hard.eq(hard),
                hasAce.eq(ace),
                self.done.eq((hard >= 21) | (ace & (hard == 11))),
            ]

        m.d.comb += self.bust.eq(self.hard > 21)
        with m.If(hasAce & (self.hard <= 11)):
            m.d.comb += [self.soft.eq(1), self.total.eq(self.hard + 10)]
        with m.Else():
            m.d.comb += self.total.eq(self.hard)
        return ResetInserter(self.clear)(m)
