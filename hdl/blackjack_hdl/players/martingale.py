"""Kiger's player."""

from amaranth import Module, Signal

from blackjack_hdl.players.player import Player
from blackjack_models.signals import Action


class MartingalePlayer(Player):
    """Doubles its bet after a loss, and plays as if the house's hidden card were a ten."""

    def choose_bet(self, m: Module) -> None:
        nextBet = Signal.like(self.wager, init=1)
        doubled = self.last_bet(m) * 2
        m.d.comb += self.wager.eq(nextBet)
        with m.If(self.settled):
            with m.Switch(self.action):
                with m.Case(Action.WIN, Action.BLACKJACK):
                    m.d.sync += nextBet.eq(1)
                with m.Case(Action.LOSE):
                    with m.If(doubled > self.rules.most_chips):
                        m.d.sync += nextBet.eq(self.rules.most_chips)
                    with m.Else():
                        m.d.sync += nextBet.eq(doubled)

    def choose_play(self, m: Module) -> None:
        house = self.up_card(m) + 10  # never below 12, so it always hits to 12
        with m.If((self.hand.total < 19) & (self.hand.total <= house)):
            m.d.comb += self.hit.eq(1)
