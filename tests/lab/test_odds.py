import json
import re
import shlex

import pytest
from typer.testing import CliRunner

from blackjack_lab.cli import app
from blackjack_models.errors import InputError
from blackjack_models.odds import sampling
from blackjack_tb.roster import PLAYERS


def odds(command, **options):
    return CliRunner().invoke(
        app, ["odds", *shlex.split(command)], catch_exceptions=False, **options
    )


def data(command):
    return json.loads(odds(f"{command} --json").stdout)


def near(value):
    return pytest.approx(value, abs=1e-9)


def test_json():
    assert data("draw K,Q") == {"distribution": {"0": 0.92, "21": 0.08}}
    assert data("draw K,Q --simulate 10000")["simulation"]["passed"] is True
    assert data("duel A,7 10,7") == {"payoff": 153577 / 239700}
    assert data("decide A,7")["stand"] == {"win": 16307 / 29400, "lose": 9883 / 29400}
    dealer = data("dealer A,2 200:A,4 100:10,7 100:8,9")
    assert (dealer["payoffs"][1], dealer["best"], dealer["decision"]) == (
        -300 / 11,
        1833550 / 9933,
        "draw",
    )
    endings = data("house A")["distribution"]
    assert list(endings) == ["17", "18", "19", "20", "21", "blackjack", "bust"]
    assert endings["bust"] == near(0.115569481)
    assert data("advise A,K 5")["stand"] == near(2)
    assert [data(f"advise K,6 10 --seen '{seen}'")["decision"] for seen in ("", "5 5 4 4")] == [
        "hit",
        "stand",
    ]
    assert data("chart")["hard"]["12"]["3"] == "hit"
    assert data("edge --rules console")["edge"] == near(-0.019283539)
    assert data("edge basic --rules original")["edge"] == near(-0.029786240)
    assert data("baccarat")["banker"] == near(0.458597423)


def test_the_manuals_examples(root):
    examples = re.findall(
        r"^\$ blackjack odds (.*)\n([^$`]*)", (root / "docs/odds.md").read_text(), re.M
    )
    assert len(examples) > 4
    for command, shown in examples:
        assert odds(command).stdout.split() == shown.split()


def test_the_chart_is_coloured_only_on_a_terminal():
    assert "\x1b[42m H " in odds("chart", color=True).stdout
    assert "hard 12  H  H  S  S  S  H  H  H  H  H" in odds("chart").stdout


def test_a_failed_t_test_is_a_failed_check(monkeypatch):
    fair = sampling.simulate
    monkeypatch.setattr(sampling, "simulate", lambda hand, *rest: fair([2, 4], *rest))
    done = odds("draw 3,3 --simulate 100000")
    assert (done.exit_code, "FAILS" in done.stdout) == (1, True)


@pytest.mark.parametrize("player", sorted(PLAYERS.keys() - {"basic", "chart", "upcard"}))
def test_a_player_with_no_one_edge_is_refused(player):
    with pytest.raises(
        InputError, match="counted" if player in ("counter", "improver") else "bet flat"
    ):
        odds(f"edge {player}")


def test_exact_edges_agree_with_the_gates(blackjack, folder):
    """The shoe is full for every hand, nobody goes broke, and a 3:2 blackjack on 3 is rounded."""
    (folder / "rules.toml").write_text('preset = "console"\nhands = 100\nhouse_hits_soft_17 = true')
    players = ["chart:bet=3", "upcard:bet=3"]
    done = blackjack("tournament", *players, "--rules", "rules.toml", "--games", 300_000, "--json")
    for player, entrant in zip(players, json.loads(done.stdout)["entrants"], strict=True):
        low, high = entrant["net_per_hand_ci95"]
        exact = 3 * data(f"edge {player} --rules rules.toml")["edge"]
        assert exact == pytest.approx(entrant["net_per_hand"], abs=high - low)


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("draw A,A,A,A,A", "5 aces, but one deck has only 4"),
        ("draw A,X", "the hand: 'X' is not a card"),
        ("advise 16 K", "not a total"),
        ("draw A,2 --simulate 5", "--simulate must be a whole number from 10,000"),
        ("dealer A,2 A,4", "has no bet"),
        ("dealer A,2 x:A,4", "the bet in 'x:A,4' must be"),
        ("house A,2", "one card"),
        ("advise '' 5", "no cards"),
        ("edge basic:bet=0", "sits every hand out"),
        ("baccarat --decks 9", "--decks must be"),
    ],
)
def test_bad_input(refused, command, says):
    assert says in refused("odds", *shlex.split(command))
