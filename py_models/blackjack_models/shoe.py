"""The shoe, and the two ways of drawing from it."""

from collections.abc import Sequence

from blackjack_models.rules import Rules
from blackjack_models.signals import RANKS
from blackjack_models.streams import Streams


class OutOfCards(Exception):
    """The fixed list has run out, or its next card is one that the shoe doesn't hold."""


class Shoe:
    """How many cards of each rank are left."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._slots = 1 << (rules.cards_per_rank - 1).bit_length()
        self.refill()

    def refill(self) -> None:
        self.left = dict.fromkeys(RANKS, self.rules.cards_per_rank)
        self.drawn = 0

    @property
    def refill_due(self) -> bool:
        return self.drawn >= self.rules.refill_after

    def take(self, rank: int, slot: int = 0) -> bool:
        """Take a rank's `slot`th remaining card, if it has that many."""
        if slot >= self.left.get(rank, 0):
            return False
        self.left[rank] -= 1
        self.drawn += 1
        return True

    def try_word(self, word: int) -> int | None:
        """Take the card that a random word points at. Every card left has as many words."""
        first, spare, slot = word % 16, word // 16 % 16, word // 256
        rank = first if first in RANKS else spare
        return rank if self.take(rank, slot % self._slots) else None


class RandomCards:
    def __init__(self, streams: Streams) -> None:
        self.streams = streams

    def draw(self, shoe: Shoe) -> int:
        while (rank := shoe.try_word(self.streams.take_word())) is None:
            pass
        return rank


class ListedCards:
    def __init__(self, ranks: Sequence[int]) -> None:
        self.ranks = ranks
        self.drawn = 0

    def draw(self, shoe: Shoe) -> int:
        if self.drawn == len(self.ranks) or not shoe.take(self.ranks[self.drawn]):
            raise OutOfCards
        self.drawn += 1
        return self.ranks[self.drawn - 1]
