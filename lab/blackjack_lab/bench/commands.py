"""Each command as a user runs it: in an empty folder, and then again."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from random import Random

from blackjack_lab.bench import inputs
from blackjack_lab.bench.figure import Figure, Row
from blackjack_lab.bench.growth import TIMES, Cost
from blackjack_lab.bench.stopwatch import Reading, best, blackjack, measure
from blackjack_tb.toolchain.cache import scratch
from blackjack_tb.toolchain.errors import ToolError

_ENGINES = ("icarus", "model", "gates")
_OUR_FILES = ". --unconfined"  # so that it runs on macOS too; Linux confines them even so
_FLAT_MEMORY = 1.2


@dataclass(frozen=True)
class Run:
    size: str
    arguments: str = ""
    files: Mapping[str, str] = field(default_factory=dict)  # put in its folder, by name
    typed: str = ""
    cold: float | None = None  # budgets, in seconds
    warm: float | None = None


def tool_rows(seed: int) -> Iterator[Row]:
    yield from timed("--help", Run("", cold=0.3, warm=0.3))
    yield once("new-player", Run("a VHDL file", "mine.vhd"))[0]
    yield from timed("export", Run("the banker", "banker"))
    yield from timed("export", Run("every module"))
    yield from timed("sim", Run("the banker", f"banker --seed {seed}"))
    yield once("sim", Run("every bench", f"--seed {seed}", cold=60))[0]


def game_rows(seed: int) -> Iterator[Row]:
    rules = {"deep.toml": inputs.RULES_FILE}
    table = f"--rules deep.toml --seats {inputs.seats(seed)} --seed {seed}"
    for engine in _ENGINES:
        games = (Run(f"{n:,} hands", f"{table} --hands {n}", rules) for n in _sizes(100))
        yield from timed(f"run --engine {engine}", *games)
    evenings = (Run(f"{n} hands", f"--seed {seed}", typed="1\nstand\n" * n) for n in _sizes(10))
    yield from timed("play", *evenings)
    for engine, usual in (*((engine, 500) for engine in _ENGINES), ("gates --tally", 10**7)):
        coups = (Run(f"{n:,} coups", f"--hands {n} --seed {seed}") for n in _sizes(usual))
        yield from timed(f"baccarat --engine {engine}", *coups)


def player_rows(seed: int) -> Iterator[Row]:
    one = {suffix: inputs.players(seed, 1, (suffix,)) for suffix in inputs.SUFFIXES}
    *others, usual = (
        Run(f"a {suffix} file", _OUR_FILES, file, cold=15) for suffix, file in one.items()
    )
    for run in others:
        yield from timed("check", run)
    ten = Run(f"{TIMES} files", _OUR_FILES, inputs.players(seed, TIMES), cold=15 * TIMES)
    yield from timed("check", usual, ten)

    contests = (Run(f"{n:,} games", f"--games {n} --seed {seed}") for n in _sizes(10**6))
    yield from timed("tournament chart", *contests, memory=_FLAT_MEMORY)
    million = f"{_OUR_FILES} --games 1000000 --seed {seed} --json"
    yield from timed("tournament", Run("a .v file", million, one[".v"], cold=15, warm=3))
    row, reading = once("tournament", Run("30 files", million, inputs.players(seed, 30), cold=300))
    if left_out := json.loads(reading.output)["left_out"]:
        raise ToolError(f"the tournament left out {left_out[0]['name']}: {left_out[0]['problem']}")
    yield row


def odds_rows(seed: int) -> Iterator[Row]:
    random = Random(seed)
    a, b, c, d = random.sample(range(2, 11), 4)
    questions = {
        "duel": f"A,{a} {b},{c}",
        "decide": f"{a},{b}",
        "dealer": f"A,2 200:A,{a} 100:10,{b} 100:{c},{d}",
        "house": f"{a}",
        "advise": f"{a},{b} {c} --seen {d}",
        "chart": "",
        "edge": "chart",
        "baccarat": "",
    }
    for verb, question in questions.items():
        yield from timed(f"odds {verb}", Run(question, question, cold=1, warm=1))
    # Its seed is fixed, since one fair sample in a hundred fails the t-test.
    draws = (Run(f"{n:,} draws", f"A,3,A --simulate {n}", warm=1) for n in _sizes(10**6))
    yield from timed("odds draw", *draws)


def timed(
    command: str, usual: Run, ten_times: Run | None = None, *, memory: float = TIMES
) -> Iterator[Row]:
    """A row for each size. `memory` is how much that may grow."""
    cost = _cost(command, usual)
    yield _named(command, usual) | cost.cells(cold=usual.cold, warm=usual.warm)
    if ten_times:
        larger = _cost(command, ten_times)
        cells = larger.cells(cold=ten_times.cold, warm=ten_times.warm)
        yield _named(command, ten_times) | cells | larger.growth_from(cost, memory=memory)


def once(command: str, run: Run) -> tuple[Row, Reading]:
    """For what can't be repeated, or takes too long."""
    with _ready(command, run) as start:
        cold = start()
    cells: Row = {"cold, s": Figure(cold.seconds, run.cold), "peak MB": Figure(cold.megabytes)}
    return _named(command, run) | cells, cold


def _cost(command: str, run: Run) -> Cost:
    with _ready(command, run) as start:
        cold, warm = start(), best(start)
    return Cost(cold.seconds, warm.seconds, warm.megabytes)


@contextmanager
def _ready(command: str, run: Run) -> Iterator[Callable[[], Reading]]:
    with scratch() as folder:
        for name, text in run.files.items():
            (folder / name).write_text(text)
        yield partial(measure, blackjack(f"{command} {run.arguments}"), folder, run.typed)


def _named(command: str, run: Run) -> Row:
    return {"command": f"`{command}`", "input": run.size}


def _sizes(usual: int) -> tuple[int, int]:
    return usual, TIMES * usual
