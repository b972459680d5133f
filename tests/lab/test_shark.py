import json
from dataclasses import replace
from fractions import Fraction
from random import Random
from statistics import correlation, linear_regression

import pytest

from blackjack_lab.bench import size
from blackjack_lab.engines import icarus, model
from blackjack_lab.engines.game import GameSetup
from blackjack_lab.tournament.seeds import game_seeds
from blackjack_lab.tournament.table import CHIPS, Table
from blackjack_models.odds.table import Odds
from blackjack_models.rules import CONSOLE, ECE552
from blackjack_models.strategies.shark import COUNT_PER_EDGE, playbook
from blackjack_tb.design import Design
from blackjack_tb.roster import PLAYERS, parse_seats


@pytest.mark.long
def test_it_beats_every_other_built_in_player(blackjack):
    done = blackjack("tournament", "--games", 200_000, "--json")
    others = {entrant["name"]: entrant for entrant in json.loads(done.stdout)["entrants"]}
    assert others.keys() == PLAYERS.keys()
    shark = others.pop("shark")
    assert shark["mean_chips_ci95"][0] > max(
        other["mean_chips_ci95"][1] for other in others.values()
    )
    assert shark["ruined"] < 0.05
    assert shark["fouls"] == 0


def test_it_is_seldom_left_with_too_little_to_bet():
    """It never stakes its last three chips, so having none would be too easy a test of ruin."""
    scores = Table(Design(ECE552, parse_seats("shark"))).play(game_seeds(1, range(1, 30_001)))
    assert 0 < (scores[CHIPS] <= 3).mean() < 0.05


@pytest.mark.long
def test_it_fits_the_icebreaker_at_speed():
    row = size.shark()
    assert row["iCE40 LUTs"].value <= 5280
    assert row["Fmax, MHz"].value >= 18


def test_its_count_tracks_the_exact_edge():
    """A count is linear and the edge isn't. Comparing a shoe's two halves cancels the curve."""
    tags, shoe = playbook(ECE552).tags, [*range(1, 14)] * 16

    def estimate(cards):
        return sum(tags[rank - 1] for rank in cards) / COUNT_PER_EDGE * len(shoe) / len(cards)

    assert estimate(shoe) == pytest.approx(Odds(ECE552).edge(), abs=8 / COUNT_PER_EDGE)
    counted, exact = [], []
    for seed in range(12):
        Random(seed).shuffle(shoe)
        first, second = shoe[:104], shoe[104:]
        counted.append(estimate(first) - estimate(second))
        exact.append(Odds(ECE552, seen=second).edge() - Odds(ECE552, seen=first).edge())
    assert correlation(counted, exact) > 0.98
    assert linear_regression(counted, exact).slope == pytest.approx(1, abs=0.1)


def test_its_chart_follows_the_rules():
    assert playbook(ECE552).chart[True, 18] == (1, 9, 10, 11, 12, 13)
    assert playbook(CONSOLE).chart[True, 18] == (9, 10, 11, 12, 13)


@pytest.mark.parametrize(
    "rules",
    [
        replace(CONSOLE, refill_after=20, hands=200),
        replace(
            ECE552, decks=8, blackjack_pays=Fraction(100), starting_chips=10**6, most_chips=10**9
        ),
        replace(ECE552, house_hits_soft_17=True, starting_chips=12, most_chips=15),
    ],
)
def test_its_hardware_is_its_model_under_other_rules(rules):
    setup = GameSetup(Design(rules, parse_seats("shark,shark:caution=3")), seed=5)
    game = icarus.play(setup)
    assert any(hand.seats[0].bet for hand in game.hands)
    assert game == model.play(setup)
