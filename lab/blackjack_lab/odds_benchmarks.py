"""The figures of `blackjack bench` for the exact odds, shark and baccarat."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from blackjack_lab.benchmarks import Figure
from blackjack_lab.engines.baccarat import BaccaratSetup, gates, icarus, model
from blackjack_lab.synth import budgets
from blackjack_models.odds.lattice import lattice
from blackjack_models.odds.table import Odds
from blackjack_models.rules import ECE552
from blackjack_tb import tools
from blackjack_tb.design import Design
from blackjack_tb.roster import parse_seats

UP5K_LUTS = 5280
COMMANDS = (
    "draw A,3,A --simulate 1000000",
    "duel A,7 10,7",
    "decide A,7",
    "dealer A,2 200:A,4 100:10,7 100:8,9",
    "house A",
    "advise 10,6 10",
    "chart",
    "edge chart",
    "baccarat",
)


def odds_figures() -> Iterator[Figure]:
    def solve() -> None:
        lattice.cache_clear()
        Odds(ECE552).edge()

    yield Figure("odds: ms to solve four decks, in process", 1000 * _seconds(solve), at_most=250)
    for command in COMMANDS:
        run = partial(tools.run, ["blackjack", "odds", *command.split()], cwd=Path())
        yield Figure(f"odds {command.split()[0]}: ms", 1000 * _seconds(run), at_most=1000)


def shark_figures() -> Iterator[Figure]:
    design = Design(ECE552, parse_seats("shark,basic:bet=3"))
    yield Figure("shark: iCE40 LUTs, 2-seat table", budgets.luts(design).logic, at_most=UP5K_LUTS)
    yield Figure("shark: iCE40 MHz, 2-seat table", budgets.fmax_mhz(design), at_least=18)


def baccarat_figures(seed: int) -> Iterator[Figure]:
    for name, engine, coups in (
        ("icarus", icarus, 5000),
        ("model", model, 100_000),
        ("gates", gates, 50_000),
    ):
        seconds = _seconds(partial(engine.play, BaccaratSetup(coups=coups, seed=seed)))
        yield Figure(f"baccarat, {name} engine: coups a second", coups / seconds)
    seconds = _seconds(partial(gates.tally, 100_000_000, decks=8, rng="lfsr", seed=seed))
    yield Figure("baccarat, tallied: million coups a second", 100 / seconds)


def all_figures(seed: int) -> Iterator[Figure]:
    yield from odds_figures()
    yield from shark_figures()
    yield from baccarat_figures(seed)


def _seconds(work: Callable[[], object]) -> float:
    """The best of three, so that a first build isn't counted."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)
