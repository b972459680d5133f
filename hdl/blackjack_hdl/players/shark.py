"""Our own entrant."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from amaranth import Cat, Module, Signal, Value

from blackjack_hdl.players.player import Player
from blackjack_hdl.ports import unseen_counts
from blackjack_models.rules import Rules


class SharkPlayer(Player):
    """Plays a chart, and bets by how far the unseen cards favour it. Both come from the odds.

    `chart` gives, for each (soft, total), the up-cards to hit against. The count is the sum of
    each unseen card's entry in `tags`. It takes off a quarter of the hands left, and for each 16
    that remain bets a 32nd of its chips, up to a quarter. Each step of `caution` halves that.
    """

    bet_clocks = 2

    def __init__(
        self,
        rules: Rules,
        *,
        chart: Mapping[tuple[bool, int], tuple[int, ...]],
        tags: Sequence[int],
        caution: int,
    ) -> None:
        self.chart, self.tags, self.caution = chart, tags, caution
        super().__init__(rules)

    def choose_bet(self, m: Module) -> None:
        # While many hands are left, a better shoe may yet come, so it asks for more.
        helping = self._tagged(m, "helping", sign=1, start=0)
        hurting = self._tagged(m, "hurting", sign=-1, start=self.numHands[2:])
        sixteens = (helping - hurting)[4:].as_signed()
        share = Signal(range(9))  # of its chips, in 32nds
        with m.If(sixteens > 8):
            m.d.comb += share.eq(8)
        with m.Elif(sixteens > 0):
            m.d.comb += share.eq(sixteens)
        m.d.sync += self.wager.eq((self.balance * share).shift_right(5 + self.caution))

    def _tagged(self, m: Module, name: str, *, sign: int, start: Value | int) -> Signal:
        """A register for the part of the count whose tags have this sign."""
        alike = defaultdict(list)  # ranks with one tag share a multiplier
        for tag, cards in zip(self.tags, unseen_counts(self), strict=True):
            if sign * tag > 0:
                alike[abs(tag)].append(cards)
        most = self.rules.cards_per_rank * sum(tag * len(ranks) for tag, ranks in alike.items())
        part = Signal(range(most + 2 ** len(Value.cast(start))), name=name)
        m.d.sync += part.eq(sum((tag * sum(ranks) for tag, ranks in alike.items()), start))
        return part

    def choose_play(self, m: Module) -> None:
        rows = defaultdict(list)  # rows that are alike share a case
        for (soft, total), up_cards in self.chart.items():
            rows[up_cards].append(total << 1 | soft)
        with m.Switch(Cat(self.hand.soft, self.hand.total)):
            for up_cards, hands in rows.items():
                with m.Case(*hands):
                    m.d.comb += self.hit.eq(self.dealerShow.matches(*up_cards))
