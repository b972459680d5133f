"""Running sums over games, and what follows from them. A game is one independent sample."""

from dataclasses import dataclass, fields
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from blackjack_lab.tournament.table import CHIPS, FOULS, HANDS, PLAYED, STAKED, Scores

Sums = NDArray[np.float64]


@dataclass(frozen=True)
class Estimate:
    value: float
    margin: float | None  # half the 95% interval; one game gives none

    @property
    def interval(self) -> tuple[float, float] | None:
        if self.margin is None:
            return None
        return self.value - self.margin, self.value + self.margin

    def __format__(self, form: str) -> str:
        margin = "" if self.margin is None else f" ± {self.margin:{form.lstrip('+')}}"
        return f"{self.value:{form}}{margin}"


@dataclass(frozen=True)
class Totals:
    """Sums by entrant. `net` is a game's final chips less its starting chips."""

    games: int
    net: Sums
    hands: Sums
    played: Sums
    staked: Sums
    fouls: Sums
    ruins: Sums
    first_foul: Sums  # a game's number, or infinity
    hands_squared: Sums
    net_by_hands: Sums
    net_by_net: Sums  # for each pair of entrants

    @classmethod
    def of(cls, scores: Scores, starting_chips: int) -> "Totals":
        chips, hands, fouled = scores[CHIPS], scores[HANDS], scores[FOULS] > 0
        net = chips - starting_chips
        # `einsum`, because `@` would start threads of its own.
        return cls(
            games=chips.shape[1],
            net=net.sum(axis=1),
            hands=hands.sum(axis=1),
            played=scores[PLAYED].sum(axis=1),
            staked=scores[STAKED].sum(axis=1),
            fouls=scores[FOULS].sum(axis=1),
            ruins=(chips == 0).sum(axis=1, dtype=float),
            first_foul=np.where(fouled.any(axis=1), fouled.argmax(axis=1) + 1, np.inf),
            hands_squared=np.einsum("eg,eg->e", hands, hands),
            net_by_hands=np.einsum("eg,eg->e", net, hands),
            net_by_net=np.einsum("eg,fg->ef", net, net),
        )

    def __add__(self, later: "Totals") -> "Totals":
        sums = {f.name: getattr(self, f.name) + getattr(later, f.name) for f in fields(self)}
        sums["first_foul"] = np.minimum(self.first_foul, self.games + later.first_foul)
        return Totals(**sums)

    def net_per_game(self, entrant: int) -> Estimate:
        return self._mean(self.net[entrant], self.net_by_net[entrant, entrant])

    def lead(self, a: int, b: int) -> Estimate:
        """`a`'s final chips less `b`'s in the same game. Luck that they share cancels."""
        products = self.net_by_net
        squares = products[a, a] - 2 * products[a, b] + products[b, b]
        return self._mean(self.net[a] - self.net[b], squares)

    def net_per_hand(self, entrant: int) -> Estimate:
        """A ratio of two sums over games, whose error is that of `net - ratio * hands`."""
        ratio = float(self.net[entrant] / self.hands[entrant])
        squares = (
            self.net_by_net[entrant, entrant]
            - 2 * ratio * self.net_by_hands[entrant]
            + ratio**2 * self.hands_squared[entrant]
        )
        games_a_hand = float(self.games / self.hands[entrant])
        margin = self._mean(0, squares).margin
        return Estimate(ratio, None if margin is None else margin * games_a_hand)

    def _mean(self, total: float, squares: float) -> Estimate:
        mean = float(total / self.games)
        if self.games == 1:
            return Estimate(mean, None)
        variance = max(squares - total * mean, 0) / (self.games - 1)
        return Estimate(mean, student_t(self.games - 1) * sqrt(variance / self.games))


@dataclass(frozen=True)
class FirstPlaces:
    """How often each of some entrants had the most chips of them. A tie splits the game."""

    rows: list[int]  # those entrants' rows of `Totals`
    games: int
    won: Sums  # for each of `rows`

    @classmethod
    def of(cls, rows: list[int], chips: Sums) -> "FirstPlaces":
        """`chips` is by game, for each of `rows`."""
        leaders = chips == chips.max(axis=0, initial=0)
        return cls(rows, chips.shape[1], (leaders / leaders.sum(axis=0)).sum(axis=1))

    def __add__(self, other: "FirstPlaces") -> "FirstPlaces":
        return FirstPlaces(self.rows, self.games + other.games, self.won + other.won)

    def share(self, row: int) -> float:
        return float(self.won[self.rows.index(row)] / self.games)


def student_t(freedom: int) -> float:
    """Standard errors in half a 95% interval, to 0.2%: Fisher's series, closed to fit 1 degree."""
    terms = (1.959964, 2.372271, 2.822499, 2.555850, 1.589534, 1.406087)
    return sum(term / freedom**power for power, term in enumerate(terms))
