"""The house."""

from amaranth import Module

from blackjack_hdl.players.player import Player


class HousePlayer(Player):
    """Bets 0 and draws to 17. It has a seat's ports, but is not a seat."""

    def choose_bet(self, m: Module) -> None:
        m.d.comb += self.wager.eq(0)

    def choose_play(self, m: Module) -> None:
        with m.If(self.hand.total < 17):
            m.d.comb += self.hit.eq(1)
        if self.rules.house_hits_soft_17:
            with m.Elif((self.hand.total == 17) & self.hand.soft):
                m.d.comb += self.hit.eq(1)
