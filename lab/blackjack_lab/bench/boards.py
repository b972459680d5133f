"""`blackjack synth` for each board: what it builds, and how long that takes."""

import json
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from blackjack_lab.bench.figure import Figure, Row
from blackjack_lab.bench.growth import Cost
from blackjack_lab.bench.stopwatch import blackjack, measure
from blackjack_lab.synth.bitstream import BOARDS
from blackjack_tb.toolchain.cache import scratch

GAMES = {"one seat": [], "six seats": ["basic"] * 5}  # who sits beside the person
_WANTED_MHZ = {("icebreaker", "one seat"): 18}  # the others need only their board's clock


def rows(seed: int) -> Iterator[Row]:
    """The tools use one core each, so the builds run side by side. The seed plays no part."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from pool.map(lambda build: _row(*build), product(BOARDS, GAMES))


def _row(board: str, game: str) -> Row:
    seats = ",".join(["human", *GAMES[game]])
    command = blackjack(f"synth --board {board} --seats {seats} --json")
    with scratch() as folder:
        cold, warm = measure(command, folder), measure(command, folder)
    built = json.loads(cold.output)
    wanted = _WANTED_MHZ.get((board, game), built["clock_mhz"])
    return {
        "board": f"`{board}`",
        "game": game,
        "LUTs": Figure(built["luts"], built["luts_available"]),
        "flip-flops": Figure(built["flip_flops"]),
        "Fmax, MHz": Figure(built["fmax_mhz"], at_least=wanted),
        **Cost(cold.seconds, warm.seconds, cold.megabytes).cells(),
    }
