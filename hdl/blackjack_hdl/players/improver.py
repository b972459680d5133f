"""The odds paper's player."""

from amaranth import Module

from blackjack_hdl.players.counting import cards_that_fit, unseen_cards, unseen_tens
from blackjack_hdl.players.player import FlatBettor


class ImproverPlayer(FlatBettor):
    """Hits if more unseen cards would raise its total than lower it. A bust counts as 0."""

    play_clocks = 2

    def choose_play(self, m: Module) -> None:
        # A card that fits raises the total. Any other lowers it, but for a ten on a soft hand.
        fitting, unseen, tens = cards_that_fit(m, self), unseen_cards(m, self), unseen_tens(m, self)
        with m.If(self.hand.soft):
            m.d.sync += self.hit.eq(2 * fitting + tens > unseen)
        with m.Else():
            m.d.sync += self.hit.eq(2 * fitting > unseen)
