"""`blackjack play`, piped, on a terminal, and on a pseudo-terminal that leads to the simulation."""

import os
import re
import select
import signal
import subprocess
import sys
import threading
import tty
from collections import Counter
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

import pytest

from blackjack_lab.cli import app
from blackjack_lab.play.adviser import Adviser
from blackjack_lab.play.link import compiled, simulated
from blackjack_lab.play.sight import Sight
from blackjack_models.card_list import CardList
from blackjack_models.dialogue import Phrase
from blackjack_models.errors import InputError
from blackjack_models.evening import Answer, Evening
from blackjack_models.odds.table import Odds, advise
from blackjack_models.rules import CONSOLE, ECE552, ORIGINAL
from blackjack_models.streams import Streams
from blackjack_tb.design import Design
from blackjack_tb.human import HUMAN
from blackjack_tb.roster import parse_seats

ALONE = Design(CONSOLE, (HUMAN,))
TO_21 = "Q 9 3 J 8"  # the person has Q 3 against a 9, with a J in the hole, and an 8 comes next

compiled_once = cache(compiled)


@pytest.fixture(autouse=True)
def elaborate_once(monkeypatch):
    monkeypatch.setattr("blackjack_lab.play.link.compiled", compiled_once)


@pytest.fixture
def play(capsys, monkeypatch):
    """What the command prints. It runs in this process, which is several times quicker."""

    def run(cards, typed, *options):
        if cards:
            Path("cards.txt").write_text(cards)
            options += ("--cards", "cards.txt")
        Path("typed.txt").write_text(typed, "utf-8")
        with Path("typed.txt").open() as keys:
            monkeypatch.setattr(sys, "stdin", keys)
            app(["play", *options], standalone_mode=False)
        return capsys.readouterr().out

    return run


def test_a_hand_is_drawn_and_the_hole_card_stays_hidden(blackjack):
    Path("cards.txt").write_text(TO_21)
    said = blackjack("play", "--cards", "cards.txt", input="100\nh\n0\n").stdout
    before, after = said.split("Hit or stand? h\n")  # once: not at 21
    assert "You have 1000 chips." in before
    assert "│9    │ │▒▒▒▒▒│" in before
    assert "│Q    │ │3    │" in before
    assert "J" not in before
    assert "│9    │ │J    │" in after
    assert "You win." in after
    assert after.endswith("You leave with 1100 chips.\n")


def test_the_console_games_ten_ace_ace_is_twelve(play):
    assert "You have 12. Hit or stand?" in play("A 9 A 9 10", "1\nh\n").split("? h\n")[1]


def test_every_spelling(play):
    spellings = ["h", "s", "H", "S", "hit", "stand", "HIT", "STAND", " Hit ", "\tStand\r"]
    typed = "".join(
        f"10\n{hit}\n{stand}\n" for hit, stand in zip(spellings[::2], spellings[1::2], strict=True)
    )
    said = play("5 9 5 9 K " * 5, typed)
    assert "Type h" not in said
    assert said.endswith("You leave with 1050 chips.\n")


def test_a_mistake_gets_a_message_and_the_question_again(play):
    mistakes = {
        "": "Type a number", "ten": "Type a number", "1.5": "Type a number", "1 0": "Type a number",
        "\u0665": "Type a number", "[bold]\x1b[2J": "Type a number", "-5": "A bet can't be negative",
        "1001": "You don't have that many", "65636": "You don't have that many",
        ". Hit or stand? h": "That line was too long", "??": "Type a number",
        "131172": "You don't have that many", "1" * 100_000: "That line was too long",
    }  # fmt: skip
    said = play(TO_21, "\n".join([*mistakes, "1000", "", "hut", "s"]))
    answers = re.findall(r"You have 1000 chips.*\n(.*)", said)
    assert all(map(str.startswith, answers, mistakes.values()))
    assert len(answers) == len(mistakes) + 1
    assert said.count("Type h to hit or s to stand.\nYou have 13. Hit or stand?") == 2
    assert "\x1b" not in said
    assert said.endswith("Game over: you are out of chips.\nYou leave with 0 chips.\n")


@pytest.mark.parametrize(
    ("typed", "chips"), [("", 1000), ("0\n5\n", 1000), ("100", 900), ("\ufeff100\rh\r", 1100)]
)
def test_the_end_of_input_stands_and_leaves(play, typed, chips):
    assert play(TO_21, typed).endswith(f"You leave with {chips} chips.\n")


def test_a_terminal_that_has_only_ascii(blackjack):
    Path("cards.txt").write_text(TO_21)
    said = blackjack(
        "play", "--cards", "cards.txt", input="1\n", env={"PYTHONIOENCODING": "ascii"}
    ).stdout
    assert "|9    | |#####|" in said


def test_the_list_runs_out_or_holds_a_card_too_many(play):
    assert "the list of cards ran out" in play("Q 9 3", "5\n")
    with pytest.raises(InputError, match=r"cards\.txt:1:9: card 5 of the list is 2"):
        play("2 2 2 2 2", "5\nh\n")


def test_the_odds_come_from_the_cards_seen_since_the_refill(play):
    Path("short.toml").write_text('preset = "console"\nrefill_after = 12\nhands = 3')
    hand = "10 9 K 6 9 7"  # 10 6 against K, beside 9 9, with a 7 in the hole
    said = play(
        f"{hand} " * 2 + "10 8 K 6 9 7",
        "?\n1\n ? \ns\n" * 3,
        "--rules",
        "short.toml",
        "--seats",
        "human,basic",
    )
    expected = []
    for before, beside in (([], [9, 9]), ([10, 9, 13, 6, 9, 7], [9, 9]), ([], [8, 9])):
        advice = advise(CONSOLE, [10, 6], 13, before + beside)
        values = (Odds(CONSOLE, before).edge(), advice.hit, advice.stand)
        expected += [f"{value:+.4f}" for value in values]
    assert re.findall(r"[-+]0\.\d+", said) == expected
    assert said.count("Hit or stand? ?\nFor each chip bet: hit") == said.count("Best: hit.") == 3
    assert said.endswith("You leave with 997 chips.\n")


@pytest.mark.xdist_group("yosys")
def test_a_users_player_sits_beside_the_person_and_keeps_its_time_limit(play):
    Path("Doe, Jo.v").write_text(
        "module mute(input clock, reset, enable, output pHit, pStand);\n"
        "  assign pHit = 0, pStand = 0;\n"
        "endmodule\n"
    )
    said = play(TO_21, "100\nh\n", "--seats", "Doe, Jo.v,human")
    assert re.search(r"Seat 1 +sits out", said)
    assert "Seat 3" not in said
    assert said.endswith("2. Seat 1    1000 chips\nYou leave with 1100 chips.\n")


def test_a_seed_repeats_and_no_seed_does_not(play):
    evening = partial(play, None, "1\ns\n" * 5)
    assert evening("--seed", "7") == evening("--seed", "7")
    assert evening() != evening()


@pytest.mark.parametrize(
    "design",
    [
        Design(ORIGINAL, (*parse_seats("martingale,counter"), HUMAN), "lcg"),
        Design(ECE552, (HUMAN, *parse_seats("chart,spread,watcher,streak,improver"))),
    ],
)
def test_other_tables_say_what_the_model_says_and_the_cards_are_counted(design):
    sight, answers, questions = Sight(), [], 0
    with simulated(design, seed=5) as link:
        heard = link.until_question()
        while questions < 12:
            keys = {None: " ", Phrase.ASK_BET: "2\r", Phrase.ASK_PLAY: "hs"[questions % 2] + "\r"}[
                sight.question
            ]
            answers.append(Answer(keys))
            link.send(keys.encode())
            said = link.until_question()
            sight.read(said.partition("\r\n")[2])
            heard += said

            games = []
            new_game = partial(design.game, Streams(design.rng, 5))
            model = Evening(lambda cards: games.append(new_game(cards)) or games[-1], answers)  # noqa: B023
            assert heard == model.text
            if sight.question == Phrase.ASK_PLAY:
                questions += 1
                game = games[-1]
                assert sight.seen == Counter(
                    {rank: game.rules.cards_per_rank - n for rank, n in game.unseen.items()}
                )
                assert (sight.my_cards, sight.up_card) == (
                    game.seats[design.seats.index(HUMAN)].cards,
                    game.house[0],
                )


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (["--seats", "basic"], "add `human`"),
        (["--seats", "human,"], "an empty name"),
        (["--port", "unplugged"], "unplugged: No such file or directory"),
        (["--port", "cards.txt"], "cards.txt: it is not a serial port"),
        (["--port", "unplugged", "--cards", "cards.txt"], "--cards can't go with --port"),
    ],
)
def test_bad_options(refused, options, says):
    Path("cards.txt").write_text(TO_21)
    assert says in refused("play", *options)
    assert Path("cards.txt").read_text() == TO_21


@contextmanager
def pseudo_terminal():
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    with os.fdopen(ours, "r+b", 0) as cable, os.fdopen(theirs, "rb", 0):
        yield cable, os.ttyname(theirs)


@pytest.fixture
def board():
    """A simulated board that has been on for a while: its device, and a way to unplug it."""
    unplugged = threading.Event()

    def relay():
        other_end = {cable.fileno(): link.outgoing, link.incoming: cable.fileno()}
        while not unplugged.is_set():
            for ready in select.select(list(other_end), [], [], 0.05)[0]:
                os.write(other_end[ready], os.read(ready, 4096))
        cable.close()

    with (
        simulated(ALONE, 0, CardList.parse(f"{TO_21} " * 3)) as link,
        pseudo_terminal() as (cable, device),
    ):
        link.until_question()
        thread = threading.Thread(target=relay)
        thread.start()
        yield device, link, unplugged.set
        unplugged.set()
        thread.join()


@contextmanager
def at_the_prompt(*options):
    """The command, with its input still open, once it has asked for a bet."""
    command = [Path(sys.executable).with_name("blackjack"), "play", *options]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, 0, process_group=0, **pipes) as game:
        try:
            read_until(game, b"(0 leaves)? ")
            yield game
        finally:
            game.kill()


def read_until(game, ending):
    said = b""
    while not said.endswith(ending):
        assert select.select([game.stdout], [], [], 60)[0], said
        said += (more := game.stdout.read(4096))
        assert more, said + game.stderr.read()
    return said.decode()


def test_a_board_plays_game_after_game(play, board):
    for bet in (100, 7):
        said = play(None, f"{bet}\nhit\n", "--port", board[0])
        assert "│Q    │ │3    │ │8    │" in said
        assert said.endswith(f"You leave with {1000 + bet} chips.\n")


def test_the_odds_on_a_board_follow_the_rules_given(play, board):
    guessed = play(None, "1\n?\nh\n", "--port", board[0])
    assert "hit -0.3588, stand -0.5363. Best: hit.\nThat is under console rules." in guessed
    told = play(None, "1\n?\nh\n", "--port", board[0], "--rules", "ece552")
    assert "hit -0.3805, stand -0.5415. Best: hit.\nYou have 13." in told


def test_no_odds_for_a_hand_dealt_before_the_person_came(play, board):
    device, _, _ = board
    with at_the_prompt("--port", device) as game:
        game.stdin.write(b"10\n")
        read_until(game, b"stand? ")
    said = play(None, "?\nh\n", "--port", device)
    assert "dealt before you sat down" in said
    assert said.endswith("You leave with 1010 chips.\n")


def test_no_odds_from_cards_that_the_rules_cannot_deal():
    sight = Sight()
    sight.read("House: A ?\r\nYou: A A A A = 14\r\nYou have 14. Hit or stand? ")
    (line,) = Adviser(CONSOLE).answer(sight)
    assert "5 aces, but one deck has only 4. Are --rules right?" in line


def test_a_bet_left_half_typed_on_a_board_is_not_placed(play, board):
    device, link, _ = board
    with at_the_prompt("--port", device):
        pass
    link.send(b"500")
    said = play(None, "", "--port", device)
    assert "in the middle of a game" in said
    assert said.endswith("You leave with 1000 chips.\n")


def test_an_answer_given_on_the_board_is_followed(board):
    device, link, _ = board
    with at_the_prompt("--port", device) as game:
        game.stdin.write(b"10\n")
        read_until(game, b"stand? ")
        link.send(b"hit\r")  # the board says just what it would for its button
        assert "You have 1010 chips" in read_until(game, b"(0 leaves)? ")


def test_an_unplugged_board_ends_the_game(board, refused):
    device, _, unplug = board
    with at_the_prompt("--port", device) as game:
        assert "another program is using it" in refused("play", "--port", device)
        unplug()
        assert game.wait(60) == 1
        assert game.stdout.read() == b"\nYou leave with 1000 chips.\n"
        assert game.stderr.read().decode() == f"blackjack: the board on {device} was disconnected\n"


def test_a_port_with_no_game_on_it(blackjack):
    with pseudo_terminal() as (_, device):
        done = blackjack("play", "--port", device, input="", status=1)
    assert "is it running the game?" in done.stderr


def test_ctrl_c():
    with at_the_prompt() as game:
        os.killpg(game.pid, signal.SIGINT)
        assert game.wait(60) == 130
        assert game.stdout.read().endswith(b"\nYou leave with 1000 chips.\n")
        assert game.stderr.read() == b""
