import json
import math
import re
import shlex
from pathlib import Path
from random import Random

import pytest

from blackjack_lab.engines.baccarat import BaccaratSetup, gates, icarus, model
from blackjack_models.baccarat.signals import MOST_BET, Winner
from blackjack_models.card_list import CardList
from blackjack_models.errors import InputError
from blackjack_models.odds.baccarat import chances

BETS = {Winner.PLAYER: 7, Winner.BANKER: MOST_BET - 1, Winner.TIE: 3}


@pytest.mark.parametrize(("decks", "rng"), [(8, "lfsr"), (3, "lcg")])
def test_the_engines_agree_on_a_seed(decks, rng):
    setup = BaccaratSetup(coups=300, decks=decks, rng=rng, seed=2**32 - 1, bets=BETS)
    played = model.play(setup)
    assert len(played) == 300
    assert played == icarus.play(setup) == gates.play(setup)


def test_the_engines_agree_on_a_list():
    cards = " ".join(map(str, Random(1).choices(range(1, 14), k=1001)))
    setup = BaccaratSetup(coups=1000, bets=BETS, cards=CardList.parse(cards))
    played = model.play(setup)
    assert 1001 - 6 < sum(len(coup.player + coup.banker) for coup in played) <= 1001
    assert played == icarus.play(setup) == gates.play(setup)

    lacking = BaccaratSetup(coups=1000, cards=CardList.parse("9 " * 40))
    for engine in (model, icarus, gates):
        with pytest.raises(InputError, match="card 33 of the list is 9"):
            engine.play(lacking)


def test_a_hundred_million_coups_on_the_gates_agree_with_the_exact_odds(blackjack):
    coups = 100_000_000
    done = blackjack("baccarat", "--engine", "gates", "--tally", "--hands", coups, "--json")
    wins = json.loads(done.stdout)["wins"]
    assert sum(wins.values()) == coups
    for winner, chance in chances(8).items():
        assert abs(wins[winner.label] / coups - chance) < 4 * math.sqrt(
            chance * (1 - chance) / coups
        )


def test_json(blackjack):
    Path("cards.txt").write_text("K Q 2 A 3 4\n8 9 K K\n5 5")
    bets = ("--bet", "banker:30", "--bet", "TIE:2")
    game = json.loads(blackjack("baccarat", "--cards", "cards.txt", *bets, "--json").stdout)
    assert game["hands"] == [
        {"player": [13, 2, 3], "banker": [12, 1, 4], "winner": "tie", "net": 16},
        {"player": [8, 13], "banker": [9, 13], "winner": "banker", "net": 26},
    ]
    assert (game["wins"], game["net"]) == ({"player": 0, "banker": 1, "tie": 1}, 42)


def test_the_manuals_example(blackjack, root):
    command, shown = re.search(
        r"^\$ blackjack (.*)\n([^$`]*)", (root / "docs/baccarat.md").read_text(), re.M
    ).groups()
    assert blackjack(*command.split()).stdout == shown


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--bet bank:5", "did you mean 'banker'"),
        ("--bet banker", "has no chips"),
        ("--bet tie:0", "the bet on tie must be"),
        ("--bet tie:1,tie:2", "two bets on tie"),
        ("--decks 0", "--decks must be"),
        ("--engine verilator", "unknown engine"),
        ("--hands 2000000", "--tally"),
        ("--tally", "--engine gates"),
    ],
)
def test_bad_input(refused, options, says):
    assert says in refused("baccarat", *shlex.split(options))


def test_its_verilog_has_the_decks_asked_for(blackjack):
    for options, per_rank in (([], "6'h20"), (["--baccarat-decks", 3], "4'hc")):
        blackjack("export", "baccarat", *options)
        assert f"leftK = {per_rank};" in Path("build/verilog/baccarat.v").read_text()
