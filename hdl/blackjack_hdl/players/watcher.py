"""Chandradevi's player."""

from amaranth import Module, Signal

from blackjack_hdl.players.counting import cards_that_fit, unseen_cards
from blackjack_hdl.players.player import Player
from blackjack_models.rules import Rules
from blackjack_models.signals import Action


class WatcherPlayer(Player):
    """Hits below 17, and above if more than `favour` percent of the unseen cards fit.

    Once it has played `after` hands, it watches every other hand while it has won less than
    `watch` percent of them, and bets no more below `quit` percent.
    """

    bet_clocks = 1
    play_clocks = 2

    def __init__(
        self, rules: Rules, *, bet: int, favour: int, after: int, watch: int, quit: int
    ) -> None:
        self.flat_bet = min(bet, rules.most_chips)
        self.favour, self.after, self.watch, self.quit = favour, after, watch, quit
        super().__init__(rules)

    def choose_bet(self, m: Module) -> None:
        played = Signal(self.rules.tally_bits)
        won = Signal(self.rules.tally_bits)
        with m.If(self.settled & ~played.all()):
            m.d.sync += played.eq(played + 1)
            with m.If(self.action >= Action.WIN):
                m.d.sync += won.eq(won + 1)

        rested = Signal()  # it sat the last hand out
        with m.If(self.betRead):
            m.d.sync += rested.eq(self.wager == 0)

        # Sitting out leaves its share as it is, so quitting is for good.
        judging = played >= self.after
        with m.If(judging & (100 * won < self.quit * played)):
            m.d.sync += self.wager.eq(0)
        with m.Elif(judging & (100 * won < self.watch * played) & ~rested):
            m.d.sync += self.wager.eq(0)
        with m.Else():
            m.d.sync += self.wager.eq(self.flat_bet)

    def choose_play(self, m: Module) -> None:
        fitting, unseen = cards_that_fit(m, self), unseen_cards(m, self)
        with m.If(self.hand.total < 17):
            m.d.sync += self.hit.eq(1)
        with m.Elif(100 * fitting > self.favour * unseen):
            m.d.sync += self.hit.eq(1)
        with m.Else():
            m.d.sync += self.hit.eq(0)
