import json
import os
from pathlib import Path

import pytest

from blackjack_tb.toolchain import programs

ENGINES = ["icarus", "model"]


@pytest.mark.parametrize("engine", ENGINES)
def test_the_slides_hand(blackjack, root, engine):
    slides = [
        "run",
        "--engine",
        engine,
        "--rules",
        "original",
        "--cards",
        root / "examples/slides.txt",
    ]
    game = json.loads(blackjack(*slides, "--json", "--log", "logs").stdout)
    (hand,) = game["hands"]
    assert hand["house"] == {"cards": [9, 11], "total": 19}
    assert hand["seats"] == [
        {"cards": [12, 3, 8], "total": 21, "bet": 1, "result": "win", "balance": 128, "foul": False},
        {"cards": [1, 2, 11, 4], "total": 17, "bet": 3, "result": "lose", "balance": 124, "foul": False},
    ]  # fmt: skip
    assert game["ended"] == "cards"
    assert game["standings"] == [
        {"name": "basic", "chips": 128, "rank": 1, "fouls": 0},
        {"name": "basic:bet=3", "chips": 124, "rank": 2, "fouls": 0},
    ]
    assert ("clocks" in game) == (engine == "icarus")
    assert Path("logs/seat2.txt").read_text().splitlines() == [
        "receiving card1 = 1",
        "receiving card2 = 2",
        "initial total = 13",
        "hitting on 13, card received = 11",
        "total = 23",
        "adjusting total for Ace",
        "total = 13",
        "hitting on 13, card received = 4",
        "total = 17",
        "standing on 17",
    ]


def test_the_readme_shows_what_it_prints(blackjack, root):
    said = blackjack("run", "--rules", "original", "--cards", root / "examples/slides.txt").stdout
    readme = (root / "README.md").read_text()
    assert "Q 3 8" in said
    assert [line for line in said.splitlines() if line.rstrip() not in readme] == []


def test_a_random_seed_is_reported_and_repeats(blackjack):
    model = ["run", "--engine", "model", "--json"]
    first = json.loads(blackjack(*model, "--seed", "random").stdout)
    assert json.loads(blackjack(*model, "--seed", first["seed"]).stdout) == first


def test_a_log_replaces_only_an_untouched_log(blackjack, refused):
    command = ["run", "--engine", "model", "--seats", "basic:bet=0,basic", "--log", "."]
    log = Path("seat2.txt")
    log.write_text("my notes")
    assert "won't be replaced" in refused(*command)
    assert log.read_text() == "my notes"
    log.unlink()
    blackjack(*command)
    log.write_text(log.read_text() + "why stand here?")
    assert "seat2.txt: it was edited" in refused(*command)
    assert "seat2.txt: it is from an earlier game" in refused(*command, "--seats", "basic")
    assert log.read_text().endswith("why stand here?")


def test_no_log_of_an_earlier_games_seat_is_left(blackjack):
    command = ["run", "--engine", "model", "--log", "logs", "--seats"]
    blackjack(*command, "basic,chart,basic:bet=0")
    Path("logs/seat4.txt").write_text("my notes")
    blackjack(*command, "upcard")
    assert sorted(file.name for file in Path("logs").iterdir()) == ["seat1.txt", "seat4.txt"]


def test_a_failing_simulation_leaves_the_earlier_waves(blackjack, folder):
    command = ["run", "--hands", 9, "--vcd", "out/game.vcd"]
    blackjack(*command)
    earlier = Path("out/game.vcd").read_bytes()
    vvp, path = programs.find("vvp"), {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
    faults = {
        "all of the waves": '; for f in *.vcd; do head -c 30000 "$f" > cut; mv cut "$f"; done',
        "stopped in the middle of the game": "| head -n 50",
    }
    for says, fault in faults.items():
        Path("vvp").write_text(f'#!/bin/sh\n"{vvp}" "$@" {fault}\n')
        Path("vvp").chmod(0o755)
        assert says in blackjack(*command, "--seed", 2, env=path, status=1).stderr
        assert [file.read_bytes() for file in Path("out").iterdir()] == [earlier]


def test_the_installed_command_refuses_with_status_2(blackjack):
    done = blackjack("run", "--rules", "orignal", status=2)
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)


def test_waves_of_a_game(blackjack):
    blackjack("run", "--hands", 2, "--vcd", "out/my game.vcd")
    assert " dealerShow " in Path("out/my game.vcd").read_text()


@pytest.mark.parametrize("engine", ENGINES)
def test_a_card_that_the_shoe_no_longer_holds(refused, engine):
    Path("c.txt").write_text("2 2 2\n2 K 2 5")
    line = refused("run", "--engine", engine, "--rules", "console", "--cards", "c.txt")
    assert "c.txt:2:5: card 6 of the list is 2, but the shoe has none" in line


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run --cards missing.txt", "missing.txt: No such file"),
        ("run --cards .", "Is a directory"),
        ("run --cards /dev/null", "no cards"),
        ("run --seed -1", "--seed must be a whole number from 0 to 4,294,967,295, not -1"),
        ("run --seed 4294967296", "not 4294967296"),
        ("sim --seed soon", "not 'soon'"),
        ("run --seats=", "1 to 6 seats, not 0"),
        ("run --seats basic,basic,basic,basic,basic,basic,basic", "1 to 6 seats, not 7"),
        ("run --seats basci", "unknown player 'basci'; did you mean 'basic'"),
        ("run --seats basic:bets=2", "unknown basic key 'bets'; did you mean 'bet'"),
        ("run --seats basic:bet=-2", "not -2"),
        ("run --seats basic:bet=1:bet=2", "given twice"),
        ("run --seats basic,Human", "only in `blackjack play`"),
        ("run --rules orignal", "did you mean 'original'"),
        ("run --rules mine.toml", "mine.toml: No such file"),
        ("run --rules console", "give --hands N or --cards FILE"),
        ("run --hands 1000001", "--hands must be"),
        ("run --rng lsfr", "did you mean 'lfsr'"),
        ("run --engine spice", "unknown engine"),
        ("run --engine model --vcd w.vcd", "--vcd needs --engine icarus"),
        ("run --vcd /dev/null", "won't be replaced"),
        ("run --engine model --log /dev/null", "a folder is needed"),
        ("sim bankr", "unknown bench 'bankr'; did you mean 'banker'"),
        ("sim banker --verilog nowhere", "banker.v: No such file"),
        ("waves bankr", "unknown bench"),
        ("waves missing.vcd", "missing.vcd: No such file"),
        ("export tabel", "did you mean 'table'"),
    ],
)
def test_bad_input_gets_one_line(refused, arguments, cause):
    assert cause in refused(*arguments.split())
