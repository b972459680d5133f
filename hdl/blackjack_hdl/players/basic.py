"""The 2005 `basicPlayer`."""

from amaranth import Module

from blackjack_hdl.players.player import FlatBettor


class BasicPlayer(FlatBettor):
    """Bets flat and hits below 17."""

    def choose_play(self, m: Module) -> None:
        with m.If(self.hand.total < 17):
            m.d.comb += self.hit.eq(1)
