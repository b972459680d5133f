"""Speeds once a command is under way: a tournament's play, and the console's answers."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from blackjack_lab.bench.boards import GAMES
from blackjack_lab.bench.figure import Figure, Row
from blackjack_lab.bench.stopwatch import blackjack, measure, time_call
from blackjack_lab.gates.vectors import Vectors
from blackjack_lab.play.link import simulated
from blackjack_models.rules import CONSOLE
from blackjack_tb.design import Design
from blackjack_tb.human import HUMAN
from blackjack_tb.roster import parse_seats
from blackjack_tb.toolchain.cache import scratch

_TURNS = 3
_ANSWERS = 100


def rows(seed: int) -> Iterator[Row]:
    for name, figure in _figures(seed):
        yield {"figure": name, "measured": figure}


def _figures(seed: int) -> Iterator[tuple[str, Figure]]:
    with scratch() as folder:
        turns = [[_million_hands(folder, seed, jobs) for jobs in (1, 2)] for _ in range(_TURNS)]
    one, two = map(max, zip(*turns, strict=True))
    goal = 100 if Vectors.of_host().ternary else None
    yield "`tournament chart`: million hands a second on one core", Figure(one, at_least=goal)
    if (os.cpu_count() or 1) > 1:
        yield "`tournament chart`: two cores, times one", Figure(two / one, at_least=1.8)
    for table, others in GAMES.items():
        slowest = _slowest_answer(Design(CONSOLE, (HUMAN, *parse_seats(",".join(others)))), seed)
        yield f"`play`, {table}: ms for the slowest answer", Figure(1000 * slowest, 200)


def _million_hands(folder: Path, seed: int, jobs: int) -> float:
    command = blackjack(f"tournament chart --games 3000000 --seed {seed} --jobs {jobs} --json")
    result = json.loads(measure(command, folder).output)
    return float(result["entrants"][0]["hands"] / result["seconds"] / 1e6)


def _slowest_answer(design: Design, seed: int) -> float:
    """From the key to the end of the next question."""
    with simulated(design, seed) as link:
        said = link.until_question()

        def answer() -> None:
            nonlocal said
            link.send(b"1\r" if "Your bet" in said else b"s\r" if "or stand" in said else b" ")
            said = link.until_question()

        return max(time_call(answer).seconds for _ in range(_ANSWERS))
