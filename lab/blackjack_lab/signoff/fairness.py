"""Chi-squared tests of one claim: whatever else is known, each card left is as likely to be next.

Each test sorts the draws into groups by something that should be no help, such as the card before.
A group's ranks are compared with the sum of the chances that the shoe gave them at each draw. So
the expected counts are those without replacement, and the test errs a little on the safe side.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.stats import chisquare

from blackjack_lab.signoff.deals import Deal, Ranks
from blackjack_models.signals import KING

LONG_DRAW = 5  # tries; longer draws are too few to stand alone, and count as this

Groups = NDArray[Any]  # a small number for each draw
Grouping = Callable[[Deal], Groups]


@dataclass(frozen=True)
class Fit:
    chi_squared: float
    freedom: int
    p: float

    def __str__(self) -> str:
        p = f"= {self.p:.2g}" if self.p > 1e-300 else "< 1e-300"
        return f"χ²({self.freedom}) = {self.chi_squared:,.0f}, p {p}"


def all_together(deal: Deal) -> Groups:
    return np.zeros_like(deal.cards)


def by_card_before(deal: Deal) -> Groups:
    return np.pad(deal.cards[:-1], ((1, 0), (0, 0)))  # a shoe's first card follows a 0


def by_position(deal: Deal) -> Groups:
    return np.broadcast_to(np.arange(len(deal.cards))[:, None], deal.cards.shape)


def by_time(deal: Deal) -> Groups:
    tries = np.minimum(deal.tries, LONG_DRAW)
    return np.where(deal.face_down, tries + LONG_DRAW, tries)


def fit(deal: Deal, grouping: Grouping) -> Fit:
    groups, shoes = grouping(deal), np.arange(deal.cards.shape[1])
    count = int(groups.max()) + 1
    observed, expected = np.zeros((2, KING, count))
    left = np.full((KING, len(shoes)), 4.0 * deal.decks)
    for drawn, (cards, group) in enumerate(zip(deal.cards, groups, strict=True)):
        rank, group = cards.astype(int) - 1, group.astype(int)
        observed += np.bincount(rank * count + group, minlength=KING * count).reshape(KING, count)
        for row, cards_left in zip(expected, left, strict=True):
            row += np.bincount(group, cards_left, count) / (52 * deal.decks - drawn)
        left[rank, shoes] -= 1
    used = observed.any(axis=0)
    return _chi_squared(observed[:, used], expected[:, used])


def fit_neighbours(first_cards: Ranks) -> Fit:
    """Each seed's first card, grouped by that of the seed before."""
    ranks = first_cards.astype(int) - 1
    observed = np.bincount(ranks[1:] * KING + ranks[:-1], minlength=KING**2).reshape(KING, KING)
    observed = observed[:, observed.any(axis=0)]
    return _chi_squared(observed, np.tile(observed.mean(axis=0), (KING, 1)))


def _chi_squared(observed: NDArray[Any], expected: NDArray[Any]) -> Fit:
    """Both are by rank and group. A group's size is given, which costs it a degree of freedom."""
    groups = observed.shape[1]
    result = chisquare(observed.ravel(), expected.ravel(), ddof=groups - 1)
    return Fit(float(result.statistic), (KING - 1) * groups, float(result.pvalue))
