"""The Python API, as api.py calls it in a new process: python -m ... CALL SIZE SEED

Each function imports what it calls, so that the first call's time and the peak memory are its own.
"""

import resource
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module

from blackjack_lab.bench import inputs
from blackjack_lab.bench.meter import peak_megabytes
from blackjack_lab.bench.stopwatch import best, time_call
from blackjack_models.rules import ECE552


@dataclass(frozen=True)
class Call:
    work: Callable[[int, int], object]  # of a size and a seed
    unit: str
    sizes: tuple[int, ...]
    warm: float | None = None  # its budget, in seconds


def _play(engine: str, hands: int, seed: int) -> None:
    from blackjack_lab.engines.game import GameSetup
    from blackjack_tb.design import Design
    from blackjack_tb.roster import parse_seats

    design = Design(inputs.rules(hands), parse_seats(inputs.seats(seed)))
    record = import_module(f"blackjack_lab.engines.{engine}").play(GameSetup(design, seed))
    assert len(record.hands) == hands, "the game ended early"


def _many_games(games: int, seed: int) -> None:
    from blackjack_lab.tournament.seeds import game_seeds
    from blackjack_lab.tournament.table import Table
    from blackjack_tb.design import Design
    from blackjack_tb.roster import parse_seats

    table = Table(Design(ECE552, parse_seats(inputs.seats(seed))))
    table.play(game_seeds(seed, range(1, games + 1)))


def _baccarat(coups: int, seed: int) -> None:
    from blackjack_lab.engines.baccarat import BaccaratSetup, model

    model.play(BaccaratSetup(coups=coups, seed=seed))


def _solve(decks: int, seed: int) -> None:
    from blackjack_models.odds.lattice import lattice
    from blackjack_models.odds.table import Odds

    lattice.cache_clear()
    Odds(replace(ECE552, decks=decks), seen=[seed % 13 + 1]).edge()


CALLS = {
    "icarus.play": Call(partial(_play, "icarus"), "hands", (100, 1000)),
    "model.play": Call(partial(_play, "model"), "hands", (2000, 20_000)),
    "gates.play": Call(partial(_play, "gates"), "hands", (500, 5000)),
    "Table.play": Call(_many_games, "games", (50_000, 500_000)),
    "baccarat.model.play": Call(_baccarat, "coups", (5000, 50_000)),
    "Odds.edge": Call(_solve, "decks", (4,), warm=0.25),
}

if __name__ == "__main__":
    name, size, seed = sys.argv[1:]
    turn = partial(time_call, partial(CALLS[name].work, int(size), int(seed)))
    print(turn().seconds, best(turn).seconds, peak_megabytes(resource.RUSAGE_SELF))
