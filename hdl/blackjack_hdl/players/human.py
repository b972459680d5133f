"""The seat of a person."""

from amaranth import Module, Signal

from blackjack_hdl.players.player import Player
from blackjack_models.rules import Rules


class HumanPlayer(Player):
    """Answers with `chosenBet` and `choseHit`, which the croupier drives.

    A person has no time limit because the croupier stops the table at each of this seat's
    questions until it has the answer. In the table's own time, the answer comes at once.
    """

    def __init__(self, rules: Rules) -> None:
        self.chosenBet = Signal(rules.chip_bits)
        self.choseHit = Signal()
        super().__init__(rules)

    def choose_bet(self, m: Module) -> None:
        m.d.comb += self.wager.eq(self.chosenBet)

    def choose_play(self, m: Module) -> None:
        m.d.comb += self.hit.eq(self.choseHit)
