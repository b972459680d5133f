"""Each lane's shoe and its luck. Neither depends on another lane, so one can be replayed alone."""

from functools import cache

import numpy as np

from blackjack_lab.gates.machine import Values
from blackjack_models.rules import Rules
from blackjack_models.signals import RANKS, TEN

SHUFFLES = 1 << 13
_RANKS = np.array(RANKS, np.uint8)[:, None]


class Noise:
    """32 random bits for each lane, which change only when that lane is stirred."""

    def __init__(self, seeds: Values) -> None:
        self._count = _scrambled(seeds.astype(np.uint32))
        self._word: Values | None = None

    def stir(self, lanes: Values, salt: Values | int = 0) -> None:
        self._count = self._count + (lanes * (salt + 1)).astype(np.uint32)
        self._word = None

    def bits(self, lowest: int, count: int) -> Values:
        if self._word is None:
            self._word = _scrambled(self._count)
        return self._word >> lowest & (1 << count) - 1


def _scrambled(word: Values) -> Values:
    for factor in (0x2C1B3C6D, 0x297A2D39, 0x2C1B3C6D):
        word = word * factor
        word ^= word >> 15
    return word


@cache
def _shuffles(cards_per_rank: int) -> Values:
    """Whole shoes, in rows. A quarter are fair, and in the rest some ranks tend to come first."""
    rng = np.random.default_rng(552)
    quarter = SHUFFLES // 4
    by_value = rng.uniform(-0.2, 0.2, (quarter, 1)) * np.minimum(RANKS, TEN)
    by_rank = rng.normal(0, 0.4, (quarter, len(RANKS)))
    a_few_ranks = -1.0 * (rng.random((quarter, len(RANKS))) < 0.2)
    leans = np.concatenate([np.zeros_like(by_rank), by_value, by_rank, a_few_ranks])

    shoe = np.repeat(_RANKS, cards_per_rank)
    places = leans.astype(np.float32).repeat(cards_per_rank, axis=1)
    places += rng.random(places.shape, np.float32)
    return np.tile(shoe[np.argsort(places)], 2)  # twice over, so that a cut is only an offset


class Shoes:
    def __init__(self, rules: Rules, lanes: int) -> None:
        self._rules = rules
        self._shuffles = _shuffles(rules.cards_per_rank)
        self._top, self._drawn = np.zeros((2, lanes), np.intp)
        self.unseen: Values = np.zeros((len(RANKS), lanes), np.uint8)

    @property
    def refill_due(self) -> Values:
        return self._drawn >= self._rules.refill_after

    def refill(self, lanes: Values, noise: Noise) -> None:
        """With one of the shuffles, cut anywhere."""
        size = self._shuffles.shape[1] // 2
        top = noise.bits(0, 16) % SHUFFLES * 2 * size + noise.bits(16, 16) % size
        self._top = np.where(lanes, top, self._top)
        self._drawn = self._drawn * ~lanes
        self.unseen = self.unseen + lanes * (self._rules.cards_per_rank - self.unseen)

    def top(self) -> Values:
        return self._shuffles.take(self._top + self._drawn)

    def take(self, cards: Values) -> None:
        """A lane whose card is 0 takes none."""
        self._drawn += cards > 0
        self.unseen = self.unseen - (cards == _RANKS).view(np.uint8)
