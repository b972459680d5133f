"""`run --engine gates` gives what Icarus and the model give, to the clock."""

from dataclasses import replace
from random import Random

import pytest

from blackjack_lab.engines import gates, icarus, model
from blackjack_lab.engines.game import GameSetup
from blackjack_models.card_list import CardList
from blackjack_models.errors import InputError
from blackjack_models.rules import CONSOLE, ECE552, ORIGINAL
from blackjack_tb.design import Design
from blackjack_tb.roster import PLAYERS, parse_seats
from blackjack_tb.wild_player import wild_seats

EVERYONE = parse_seats(",".join(PLAYERS))


@pytest.mark.parametrize(
    "design",
    [
        Design(ECE552, EVERYONE[0::3]),
        pytest.param(Design(ORIGINAL, EVERYONE[1::3], "lcg"), marks=pytest.mark.long),
        Design(replace(CONSOLE, hands=60), EVERYONE[2::3]),
        pytest.param(Design(replace(ECE552, hands=40), wild_seats(6)), marks=pytest.mark.long),
    ],
    ids=["ece552", "original", "console", "six wild seats"],
)
@pytest.mark.long
def test_presets_players_and_seeds(design):
    for seed in (0, 2**32 - 1, 7):
        setup = GameSetup(design, seed)
        game = gates.play(setup)
        assert game.hands
        assert game == model.play(setup)
    under_icarus = icarus.play(setup)
    assert (game, game.clocks) == (under_icarus, under_icarus.clocks)


def test_a_list_of_cards(folder, blackjack):
    def setup(ranks):
        (folder / "cards.txt").write_text(" ".join(map(str, ranks)))
        return GameSetup(Design(ORIGINAL), cards=CardList.read(folder / "cards.txt"))

    # Several times round the ring that feeds the list in.
    long = setup(Random(1).choices(range(1, 14), k=3 * gates.STRIDE + 5))
    game, under_icarus = gates.play(long), icarus.play(long)
    assert game.ended == "cards"
    assert (game, game.clocks) == (under_icarus, under_icarus.clocks)
    command = ["run", "--rules", "original", "--cards", "cards.txt", "--json", "--engine"]
    assert blackjack(*command, "gates").stdout == blackjack(*command, "icarus").stdout
    with pytest.raises(InputError, match="17"):
        gates.play(setup([2] * 30))
