from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_models import chips, hands
from blackjack_models.card_list import CardList
from blackjack_models.player_log import hand_log
from blackjack_models.rules import CONSOLE, ECE552, ORIGINAL
from blackjack_models.signals import Action, Ending


def cards(text):
    return CardList.parse(text).ranks


@given(st.lists(st.integers(1, 13), min_size=1, max_size=8))
def test_a_total_is_the_best_reading_of_the_aces(hand):
    sums = {sum(way) for way in product(*[(1, 11) if c == 1 else (min(c, 10),) for c in hand])}
    assert hands.total(hand) == max((s for s in sums if s <= 21), default=min(sums))


def test_ten_ace_ace_is_twelve():
    assert hands.total(cards("10 A A")) == 12  # the console game made it 22


@pytest.mark.parametrize(
    ("rules", "seat", "house", "action"),
    [
        (ECE552, "A K", "A Q", Action.BLACKJACK),
        (CONSOLE, "A K", "A Q", Action.PUSH),
        (CONSOLE, "A K", "7 7 7", Action.BLACKJACK),
        (ECE552, "K Q 2", "K 6 Q", Action.LOSE),
        (ECE552, "7 7 7", "A Q", Action.LOSE),
        (ECE552, "7 7 7", "5 6 Q", Action.PUSH),
        (ECE552, "2 2", "K 6 Q", Action.WIN),
        (ECE552, "A 8", "K 8", Action.WIN),
        (ECE552, "K 7", "A 7", Action.LOSE),
    ],
)
def test_results(rules, seat, house, action):
    assert hands.result(rules, cards(seat), cards(house)) == action


def test_payouts():
    assert [chips.settle(ECE552, 50, 5, action) for action in Action] == [45, 50, 55, 60]
    assert chips.settle(CONSOLE, 50, 5, Action.BLACKJACK) == 57
    assert chips.settle(ECE552, 1020, 5, Action.WIN) == 1023


def test_endings_in_their_order():
    assert chips.ending(ORIGINAL, [1023, 0], 100) == Ending.MAX_CHIPS
    assert chips.ending(ORIGINAL, [5, 0], 100) == Ending.BROKE
    assert chips.ending(ECE552, [5, 0], 100) == Ending.HANDS
    assert chips.ending(ECE552, [5, 0], 99) == Ending.NONE
    assert chips.ending(ECE552, [0, 0], 99) == Ending.BROKE


def test_equal_chips_share_a_rank():
    assert chips.ranks([7, 3, 7]) == (1, 3, 1)


def test_the_log_of_a_blackjack():
    assert list(hand_log(cards("J A"))) == [
        "receiving card1 = 11",
        "receiving card2 = 1",
        "initial total = 21",
        "standing on 21",
    ]


def test_the_log_adjusts_each_ace():
    assert list(hand_log(cards("A A 4 A")))[2:] == [
        *("initial total = 22", "adjusting total for Ace", "total = 12"),
        *("hitting on 12, card received = 4", "total = 16"),
        *("hitting on 16, card received = 1", "total = 27", "adjusting total for Ace"),
        *("total = 17", "standing on 17"),
    ]
