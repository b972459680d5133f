"""Exact odds at this table: every hand against every up-card, solved at once.

A value is the mean gain for each chip bet. Cards are ranks, and `seen` are those that have left
the shoe, apart from the hand and the up-card in question.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from blackjack_models import hands
from blackjack_models.errors import InputError
from blackjack_models.hands import Cards
from blackjack_models.odds import house
from blackjack_models.odds.lattice import Flags, Floats, lattice
from blackjack_models.odds.pool import VALUES, Pool, spell
from blackjack_models.rules import Rules
from blackjack_models.signals import TEN, Action

Policy = Callable[[Cards, int], bool]  # whether a hand below 21 hits against an up-card
Cell = tuple[bool, int, int]  # of a chart: whether the hand is soft, its total, and the up-card

_FEWEST_POINTS = 21 + 17  # with fewer, the seat could leave the house too little to finish on


@dataclass(frozen=True)
class Advice:
    hit: float  # one card now, and best play from then on
    stand: float


class Odds:
    """One shoe, before a hand is dealt from it. Its arrays are [hand, up-card]."""

    def __init__(self, rules: Rules, seen: Cards = ()) -> None:
        self.rules = rules
        self.seen = seen
        self.pool = Pool.of(rules.decks, less=seen)
        if (points := np.dot(self.pool.counts, VALUES)) < _FEWEST_POINTS:
            raise InputError(
                f"the cards seen leave {points} points in the shoe, and it could run dry: "
                f"a seat and the house need {_FEWEST_POINTS}"
            )
        self._every = every = lattice(Pool.of(rules.decks))
        self._totals = np.array([hands.total(hand) for hand in every.hands])
        self._endings = house.endings(rules, self.pool, every)

        # [hand, value, up-card]: the chance of the next card.
        left = (self.pool.counts - every.counts)[:, :, None] - np.eye(len(VALUES))
        size = self.pool.size - every.counts.sum(axis=1) - 1
        self._next: Floats = np.maximum(left, 0) / np.maximum(size, 1)[:, None, None]

    def house(self, up_card: int) -> dict[str, float]:
        """The chance of each of 17 to 21, blackjack and bust, if the house plays its hand out."""
        chances = self._endings[self._place((), up_card)]
        return dict(zip(house.ENDINGS, chances.tolist(), strict=True))

    def advise(self, cards: Cards, up_card: int) -> Advice:
        place = self._place(cards, up_card)
        if len(cards) < 2:
            raise InputError("a hand has two cards or more before it hits or stands")
        stand, hit, _ = self._best
        return Advice(hit=float(hit[place]), stand=float(stand[place]))

    def chart(self) -> dict[Cell, float]:
        """What hitting gains over standing, averaged over the hands that best play gets to a cell.

        Up-cards run from 1, the ace, to 10. A cell that the shoe can't deal is left out.
        """
        stand, hit, _ = self._best
        dealt = np.zeros(stand.shape)
        dealt[0] = self._up_cards
        reach = self._every.spread(dealt, self._next * self._may(hit > stand)[:, None, :])

        rows = defaultdict(list)
        for row, hand in enumerate(self._every.hands):
            if len(hand) >= 2 and hands.total(hand) < 21:
                rows[hands.is_soft(hand), hands.total(hand)].append(row)
        gains = {}
        for (soft, points), held in sorted(rows.items()):
            weights = reach[held].sum(axis=0)
            gained = (reach[held] * (hit[held] - stand[held])).sum(axis=0)
            for up in np.flatnonzero(weights).tolist():
                gains[soft, points, up + 1] = float(gained[up] / weights[up])
        return gains

    def edge(self, policy: Policy | None = None, *, bet: int | None = None) -> float:
        """The value of the next hand to best play, which weighs every card held, or to a policy.

        Given a `bet`, a blackjack's pay is rounded down to whole chips.
        """
        pays = self.rules.blackjack_pays
        hits = None
        if policy:
            hits = np.zeros(self._every.counts.shape, dtype=bool)
            for row, hand in enumerate(self._every.hands):
                if len(hand) >= 2 and self._totals[row] < 21:
                    hits[row] = [policy(hand, up_card) for up_card in VALUES]
        _, _, played = self._solve(Fraction(int(bet * pays), bet) if bet else pays, hits)
        return float(played[0] @ self._up_cards)

    @property
    def _up_cards(self) -> Floats:
        return np.divide(self.pool.counts, self.pool.size, dtype=np.float64)

    @cached_property
    def _best(self) -> tuple[Floats, Floats, Floats]:
        return self._solve(self.rules.blackjack_pays, None)

    def _solve(self, blackjack_pays: Fraction, hits: Flags | None) -> tuple[Floats, Floats, Floats]:
        """The values of standing, of hitting and of playing on, from the longest hands back."""
        stand = self._standing(blackjack_pays)
        hit = np.empty(stand.shape)
        played = np.full((len(stand) + 1, len(VALUES)), -1.0)  # the spare row is a bust's
        for layer in reversed(self._every.layers):
            hit[layer] = np.einsum(
                "hvu,hvu->hu", self._next[layer], played[self._every.after[layer]]
            )
            wants = hit[layer] > stand[layer] if hits is None else hits[layer]
            played[layer] = np.where(self._may(wants, layer), hit[layer], stand[layer])
        return stand, hit, played

    def _may(self, wants: Flags, rows: slice = slice(None)) -> Flags:
        """Which hands take a card: the first two are dealt unasked, and 21 ends a turn."""
        dealing = self._every.counts[rows].sum(axis=1, keepdims=True) < 2
        takes: Flags = dealing | wants & (self._totals[rows, None] < 21)
        return takes

    def _standing(self, pays: Fraction) -> Floats:
        gain = {Action.LOSE: -1, Action.PUSH: 0, Action.WIN: 1, Action.BLACKJACK: float(pays)}

        def gains(hand: Cards) -> list[float]:
            results = (hands.result(self.rules, hand, end) for end in house.ENDINGS.values())
            return [gain[result] for result in results]

        # Only its total matters to a hand's result, unless it is a blackjack.
        every = self._every
        _, examples, kinds = np.unique(self._totals, return_index=True, return_inverse=True)
        by_ending = np.array([gains(every.hands[row]) for row in examples])[kinds]
        by_ending[self._totals == 21] = gains(house.ENDINGS["21"])
        by_ending[every.index(house.ENDINGS["blackjack"])] = gains(house.ENDINGS["blackjack"])
        stand: Floats = np.einsum("hue,he->hu", self._endings, by_ending)
        return stand

    def _place(self, cards: Cards, up_card: int) -> tuple[int, int]:
        Pool.of(self.rules.decks, less=[*self.seen, *cards, up_card])
        if hands.is_bust(cards):
            raise InputError(f"{spell(cards)} is bust, so it has no choice left")
        return self._every.index(cards), min(up_card, TEN) - 1


def advise(rules: Rules, cards: Cards, up_card: int, seen: Cards = ()) -> Advice:
    """The value of hitting and of standing. `seen` are the other cards shown since the refill."""
    return Odds(rules, seen).advise(cards, up_card)
