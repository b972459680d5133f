"""Hands and bins that several benches share."""

from collections.abc import Iterator
from random import Random

from blackjack_models.card_list import CardList
from blackjack_models.hands import Cards, is_soft, total
from blackjack_models.signals import ACE, RANKS, TEN

TOTALS = [f"hard {n}" for n in range(4, 31)] + [f"soft {n}" for n in range(12, 22)]
OPEN_TOTALS = [f"hard {n}" for n in range(4, 21)] + [f"soft {n}" for n in range(12, 21)]


def ranks(text: str) -> tuple[int, ...]:
    return CardList.parse(text).ranks


def total_bin(cards: Cards) -> str:
    """One of `TOTALS`, for a hand of two cards or more."""
    return f"{'soft' if is_soft(cards) else 'hard'} {total(cards)}"


def random_card(rng: Random) -> int:
    """Any rank, with extra aces and low cards, which make the long and soft hands."""
    return rng.choice((*RANKS, ACE, ACE, 2, 3))


def near_misses(value: int, bits: int) -> list[int]:
    """The value, and each that is one bit from it: what it takes to test a comparison."""
    return [value, *(value ^ 1 << bit for bit in range(bits))]


def two_card_hands() -> Iterator[tuple[int, int]]:
    """One for each of `OPEN_TOTALS`."""
    pairs = ((first, second) for first in range(ACE, TEN + 1) for second in range(ACE, TEN + 1))
    return iter({total_bin(pair): pair for pair in pairs if total(pair) < 21}.values())
