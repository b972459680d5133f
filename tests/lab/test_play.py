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
from functools import partial
from pathlib import Path

import pytest

from blackjack_lab.play.link import simulated
from blackjack_lab.play.sight import Sight
from blackjack_models.card_list import CardList
from blackjack_models.dialogue import Phrase
from blackjack_models.evening import Answer, Evening
from blackjack_models.rules import CONSOLE, ECE552, ORIGINAL
from blackjack_models.streams import Streams
from blackjack_tb.design import Design
from blackjack_tb.human import HUMAN
from blackjack_tb.roster import parse_seats

ALONE = Design(CONSOLE, (HUMAN,))
TO_21 = "Q 9 3 J 8"  # the person has Q 3 against a 9, with a J in the hole, and an 8 comes next


@pytest.fixture(autouse=True)
def one_cache(folder, tmp_path_factory):
    cache = tmp_path_factory.getbasetemp() / "play"
    cache.mkdir(exist_ok=True)
    (folder / "build").symlink_to(cache)


@pytest.fixture
def play(blackjack):
    def run(cards, typed, *options, **more):
        Path("cards.txt").write_text(cards)
        return blackjack("play", "--cards", "cards.txt", *options, input=typed, **more)

    return run


def test_a_hand_is_drawn_and_the_hole_card_stays_hidden(play):
    before, after = play(TO_21, "100\nh\n0\n").stdout.split("Hit or stand? h\n")  # once: not at 21
    assert "You have 1000 chips." in before
    assert "│9    │ │▒▒▒▒▒│" in before
    assert "│Q    │ │3    │" in before
    assert "J" not in before
    assert "│9    │ │J    │" in after
    assert "You win." in after
    assert after.endswith("You leave with 1100 chips.\n")


def test_the_console_games_ten_ace_ace_is_twelve(play):
    assert "You have 12. Hit or stand?" in play("A 9 A 9 10", "1\nh\n").stdout.split("? h\n")[1]


def test_every_spelling(play):
    spellings = ["h", "s", "H", "S", "hit", "stand", "HIT", "STAND", " Hit ", "\tStand\r"]
    typed = "".join(
        f"10\n{hit}\n{stand}\n" for hit, stand in zip(spellings[::2], spellings[1::2], strict=True)
    )
    said = play("5 9 5 9 K " * 5, typed).stdout
    assert "Type" not in said
    assert said.endswith("You leave with 1050 chips.\n")


def test_a_mistake_gets_a_message_and_the_question_again(play):
    mistakes = {
        "": "Type a number", "ten": "Type a number", "1.5": "Type a number", "1 0": "Type a number",
        "\u0665": "Type a number", "[bold]\x1b[2J": "Type a number", "-5": "A bet can't be negative",
        "1001": "You don't have that many", "65636": "You don't have that many",
        "131172": "You don't have that many", "1" * 100_000: "That line was too long",
    }  # fmt: skip
    said = play(TO_21, "\n".join([*mistakes, "1000", "", "hut", "s"])).stdout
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
    assert play(TO_21, typed).stdout.endswith(f"You leave with {chips} chips.\n")


def test_a_terminal_that_has_only_ascii(play):
    assert "|9    | |#####|" in play(TO_21, "1\n", env={"PYTHONIOENCODING": "ascii"}).stdout


def test_the_list_runs_out_or_holds_a_card_too_many(play):
    assert "the list of cards ran out" in play("Q 9 3", "5\n").stdout
    assert "cards.txt:1:9: card 5 of the list is 2" in play("2 2 2 2 2", "5\nh\n", status=2).stderr


@pytest.mark.xdist_group("yosys")
def test_a_users_player_sits_beside_the_person_and_keeps_its_time_limit(play):
    Path("mute.v").write_text(
        "module mute(input clock, reset, enable, output pHit, pStand);\n"
        "  assign pHit = 0, pStand = 0;\n"
        "endmodule\n"
    )
    said = play(TO_21, "100\nh\n", "--seats", "mute.v,human").stdout
    assert re.search(r"Seat 1 +sits out", said)
    assert said.endswith("2. Seat 1    1000 chips\nYou leave with 1100 chips.\n")


def test_a_seed_repeats_and_no_seed_does_not(blackjack):
    def evening(*options):
        return blackjack("play", *options, input="1\ns\n" * 5).stdout

    assert evening("--seed", 7) == evening("--seed", 7)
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


def test_a_board_plays_game_after_game(blackjack, board):
    for bet in (100, 7):
        said = blackjack("play", "--port", board[0], input=f"{bet}\nhit\n").stdout
        assert "│Q    │ │3    │ │8    │" in said
        assert said.endswith(f"You leave with {1000 + bet} chips.\n")


def test_a_bet_left_half_typed_on_a_board_is_not_placed(blackjack, board):
    device, link, _ = board
    with at_the_prompt("--port", device):
        pass
    link.send(b"500")
    said = blackjack("play", "--port", device, input="").stdout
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
