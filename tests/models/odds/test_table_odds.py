import re
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from blackjack_models import hands
from blackjack_models.errors import InputError
from blackjack_models.odds.pool import Pool
from blackjack_models.odds.table import Odds, advise
from blackjack_models.rules import CONSOLE, ECE552, ORIGINAL

A, K = 1, 13


def near(value):
    return pytest.approx(value, abs=1e-9)


def test_known_values():
    four_decks = Odds(ORIGINAL)
    assert four_decks.house(A)["bust"] == near(0.115569481)
    assert four_decks.edge() == near(0.003938485)
    assert four_decks.edge(lambda cards, up_card: hands.total(cards) < 17) == near(-0.029786240)
    assert Odds(CONSOLE).edge() == near(-0.019283539)


def by_recursion(rules, cards, up_card, pool):
    """(hit, stand) in fractions, a card at a time, with none of the solver's short cuts."""

    @cache
    def stand(cards, house, pool):
        if hands.house_hits(rules, house):
            return sum(p * stand(cards, add(house, v), pool.without(v)) for v, p in pool.chances())
        return [-1, 0, 1, rules.blackjack_pays][hands.result(rules, cards, house)]

    @cache
    def hit(cards, pool):
        return sum(p * best(add(cards, v), pool.without(v)) for v, p in pool.chances())

    def best(cards, pool):
        if hands.is_bust(cards):
            return -1
        standing = stand(cards, (up_card,), pool)
        return standing if hands.total(cards) == 21 else max(standing, hit(cards, pool))

    def add(cards, value):
        return tuple(sorted((*cards, value)))

    return hit(tuple(cards), pool), stand(tuple(cards), (up_card,), pool)


@settings(max_examples=40)
@given(st.permutations([*range(1, 14)] * 4), st.integers(6, 14), st.booleans(), st.booleans())
def test_any_rules_and_cards_seen_agree_with_plain_recursion(deck, left, hits_soft_17, push):
    rules = replace(CONSOLE, house_hits_soft_17=hits_soft_17, blackjacks_push=push)
    up_card, cards, seen = deck[0], deck[1:3], deck[left:]
    assume(hands.hard_total(deck[:left]) >= 38)
    advice = advise(rules, cards, up_card, seen)
    expected = by_recursion(rules, cards, up_card, Pool.of(1, less=[*deck[:3], *seen]))
    assert (advice.hit, advice.stand) == near(tuple(map(float, expected)))


@pytest.mark.parametrize(("cards", "up_card"), [([A, K], A), ([A, 5, K], 6), ([7, 7, 7], K)])
def test_eight_decks_agree_with_plain_recursion(cards, up_card):
    rules = replace(ECE552, decks=8, house_hits_soft_17=True, blackjack_pays=Fraction(6, 5))
    advice = advise(rules, cards, up_card)
    if cards == [A, K]:
        assert advice.stand == near(1.2)
    else:
        expected = by_recursion(rules, cards, up_card, Pool.of(8, less=[*cards, up_card]))
        assert (advice.hit, advice.stand) == near(tuple(map(float, expected)))


def test_a_shoe_of_nothing_but_tens():
    odds = Odds(CONSOLE, seen=[*range(1, 10)] * 4)
    assert odds.house(K) == near(
        {"17": 0, "18": 0, "19": 0, "20": 1, "21": 0, "blackjack": 0, "bust": 0}
    )
    assert odds.edge() == near(0)
    assert odds.chart() == near({(False, 20, 10): -1})


def test_the_chart_follows_the_cards_seen():
    cell = (False, 16, 10)
    assert Odds(ECE552).chart()[cell] > 0 > Odds(ECE552, seen=[4, 5] * 4).chart()[cell]


def test_playing_the_chart_costs_little():
    odds = Odds(CONSOLE)
    chart = odds.chart()
    edge = odds.edge(lambda cards, up: chart[hands.is_soft(cards), hands.total(cards), up] > 0)
    assert odds.edge() - 0.0005 < edge < odds.edge()


def test_a_small_bets_blackjack_is_rounded_down():
    even_money = Odds(replace(CONSOLE, blackjack_pays=Fraction(1))).edge()
    assert Odds(CONSOLE).edge(bet=1) == near(even_money)
    assert Odds(CONSOLE).edge(bet=2) == near(Odds(CONSOLE).edge())


@pytest.mark.parametrize(
    ("cards", "up_card", "seen", "reason"),
    [
        ([A, A], A, [A, A], "5 aces"),
        ([K, 9, 5], 2, [], "K 9 5 is bust"),
        ([K], 2, [], "two cards or more"),
        ([A, 2], A, [*range(4, 14)] * 4, "could run dry"),
    ],
)
def test_impossible_questions_are_refused(cards, up_card, seen, reason):
    with pytest.raises(InputError, match=reason):
        advise(CONSOLE, cards, up_card, seen)


def test_the_manuals_example(root):
    exec(re.search(r"```python\n(.*?)```", (root / "docs/odds.md").read_text(), re.DOTALL)[1])
