"""Harvey's player."""

from amaranth import Module

from blackjack_hdl.players.counting import cards_that_fit, unseen_cards
from blackjack_hdl.players.player import FlatBettor


class CounterPlayer(FlatBettor):
    """Hits below 16, and from 16 to 19 if at least half the unseen cards fit."""

    play_clocks = 2

    def choose_play(self, m: Module) -> None:
        fitting, unseen = cards_that_fit(m, self), unseen_cards(m, self)
        with m.If(self.hand.total < 16):
            m.d.sync += self.hit.eq(1)
        with m.Elif((self.hand.total < 20) & (2 * fitting >= unseen)):
            m.d.sync += self.hit.eq(1)
        with m.Else():
            m.d.sync += self.hit.eq(0)
