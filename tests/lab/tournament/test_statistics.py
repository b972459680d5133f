import numpy as np
import pytest
from scipy import stats

from blackjack_lab.tournament.seeds import game_seeds
from blackjack_lab.tournament.statistics import FirstPlaces, Totals, student_t


def totals(chips, hands=100):
    chips = np.array(chips, float)
    return Totals.of(np.array([chips, chips * 0 + hands, *[chips * 0] * 3]), 50)


@pytest.mark.parametrize("freedom", [*range(1, 12), 30, 1000, 10**9])
def test_student_t(freedom):
    assert student_t(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=0.005)


def test_ties_split_first_place():
    chips = np.array([[60, 70, 0, 10], [60, 20, 0, 30], [10, 20, 0, 40]])
    won = FirstPlaces.of([0, 1, 2], chips).won
    assert list(won) == pytest.approx([1 / 2 + 1 + 1 / 3, 1 / 2 + 1 / 3, 1 / 3 + 1])
    assert list(totals(chips).ruins) == [1, 1, 1]


def test_intervals_from_blocks_are_scipys_from_all_the_games():
    rng = np.random.default_rng(1)
    luck = rng.integers(20, 80, 300)
    chips = np.array([luck, luck + rng.integers(-1, 3, 300)])
    found = totals(chips[:, :100]) + totals(chips[:, 100:])
    alone, paired = stats.ttest_1samp(chips[0] - 50, 0), stats.ttest_rel(chips[1], chips[0])
    assert found.net_per_game(0).interval == pytest.approx(tuple(alone.confidence_interval()))
    assert found.lead(1, 0).interval == pytest.approx(tuple(paired.confidence_interval()))
    assert found.lead(1, 0).margin < found.net_per_game(0).margin / 10


def test_the_interval_a_hand_holds_when_the_hands_of_a_game_go_together():
    """Half the games lose a chip on each of about 50 hands, and half win one on each of 100."""
    rng, truth, held = np.random.default_rng(2), (100 - 50) / (100 + 50), 0
    for _ in range(1000):
        lost = rng.random((1, 400)) < 0.5
        hands = np.where(lost, rng.integers(40, 61, 400), 100)
        low, high = totals(50 + np.where(lost, -hands, hands), hands).net_per_hand(0).interval
        held += low < truth < high
    assert 930 <= held <= 970


def test_one_game_gives_no_interval():
    assert totals([[60]]).net_per_hand(0).interval is None


def test_games_have_seeds_of_their_own():
    one, two = (game_seeds(seed, range(1, 100_001)) for seed in (1, 2))
    assert (one[0], two[0]) == (1, 2)
    assert len(set(one)) == len(one)
    assert len(set(one) & set(two)) < 100
    assert list(game_seeds(1, range(500, 502))) == list(one[499:501])
    assert game_seeds(2**32 - 1, range(2**32, 2**32 + 1))[0] < 2**32
