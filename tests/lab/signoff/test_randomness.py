"""Each test of the cards finds the fault that it is there for, and passes a fair shuffle."""

from dataclasses import replace

import numpy as np
import pytest
from amaranth import C
from scipy.stats import kstest

from blackjack_hdl import streams
from blackjack_lab.signoff import deals, fairness, periods, randomness
from blackjack_models import constants
from blackjack_models.rules import ECE552
from blackjack_models.shoe import Shoe
from blackjack_models.streams import Streams

SAMPLE = randomness.Sample(1, (1,), seeds=2000, shoes=2, first_cards=20_000)


def shuffled(seed=1, shoes=4000):
    random = np.random.default_rng(seed)
    cards = random.permuted(np.tile(np.arange(52, dtype=np.uint8) % 13 + 1, (shoes, 1)), axis=1)
    tries = random.geometric(0.5, (26, shoes)).astype(np.uint8)
    return deals.Deal(1, cards.T[:26].copy(), tries, np.arange(shoes) % 2 == 1)


def failing(deal):
    fits = {grouping: fairness.fit(deal, grouping) for grouping in randomness.GROUPINGS.values()}
    return {grouping for grouping, fit in fits.items() if fit.p < SAMPLE.level}


@pytest.mark.parametrize("grouping", randomness.GROUPINGS.values())
def test_false_alarms_are_no_likelier_than_stated(grouping):
    chances = [fairness.fit(shuffled(seed, 500), grouping).p for seed in range(40)]
    assert kstest(chances, "uniform", alternative="greater").pvalue > 0.01


def test_a_fair_shuffle_passes():
    assert not failing(shuffled())


def test_hole_cards_that_take_longer_if_they_are_aces():
    deal = shuffled()
    slow = (deal.cards == 1) & deal.face_down
    assert failing(replace(deal, tries=deal.tries + slow)) == {fairness.by_time}


def test_cards_that_come_in_order():
    deal = shuffled()
    deal.cards[:, :150].sort(axis=0)
    assert failing(deal) >= {fairness.by_card_before, fairness.by_position}


def test_a_higher_card_on_top():
    deal = shuffled()
    deal.cards[:2, :1500] = np.sort(deal.cards[:2, :1500], axis=0)[::-1]
    assert fairness.by_position in failing(deal)
    assert fairness.all_together not in failing(deal)


def test_the_originals_fix_up():
    assert (192 * deals.original_shares()).round().tolist() == [1, 14, *[15] * 10, 14, 13]
    assert fairness.all_together in failing(deals.from_original(1, 1, shoes=4000))


def test_the_cards_and_their_times_are_the_generators():
    deal = deals.from_hardware("lfsr", 1, 2**32 - 1, seeds=2, shoes=1)
    for copy, seed in enumerate((2**32 - 1, 0)):
        words, shoe = Streams("lfsr", seed), Shoe(replace(ECE552, decks=1, refill_after=0))
        for card, tries in zip(deal.cards[:, copy], deal.tries[:, copy], strict=True):
            drawn = [shoe.try_word(words.take_word()) for _ in range(tries)]
            assert drawn == [None] * (tries - 1) + [card]


def test_hardware_that_mixes_its_seed_linearly(monkeypatch):
    monkeypatch.setitem(
        streams.GENERATORS, "linear", lambda m, bits, _: streams.lfsr(m, bits, C(0))
    )
    cards = deals.first_cards("linear", 4, 1, seeds=SAMPLE.first_cards)
    assert fairness.fit_neighbours(cards).p < SAMPLE.level


@pytest.mark.parametrize(
    ("check", "constant", "value", "said"),
    [
        (periods.lfsr_period, "LFSR_TAPS", (0, 18, 35, 44), "not primitive"),
        (periods.lcg_period, "LCG_MULTIPLIER", 0xF9B25D67, "they are 3 and 1"),
        (periods.lcg_period, "LCG_INCREMENT", 2, "they are 1 and 0"),
    ],
)
def test_a_short_period(monkeypatch, check, constant, value, said):
    monkeypatch.setattr(constants, constant, value)
    verdict = check(1)
    assert not verdict.passed
    assert said in verdict.evidence


def test_an_lcg_that_is_not_linear(monkeypatch):
    monkeypatch.setitem(streams.GENERATORS, "lcg", lambda m, bits, _: streams.lcg(m, bits, C(1)))
    assert "steps to" in periods.lcg_period(1).evidence
