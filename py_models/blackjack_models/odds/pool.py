"""The cards that can still be drawn, counted by what they are worth."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from blackjack_models.errors import InputError, check_range
from blackjack_models.hands import Cards, hard_total, is_bust
from blackjack_models.signals import ACE, JACK, KING, QUEEN, RANK_NAMES, TEN

VALUES = range(ACE, TEN + 1)  # a 10 stands for the court cards too
_PLURALS = {ACE: "aces", JACK: "jacks", QUEEN: "queens", KING: "kings"}


@dataclass(frozen=True)
class Pool:
    counts: tuple[int, ...]  # for each of `VALUES`

    @classmethod
    def of(cls, decks: int, *, less: Cards = ()) -> "Pool":
        """A shoe less some cards. Raises `InputError` if it never held them."""
        taken = Counter(less)
        for rank in taken:
            check_range("a card", rank, ACE, KING)
        taken[TEN] += taken[JACK] + taken[QUEEN] + taken[KING]
        full = {rank: 16 * decks if rank == TEN else 4 * decks for rank in RANK_NAMES}
        for rank in reversed(RANK_NAMES):
            if taken[rank] > full[rank]:
                what = "tens and court cards" if rank == TEN else _PLURALS.get(rank, f"{rank}s")
                shoe = "one deck has" if decks == 1 else f"{decks} decks have"
                raise InputError(f"that takes {taken[rank]} {what}, but {shoe} only {full[rank]}")
        return cls(tuple(full[value] - taken[value] for value in VALUES))

    @property
    def size(self) -> int:
        return sum(self.counts)

    def without(self, value: int) -> "Pool":
        counts = list(self.counts)
        counts[value - 1] -= 1
        return Pool(tuple(counts))

    def chances(self) -> Iterator[tuple[int, Fraction]]:
        """Each value that the next card can have, and its chance."""
        size = self.size
        for value, count in zip(VALUES, self.counts, strict=True):
            if count:
                yield value, Fraction(count, size)


def spell(cards: Cards) -> str:
    return " ".join(RANK_NAMES[card] for card in cards)


def check_hand(cards: Cards) -> None:
    """Refuse a hand that nobody can hold, in whatever order its cards came."""
    if not cards:
        raise InputError("a hand needs a card")
    if is_bust(sorted(cards)[:-1]):
        raise InputError(
            f"a hand of {len(cards)} cards worth {hard_total(cards)} can't be held: "
            "it was bust before its last card"
        )
