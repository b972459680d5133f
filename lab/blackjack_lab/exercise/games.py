"""What each lane is to play."""

from dataclasses import dataclass, fields, replace

import numpy as np

from blackjack_lab.gates.machine import Values
from blackjack_models.errors import InputError
from blackjack_models.rules import Rules
from blackjack_models.signals import MOST_SEATS

NO_LIMIT = 1 << 30
LONGEST_SCRIPT = 23  # an up-card, the 21 cards of the longest hand, and a 0


@dataclass(frozen=True)
class Games:
    """Each array has a column for each lane, which plays the games of its rows in turn.

    A game with a script deals it as hand `scripted_hand`, and ends with that hand's turn. A script
    is the up-card and then the player's cards. Until then the cards are a lopsided shoe's.
    """

    seed: Values  # only the first row's is used
    chips: Values
    hands: Values
    before: Values  # how many other seats come before the player's
    after: Values
    delays: Values  # whether some cards and results come late
    most_questions: Values  # it is then reset, in mid-hand if need be
    scripted_hand: Values  # counted from 1, or 0 for none
    script: Values  # by row, lane and card; it ends with 0

    @classmethod
    def plain(cls, rules: Rules, lanes: int, *, rows: int = 1, first_seed: int = 0) -> "Games":
        """Whole games as the rules have them, with the player alone at the table."""
        zeros = np.zeros((rows, lanes), np.int64)
        return cls(
            seed=zeros + np.arange(first_seed, first_seed + lanes),
            chips=zeros + rules.starting_chips,
            hands=zeros + (rules.hands or NO_LIMIT),
            before=zeros,
            after=zeros,
            delays=zeros == 0,
            most_questions=zeros + NO_LIMIT,
            scripted_hand=zeros,
            script=np.zeros((rows, lanes, LONGEST_SCRIPT), np.uint8),
        )

    @property
    def lanes(self) -> int:
        return int(self.seed.shape[1])

    def changed(self, **changes: Values | int) -> "Games":
        """A change may be one number for all, or one for each lane."""
        arrays = {
            name: np.broadcast_to(value, getattr(self, name).shape).copy()
            for name, value in changes.items()
        }
        return replace(self, **arrays)

    def of_lanes(self, lanes: Values | list[int]) -> "Games":
        return Games(*(getattr(self, field.name)[:, lanes] for field in fields(self)))

    def of_rows(self, rows: Values) -> "Games":
        """One game for each lane. Its arrays have no rows."""
        places = rows * self.lanes + np.arange(self.lanes)
        arrays = (getattr(self, field.name) for field in fields(self))
        return Games(*(a.reshape(-1, *a.shape[2:]).take(places, axis=0) for a in arrays))

    def in_company(
        self, rules: Rules, rng: np.random.Generator, *, most_seats: int = MOST_SEATS
    ) -> "Games":
        """At tables of every size up to this, and in every seat of them."""
        others = rng.integers(min(most_seats, _most_seats(rules)), size=self.seed.shape)
        before = rng.integers(others + 1)
        return self.changed(before=before, after=others - before)


def random_games(rules: Rules, lanes: int, *, rows: int, first_seed: int) -> Games:
    """A quarter start with the rules' chips, and the rest with any."""
    games = Games.plain(rules, lanes, rows=rows, first_seed=first_seed)
    chips = games.chips.copy()
    varied = chips[:, lanes // 4 :]
    varied[:] = spread_balances(rules, varied.shape[1])
    np.random.default_rng(first_seed).permuted(varied, axis=1, out=varied)
    return games.changed(chips=chips)


def spread_balances(rules: Rules, count: int) -> Values:
    """From the least to the most that a game can go on with. It is all of them, if they fit."""
    return np.linspace(1, rules.most_chips - 1, count).round().astype(np.int64)


def _most_seats(rules: Rules) -> int:
    for seats in range(MOST_SEATS, 1, -1):
        try:
            rules.check_seats(seats)
        except InputError:
            continue
        return seats
    return 1
