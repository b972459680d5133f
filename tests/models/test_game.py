from dataclasses import replace
from itertools import pairwise

import pytest

from blackjack_models.card_list import CardList
from blackjack_models.events import Bet, Card, Choice, NewHand
from blackjack_models.game import Game
from blackjack_models.record import record_game
from blackjack_models.rules import CONSOLE, ECE552, ORIGINAL
from blackjack_models.strategies import Basic
from blackjack_models.streams import Streams


def events(rules, bets, cards=None, seed=1):
    seats = [Basic(rules, bet=bet) for bet in bets]
    ranks = cards and CardList.parse(cards).ranks
    return list(Game(rules, seats, Streams("lfsr", seed), ranks).play())


def record(rules, bets, cards):
    return record_game(events(rules, bets, cards), ["basic"] * len(bets), rules.starting_chips)


def test_the_hole_card_is_drawn_in_the_deal_and_unseen_until_shown():
    played = events(ECE552, [1, 1], "2 K 9 3 Q 8 5 7")
    assert [(e.playerID, e.card) for e in played if isinstance(e, Card)] == [
        *((1, 2), (2, 13), (7, 9), (1, 3), (2, 12), (1, 5), (1, 7), (7, 8))
    ]
    assert {e.view.unseen[8 - 1] for e in played if isinstance(e, Choice)} == {16}


@pytest.mark.parametrize(("rules", "house"), [(ECE552, [5, 6, 10]), (CONSOLE, [5, 6])])
def test_the_house_may_be_spared_its_drawing(rules, house):
    assert record(rules, [1], "A 5 K 6 10").hands[0].house.cards == house


def test_the_house_is_dealt_when_every_seat_sits_out():
    (hand,) = record(ECE552, [0], "K 7").hands
    assert (hand.house.cards, hand.seats[0].result, hand.seats[0].balance) == ([13, 7], None, 50)


def test_a_bet_is_cut_to_the_balance_and_a_broke_seat_is_not_asked():
    played = events(ECE552, [999, 1], "K K K 7 Q 9  2")
    assert [(e.playerID, e.stake) for e in played if isinstance(e, Bet)] == [
        (1, 50),
        (2, 1),
        (2, 1),
    ]


def test_an_unfinished_hand_is_not_listed():
    game = record(ORIGINAL, [1], "K Q 9 9  K Q 9")
    assert (len(game.hands), game.ended, game.standings[0].chips) == (1, "cards", 128)


def test_seats_bet_from_the_refilled_shoe():
    played = events(replace(ECE552, starting_chips=500), [1])
    hands = [(a, b) for a, b in pairwise(played) if isinstance(a, NewHand)]
    assert sum(new.refill for new, _ in hands) >= 4
    for new, bet in hands[1:]:
        assert sum(bet.view.unseen) == 208 if new.refill else 104 < sum(bet.view.unseen) < 208


def test_basic_loses_what_the_exact_odds_say():
    rules = replace(ORIGINAL, hands=100_000, starting_chips=10**6, most_chips=10**7)
    net = (events(rules, [1])[-1].standings[0].chips - 10**6) / rules.hands
    assert net == pytest.approx(-0.029786240, abs=4 * 1.03 / rules.hands**0.5)
