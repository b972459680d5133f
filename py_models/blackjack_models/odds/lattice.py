"""Every hand that isn't bust, in arrays. The order of a hand's cards doesn't change its odds."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from blackjack_models.hands import Cards, hard_total
from blackjack_models.odds.pool import VALUES, Pool
from blackjack_models.signals import TEN

Floats = NDArray[np.float64]
Ints = NDArray[np.int_]
Flags = NDArray[np.bool_]

BUST = -1  # as an index, the spare last row of an array that has a row for each hand


@dataclass(frozen=True)
class Lattice:
    """About 3,000 hands, from no cards up, and the card that leads from each to the next."""

    hands: list[tuple[int, ...]]  # values, lowest first
    counts: Ints  # [hand, value]
    after: Ints  # [hand, value]: the hand that this card makes, or `BUST`
    layers: list[slice]  # the hands of no cards, of one, of two...

    def index(self, cards: Cards) -> int:
        return self.hands.index(tuple(sorted(min(card, TEN) for card in cards)))

    def spread(self, start: Floats, steps: Floats) -> Floats:
        """Carry weights [hand, up-card] on to longer hands, times steps [hand, value, up-card]."""
        weights = np.vstack([start, np.zeros(start.shape[1])])
        for layer in self.layers:
            np.add.at(weights, self.after[layer], weights[layer, None] * steps[layer])
        return weights[:BUST]


@cache
def lattice(shoe: Pool) -> Lattice:
    """The hands that can be dealt from a shoe."""
    hands: list[tuple[int, ...]] = [()]
    layers = [slice(0, 1)]
    while longer := [
        (*hand, value)
        for hand in hands[layers[-1]]
        for value in range(max(hand, default=1), min(21 - hard_total(hand), TEN) + 1)
        if hand.count(value) < shoe.counts[value - 1]
    ]:
        layers.append(slice(len(hands), len(hands) + len(longer)))
        hands += longer

    # Read as digits, a hand's counts make one number, and a card adds a power of the base to it.
    counts = np.array([[hand.count(value) for value in VALUES] for hand in hands])
    powers = 32 ** np.arange(len(VALUES))
    codes = counts @ powers
    index = {code: row for row, code in enumerate(codes.tolist())}
    after = [index.get(code, BUST) for code in (codes[:, None] + powers).ravel().tolist()]
    return Lattice(hands, counts, np.reshape(after, counts.shape), layers)
