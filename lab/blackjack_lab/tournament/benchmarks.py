"""The tournaments' figures in `blackjack bench`. docs/tournaments.md has the method."""

import json
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from blackjack_hdl.export import Netlist
from blackjack_lab.benchmarks import Figure
from blackjack_lab.gates.vectors import Vectors
from blackjack_lab.tournament.table import CHIPS, ScoredTable, Table
from blackjack_models.rules import ECE552
from blackjack_tb import tools
from blackjack_tb.cache import scratch
from blackjack_tb.design import Design
from blackjack_tb.roster import parse_seats
from blackjack_tb.templating import render

_REPEATS = 5
_TIMES_VERILATOR = {512: 150, 256: 75}  # by lanes
_VERILATOR = (
    "verilator --cc --exe --build -O3 --x-assign fast --x-initial fast -Wno-fatal "
    "-CFLAGS -march=native -MAKEFLAGS OPT_FAST=-O3 --top-module top top.v main.cpp"
)


def verilator_figures() -> Iterator[Figure]:
    """Both play the same games, so only the clocks that a game needs are counted."""
    design, games = Design(ECE552, parse_seats("chart")), 8192
    seeds = np.arange(1, games + 1, dtype=np.uint64)
    widest = Vectors.of_host().lanes
    tables = {lanes: Table(design, lanes) for lanes in (512, 256, 128) if lanes <= widest}
    seconds: dict[int, list[float]] = {lanes: [] for lanes in tables}
    baseline = []
    with scratch() as work:
        (work / "top.v").write_text(Netlist.of(ScoredTable(design), "top").verilog())
        (work / "main.cpp").write_text(render("verilated.cpp", games=games))
        tools.run(_VERILATOR.split(), cwd=work)
        for _ in range(_REPEATS):
            clocks, taken, chips = tools.run([str(work / "obj_dir/Vtop")], cwd=work).split()
            baseline.append(float(taken))
            for lanes, table in tables.items():
                start = time.process_time()
                scores = table.play(seeds)
                seconds[lanes].append(time.process_time() - start)
                if scores[CHIPS].sum() != int(chips):
                    raise tools.ToolError("Verilator and the gates ended with different chips")

    yield Figure("Verilator: million clocks a second", int(clocks) / min(baseline) / 1e6)
    for lanes, turns in seconds.items():
        name = f"gates, {lanes} lanes"
        yield Figure(f"{name}: million clocks a second", int(clocks) / min(turns) / 1e6)
        ratio = min(baseline) / min(turns)
        yield Figure(f"{name}: times Verilator", ratio, at_least=_TIMES_VERILATOR.get(lanes))


def playing_figures(seed: int) -> Iterator[Figure]:
    def rate(work: Path, jobs: int) -> float:
        command = f"tournament chart --games 4000000 --seed {seed} --jobs {jobs} --json"
        result = json.loads(_blackjack(command, work).splitlines()[-1])
        return float(result["entrants"][0]["hands"] / result["seconds"] / 1e6)

    with scratch() as work:
        turns = [(rate(work, 1), rate(work, 2)) for _ in range(_REPEATS)]
    one, two = map(max, zip(*turns, strict=True))
    goal = 100 if Vectors.of_host().ternary else None
    yield Figure("tournament: million hands a second, one core", one, at_least=goal)
    if (os.cpu_count() or 1) > 1:
        yield Figure("tournament: two cores, as a % of one", 100 * two / one, at_least=180)


def waiting_figures(seed: int) -> Iterator[Figure]:
    """A million games each, from the start of the command to its end."""

    def seconds(players: str, work: Path) -> float:
        start = time.perf_counter()
        said = _blackjack(f"tournament {players} --games 1000000 --seed {seed}", work)
        if "left out" in said:
            raise tools.ToolError(said)
        return time.perf_counter() - start

    with scratch() as work:
        for suffix in (".py", ".v", ".vhd"):
            _blackjack(f"new-player mine{suffix}", work)
            starter = (work / f"mine{suffix}").read_text()
            (work / "class").mkdir(exist_ok=True)
            for limit in (*range(10, 17), 18, 19, 20):  # no two alike, so none is in the cache
                text = starter.replace("total < 17", f"total < {limit}")
                (work / f"class/hits{limit}{suffix}").write_text(text)
        yield Figure("tournament: seconds from a new file", seconds("mine.v", work), 15)
        yield Figure("tournament: seconds from the cache", seconds("mine.v", work), 3)
        yield Figure("tournament: seconds from thirty new files", seconds("class", work), 300)


def tournament_figures(seed: int) -> Iterator[Figure]:
    yield from verilator_figures()
    yield from playing_figures(seed)
    yield from waiting_figures(seed)


def _blackjack(arguments: str, work: Path) -> str:
    return tools.run(
        [str(Path(sys.executable).with_name("blackjack")), *arguments.split()], cwd=work
    )


if __name__ == "__main__":
    for figure in tournament_figures(seed=1):
        print(
            f"{figure.name:48} {figure.value:9,.1f}{'' if figure.met else '   MISSED'}", flush=True
        )
