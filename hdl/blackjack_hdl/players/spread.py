"""Weathers's chart player, with his betting state machine."""

from amaranth import Module, Signal, Value
from amaranth.lib.wiring import Out

from blackjack_hdl.players.chart import play_the_chart
from blackjack_hdl.players.counting import unseen_cards, unseen_tens
from blackjack_hdl.players.player import Player
from blackjack_models.rules import Rules
from blackjack_models.signals import SpreadMode as Mode


class SpreadPlayer(Player):
    """Bets `high` when a blackjack is likelier than from a full shoe, and otherwise `base`.

    Below `low` chips it bets 1, until it has `safe` again.
    """

    bet_clocks = 3

    def __init__(self, rules: Rules, *, base: int, high: int, low: int, safe: int) -> None:
        self.bets = {Mode.BASE: base, Mode.RAISED: high, Mode.CAREFUL: 1}
        self.low, self.safe = low, safe
        super().__init__(rules, mode=Out(Mode))

    def choose_bet(self, m: Module) -> None:
        nextMode = Signal(Mode)
        rich = self._blackjack_is_likelier(m)
        recovering = (self.mode == Mode.CAREFUL) & (self.balance < self.safe)
        with m.If((self.balance < self.low) | recovering):
            m.d.sync += nextMode.eq(Mode.CAREFUL)
        with m.Elif(rich):
            m.d.sync += nextMode.eq(Mode.RAISED)
        with m.Else():
            m.d.sync += nextMode.eq(Mode.BASE)

        with m.Switch(nextMode):
            for mode, bet in self.bets.items():
                with m.Case(mode):
                    m.d.comb += self.wager.eq(min(bet, self.rules.most_chips))
        with m.If(self.betRead):
            m.d.sync += self.mode.eq(nextMode)

    def _blackjack_is_likelier(self, m: Module) -> Value:
        """The chance goes as aces * tens / (cards * (cards - 1)). Cross-multiply to compare."""
        decks, cards = self.rules.decks, unseen_cards(m, self)
        ways, pairs = self.numA * unseen_tens(m, self), cards * (cards - 1)[: len(cards)]
        heldWays, heldPairs = Signal.like(ways), Signal.like(pairs)
        m.d.sync += [heldWays.eq(ways), heldPairs.eq(pairs)]
        return heldWays * (13 * (52 * decks - 1)) > heldPairs * (16 * decks)

    def choose_play(self, m: Module) -> None:
        play_the_chart(m, self)
