"""A simulation of the paper's first model, and a t-test of it against the exact chances."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import fmean, stdev

import numpy as np

from blackjack_models.hands import Cards
from blackjack_models.odds.paper import deck_less, score
from blackjack_models.odds.pool import VALUES

BATCHES = 25  # odd, for `two_sided_p`
SIGNIFICANCE = 0.01  # the chance that a fair sampler is rejected


@dataclass(frozen=True)
class ScoreTest:
    """One score's share of the draws, against its exact chance."""

    share: float
    t: float
    p: float


@dataclass(frozen=True)
class TTest:
    scores: dict[int, ScoreTest]

    @property
    def threshold(self) -> float:
        """Bonferroni's correction: each score is one more chance of a false alarm."""
        return SIGNIFICANCE / len(self.scores)

    @property
    def passed(self) -> bool:
        return all(test.p >= self.threshold for test in self.scores.values())


def simulate(hand: Cards, draws: int, seed: int) -> list[Counter[int]]:
    """Draw one card to a hand, so many times in all. Gives each batch's count of each score."""
    deck = np.repeat(VALUES, deck_less(hand).counts)
    scores = np.array([score((*hand, value)) for value in deck.tolist()])
    rng = np.random.default_rng(seed)
    sizes = (len(range(batch, draws, BATCHES)) for batch in range(BATCHES))
    counts = (np.bincount(rng.choice(scores, size)).tolist() for size in sizes)
    return [+Counter(dict(enumerate(batch))) for batch in counts]


def t_test(batches: Sequence[Counter[int]], exact: Mapping[int, Fraction]) -> TTest:
    """Student's one-sample test of each score's share, over an odd number of batches."""
    tests = {}
    for points in sorted(set(exact).union(*batches)):
        shares = [batch[points] / batch.total() for batch in batches]
        chance = exact.get(points, Fraction(0))
        gap = fmean(shares) - chance
        error = stdev(shares) / math.sqrt(len(shares))
        # One sight of an impossible score is proof, and so is a gap that never varies.
        certain = math.copysign(math.inf, gap) if gap else 0.0
        t = gap / error if error and chance else certain
        tests[points] = ScoreTest(fmean(shares), t, two_sided_p(t, len(shares) - 1))
    return TTest(tests)


def two_sided_p(t: float, freedom: int) -> float:
    """For even degrees of freedom Student's distribution is a short sum, which spares us SciPy."""
    if freedom % 2:
        raise ValueError(f"the degrees of freedom must be even, not {freedom}")
    angle = math.atan(abs(t) / math.sqrt(freedom))
    terms = (math.comb(2 * k, k) * (math.cos(angle) / 2) ** (2 * k) for k in range(freedom // 2))
    return max(1 - math.sin(angle) * sum(terms), 0.0)
