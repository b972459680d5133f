"""The shoe: how many cards of each rank are left."""

from amaranth import Module, ResetInserter, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from blackjack_models.signals import CARD_BITS, RANK_NAMES, RANKS


class Shoe(wiring.Component):
    """Think of a grid with a row for each rank and a `slot` for each card of it that is left.

    `found` says, on the same clock, whether `rank` and `slot` point at a card; `draw` then takes
    it. Every card left has one place in the grid, so uniform bits give a uniform card, and the
    chance of a miss is the same whichever card is found in the end. Ranks 0, 14 and 15 always miss.
    """

    def __init__(self, *, decks: int, refill_after: int) -> None:
        self.per_rank = 4 * decks
        self.refill_after = refill_after
        self.drawn = Signal(range(len(RANKS) * self.per_rank + 1))
        self.counts = {
            rank: Signal(range(self.per_rank + 1), name=f"left{name}", init=self.per_rank)
            for rank, name in RANK_NAMES.items()
        }
        super().__init__(
            {
                "refill": In(1),
                "refillDue": Out(1),
                "rank": In(CARD_BITS),
                "slot": In(range(self.per_rank)),
                "draw": In(1),
                "found": Out(1),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        drawn = self.drawn
        left = Signal(range(self.per_rank + 1))  # of `rank`
        fewer = Signal.like(left)  # one subtractor serves all thirteen counts
        taking = self.draw & self.found
        m.d.comb += [
            self.found.eq(self.slot < left),
            self.refillDue.eq(drawn >= self.refill_after),
            fewer.eq(left - 1),
        ]

        with m.Switch(self.rank):
            for rank, count in self.counts.items():
                with m.Case(rank):
                    m.d.comb += left.eq(count)
                    with m.If(taking):
                        m.d.sync += count.eq(fewer)
        with m.If(taking):
            m.d.sync += drawn.eq(drawn + 1)
        return ResetInserter(self.refill)(m)
