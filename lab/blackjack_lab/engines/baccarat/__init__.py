"""Ways to play one game of baccarat. Each module's `play` returns the same list of coups."""

from dataclasses import dataclass, field

from blackjack_models.baccarat.coup import Bets
from blackjack_models.baccarat.game import Coup
from blackjack_models.baccarat.signals import DEFAULT_DECKS, MOST_BET, Winner
from blackjack_models.card_list import CardList
from blackjack_models.errors import check_range, look_up
from blackjack_models.rules import HAND_LIMIT, MOST_DECKS
from blackjack_models.streams import GENERATORS, check_seed


@dataclass(frozen=True, kw_only=True)
class BaccaratSetup:
    coups: int  # fewer are played if the list of cards runs out
    decks: int = DEFAULT_DECKS
    rng: str = "lfsr"
    seed: int = 1
    bets: Bets = field(default_factory=dict)
    cards: CardList | None = None

    def __post_init__(self) -> None:
        check_range("coups", self.coups, 1, HAND_LIMIT)
        check_range("decks", self.decks, 1, MOST_DECKS)
        look_up("generator", self.rng, GENERATORS)
        check_seed(self.seed)
        for bet in self.bets.values():
            check_range("a bet", bet, 0, MOST_BET)

    @property
    def ports(self) -> dict[str, int]:
        """The table's inputs that stay put for the whole game."""
        return {
            "seed": self.seed,
            "coupLimit": self.coups,
            "listEnable": int(self.cards is not None),
            **{side.bet_port: self.bets.get(side, 0) for side in Winner},
        }

    def check_list(self, played: list[Coup], drawn: int) -> None:
        """Raise if the game stopped at a card that the shoe didn't hold."""
        if self.cards and len(played) < self.coups:
            self.cards.check_used_up(drawn)
