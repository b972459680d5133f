"""How players bet and play, without a clock. The class's players are in `class_players`."""

from abc import ABC, abstractmethod

from blackjack_models.events import View
from blackjack_models.hands import Cards, house_hits, total
from blackjack_models.rules import Rules


class Strategy(ABC):
    """One seat for one game. An answer of None is a foul."""

    bet_clocks = 0  # how long its hardware thinks, which matters only to the module model
    play_clocks = 0

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @abstractmethod
    def bet(self, view: View) -> int | None:
        """The chips to bet; 0 sits the hand out. Asked once a hand."""

    @abstractmethod
    def hits(self, cards: Cards, view: View) -> bool | None:
        """Whether to take a card. Asked only below 21."""

    def settle(self, action: int, stake: int) -> None:  # noqa: B027 (most have nothing to learn)
        """Hear how a hand came out, and what the banker had taken."""

    def ports(self) -> dict[str, int]:
        """Any state that its hardware shows on ports of its own."""
        return {}


class Flat(Strategy):
    """One that always bets the same."""

    def __init__(self, rules: Rules, *, bet: int = 1) -> None:
        super().__init__(rules)
        self.flat_bet = min(bet, rules.most_chips)

    def bet(self, view: View) -> int:
        return self.flat_bet


class Basic(Flat):
    def hits(self, cards: Cards, view: View) -> bool:
        return total(cards) < 17


class House(Strategy):
    def bet(self, view: View) -> int:
        return 0

    def hits(self, cards: Cards, view: View) -> bool:
        return house_hits(self.rules, cards)
