"""The card counter: what the seats haven't seen yet."""

from amaranth import Cat, Module, ResetInserter
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from blackjack_hdl.ports import unseen_counts
from blackjack_models.rules import Rules
from blackjack_models.signals import CARD_BITS, COUNT_BITS, COUNT_NAMES, RANKS, RECENT_CARDS


class CardCounter(wiring.Component):
    """Counts the unseen cards of each rank, one clock after each `issued`.

    It sees only what the seats see, so the hole card stays unseen until it is shown. `recent`
    holds the last ten cards, a hex digit each with the newest lowest, and a `refill` keeps them.
    """

    def __init__(self, rules: Rules) -> None:
        self.full = rules.cards_per_rank
        super().__init__(
            {
                "reset": In(1),
                "refill": In(1),
                "issued": In(1),
                "card": In(CARD_BITS),
                **dict.fromkeys(COUNT_NAMES, Out(COUNT_BITS, init=self.full)),
                "recent": Out(RECENT_CARDS * CARD_BITS),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        counts = unseen_counts(self)
        used = (self.full - 1).bit_length()  # the ports are as wide as eight decks need
        with m.If(self.issued):
            m.d.sync += self.recent.eq(Cat(self.card, self.recent))
            with m.Switch(self.card):
                for rank, count in zip(RANKS, counts, strict=True):
                    with m.Case(rank):
                        m.d.sync += count.eq((count - 1)[:used])
        with m.If(self.refill):
            m.d.sync += [count.eq(self.full) for count in counts]
        return ResetInserter(self.reset)(m)
