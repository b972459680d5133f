"""The player of the Monte Carlo slides."""

from amaranth import Module, Signal

from blackjack_hdl.players.player import Player
from blackjack_models.signals import Action


class StreakPlayer(Player):
    """Hits below 18. Bets one more after a win, and one less after a loss."""

    def choose_bet(self, m: Module) -> None:
        nextBet = Signal.like(self.wager, init=1)
        last = self.last_bet(m)
        m.d.comb += self.wager.eq(nextBet)
        with m.If(self.settled):
            with m.Switch(self.action):
                with m.Case(Action.WIN, Action.BLACKJACK):
                    m.d.sync += nextBet.eq(last + 1)
                with m.Case(Action.LOSE):
                    with m.If(last <= 1):
                        m.d.sync += nextBet.eq(1)
                    with m.Else():
                        m.d.sync += nextBet.eq(last - 1)

    def choose_play(self, m: Module) -> None:
        with m.If(self.hand.total < 18):
            m.d.comb += self.hit.eq(1)
