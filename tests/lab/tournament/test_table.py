"""A tournament's scores are those of the game model, game by game."""

from dataclasses import replace

import numpy as np
import pytest

from blackjack_lab.engines import model
from blackjack_lab.engines.game import GameSetup
from blackjack_lab.tournament.seeds import game_seeds
from blackjack_lab.tournament.table import CHIPS, FOULS, HANDS, Table
from blackjack_models.rules import ECE552
from blackjack_tb.design import Design
from blackjack_tb.roster import parse_seats
from blackjack_tb.wild_player import wild_seats


def by_the_model(design, seed, seat):
    """The scores, and the chips before the first hand and after each."""
    game = model.play(GameSetup(design, int(seed)))
    held = [hand.seats[seat] for hand in game.hands]
    chips = [design.rules.starting_chips, *(hand.balance for hand in held)]
    hands = np.count_nonzero(chips[:-1])
    bets = [hand.bet for hand in held if hand.bet]
    return [chips[-1], hands, sum(bets), game.standings[seat].fouls, len(bets)], chips


@pytest.mark.parametrize(
    "design",
    [
        Design(replace(ECE552, most_chips=90), wild_seats(1)),
        Design(replace(ECE552, hands=60), (*parse_seats("martingale"), *wild_seats(1))),
    ],
    ids=["alone", "shared"],
)
def test_scores_and_paths(design):
    table, seeds = Table(design), game_seeds(5, range(1, 601))
    scores, paths = table.play(seeds), table.follow(seeds)
    assert scores[FOULS].any()
    assert not scores[CHIPS].all()
    assert scores[HANDS].min() < scores[HANDS].max()
    for game in range(0, 600, 5):
        for seat in range(len(design.seats)):
            expected, chips = by_the_model(design, seeds[game], seat)
            assert list(scores[:, seat, game]) == expected
            path = [chips[min(hand, len(chips) - 1)] for hand in paths.hands]
            assert list(paths.chips[seat, :, game]) == path


def test_a_long_game_is_followed_at_a_hundred_points():
    rules = replace(ECE552, hands=1005, starting_chips=500)
    design = Design(rules, parse_seats("basic"))
    paths = Table(design).follow(game_seeds(3, range(1, 2)))
    _, chips = by_the_model(design, 3, 0)
    assert paths.hands == [*range(0, 1005, 11), 1005]
    for hand, held in zip(paths.hands, paths.chips[0, :, 0], strict=True):
        assert held in chips[max(hand - 10, 0) : hand + 1]
