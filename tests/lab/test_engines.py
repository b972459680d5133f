from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from blackjack_lab.engines import icarus, model
from blackjack_lab.engines.game import GameSetup
from blackjack_models.card_list import CardList
from blackjack_models.rules import CONSOLE, ECE552, ORIGINAL, PRESETS
from blackjack_tb.design import Design
from blackjack_tb.roster import parse_seats
from blackjack_tb.wild_player import wild_seats


def agree(design, seed):
    game = icarus.play(GameSetup(design, seed))
    assert game.hands
    assert game == model.play(GameSetup(design, seed))


@pytest.mark.parametrize(
    ("preset", "rng", "seats"),
    [
        # The diagonal has each preset with each generator, and each size.
        pytest.param(preset, rng, seats, marks=() if seats == turn else pytest.mark.long)
        for turn, (preset, rng) in enumerate(product(PRESETS, ["lfsr", "lcg"]), 1)
        for seats in range(1, 7)
    ],
)
def test_every_preset_generator_and_table_size(preset, rng, seats):
    agree(Design(replace(PRESETS[preset], hands=25), wild_seats(seats), rng), seed=seats)


@pytest.mark.parametrize(
    "rules",
    [
        replace(ECE552, starting_chips=1, most_chips=2, hands=1),
        replace(ECE552, decks=8, refill_after=340, starting_chips=10**8, most_chips=10**9),
        replace(ECE552, decks=5, hands=128, most_chips=512, blackjack_pays=Fraction(100)),
        replace(CONSOLE, decks=3, hands=200, hole_card=False, house_hits_soft_17=True),
        replace(ORIGINAL, blackjack_pays=Fraction(1, 3), refill_after=1, blackjacks_push=True),
    ],
)
def test_unusual_rules(rules):
    agree(Design(rules, parse_seats("basic:bet=7,basic:bet=0") + wild_seats(1)), seed=2**32 - 1)


@pytest.mark.parametrize(
    ("seats", "rules"),
    [
        ("martingale,chart,spread,upcard", ECE552),
        ("counter,watcher:after=5:watch=45,streak,improver", ECE552),
        ("martingale,spread:high=900,watcher,streak,improver", replace(CONSOLE, hands=60)),
    ],
)
def test_the_classs_players_at_the_table(seats, rules):
    agree(Design(rules, parse_seats(seats)), seed=5)


def test_counter_hits_high_once_the_high_cards_are_gone():
    rules = replace(CONSOLE, decks=2, refill_after=70)
    high = "".join(f"{rank} " * 8 for rank in ("10", "J", "Q", "K", "9"))
    for drained, cards in (("", [8, 8]), (high, [8, 8, 4])):
        cards_file = CardList.parse(drained + "8 7 8 6 4 5")
        setup = GameSetup(Design(rules, parse_seats("counter")), cards=cards_file)
        game = icarus.play(setup)
        assert game == model.play(setup)
        assert game.hands[-1].seats[0].cards == cards
