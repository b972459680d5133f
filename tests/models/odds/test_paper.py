from collections import Counter
from fractions import Fraction as F

import numpy as np
import pytest
from scipy import stats

from blackjack_models.errors import InputError
from blackjack_models.odds import paper, sampling

A, J, Q, K = 1, 11, 12, 13


def test_draw():
    expected = dict.fromkeys([12, 13, 14, 17, 19, 20, 21], F(4, 49))
    assert paper.draw([A, 3, A]) == expected | {15: F(16, 49), 16: F(2, 49), 18: F(3, 49)}
    assert paper.draw([K, Q]) == {0: F(46, 50), 21: F(4, 50)}


def test_duel():
    assert paper.duel([A, 7], [10, 7]) == F(153577, 239700) == -paper.duel([10, 7], [A, 7])
    assert paper.duel([K, 6], [Q, 6]) == 0
    assert paper.duel([A, K], [K, Q, 5]) == 1  # neither can gain by a card


def test_decide():
    choice = paper.decide([A, 7])
    assert choice.stand == paper.Chances(F(16307, 29400), F(9883, 29400))
    assert choice.draw == paper.Chances(F(430497, 921200), F(243539, 552720))
    decisions = [paper.decide(hand).decision for hand in ([A, 7], [A, 6], [5, 6])]
    assert decisions == ["stand", "stand", "draw"]


def test_dealer():
    odds = paper.dealer([A, 3, 6], [(200, [A, 6, 4]), (100, [10, 7])])
    assert odds.payoffs == (-100, F(-1700, 11), F(-105300, 473), F(-945500, 3311))
    assert (odds.best, odds.decision) == (-100, "stand")

    odds = paper.dealer([A, 2], [(200, [A, 4]), (100, [10, 7]), (100, [8, 9])])
    assert odds.payoffs == (-400, F(-300, 11), F(26800, 473), F(-537300, 3311))
    assert (odds.best, odds.decision) == (F(1833550, 9933), "draw")


def test_the_dealer_wins_ties_and_holds_five_cards_at_most():
    assert paper.dealer([K, Q], [(7, [K, Q, 5])]).payoffs == (7, 7, 7, 7)
    full = paper.dealer([2, 2, 2, 3, 3], [(7, [K, 7])])
    assert full.payoffs[1] > full.best == -7


@pytest.mark.parametrize(
    ("model", "hands", "reason"),
    [
        (paper.draw, [[A] * 5], "5 aces, but one deck has only 4"),
        (paper.draw, [[K, Q, J, 2]], "bust before its last card"),
        (paper.draw, [[]], "needs a card"),
        (paper.decide, [[2, 14]], "a card must be a whole number from 1 to 13"),
        (paper.duel, [[K, K, K], [K, K]], "5 kings"),
        (paper.dealer, [[10], [(1, [10, 10])] * 8], "17 tens and court cards"),
        (paper.dealer, [[A, A, 2, 2, 3, 3], [(1, [9, 9])]], "may hold 5 cards"),
        (paper.dealer, [[A, 2], [(0, [9, 9])]], "a bet must be"),
        (
            paper.dealer,
            [[A], [(1, [card]) for card in [*range(2, 14)] * 4 + [A]]],
            "fewer than the 3",
        ),
    ],
)
def test_impossible_hands_are_refused(model, hands, reason):
    with pytest.raises(InputError, match=reason):
        model(*hands)


def test_the_t_test_is_scipys():
    exact, batches = paper.draw([K, 6]), sampling.simulate([K, 6], 10_001, seed=3)
    assert sum(batch.total() for batch in batches) == 10_001
    for score, ours in sampling.t_test(batches, exact).scores.items():
        theirs = stats.ttest_1samp([b[score] / b.total() for b in batches], float(exact[score]))
        assert (ours.t, ours.p) == pytest.approx((theirs.statistic, theirs.pvalue))
    assert sampling.two_sided_p(5, 24) == pytest.approx(2 * stats.t.sf(5, 24))


def test_a_fair_sampler_is_rejected_about_once_in_a_hundred():
    exact = paper.draw([A, 3, A])
    runs = (sampling.simulate([A, 3, A], 10_000, seed) for seed in range(400))
    assert sum(not sampling.t_test(batches, exact).passed for batches in runs) <= 12


def test_a_biased_sampler_is_rejected():
    hand, rng = [A, 3, A], np.random.default_rng(1)

    def passes(deck):
        scores = [paper.score([*hand, card]) for card in deck]
        batches = [Counter(rng.choice(scores, 4000).tolist()) for _ in range(sampling.BATCHES)]
        return sampling.t_test(batches, paper.draw(hand)).passed

    left = [*(Counter([*range(1, 14)] * 4) - Counter(hand)).elements()]
    assert passes(left)
    assert not passes([*left, 3])  # it forgets to take one card out of the deck
    assert not passes([K])  # no spread at all, which the paper's test lets through


def test_one_impossible_score_is_enough():
    batches = sampling.simulate([A, 3, A], 10_000, seed=1)
    batches[0][0] += 1
    assert not sampling.t_test(batches, paper.draw([A, 3, A])).passed
