"""Each way to clock a table, built in a folder. Calling one gives a turn's clocks a second."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from blackjack_hdl.export import Netlist
from blackjack_lab.bench import every_clock
from blackjack_lab.bench.stopwatch import time_call
from blackjack_lab.tournament.table import CHIPS, ScoredTable, Table
from blackjack_tb import long_run
from blackjack_tb.design import Design, elaborate, verilog_name, verilog_of
from blackjack_tb.job import Job
from blackjack_tb.launch import Case, Launch, launch, run_tests
from blackjack_tb.plan import Build
from blackjack_tb.simulation import Simulation
from blackjack_tb.templating import render
from blackjack_tb.toolchain import tools
from blackjack_tb.toolchain.errors import ToolError

Turn = Callable[[], float]

_GAMES = 8192
_VERILATOR = (
    "verilator --cc --exe --build -O3 --x-assign fast --x-initial fast -Wno-fatal "
    "-CFLAGS -march=native -MAKEFLAGS OPT_FAST=-O3 --top-module top top.v main.cpp"
)


def bare_icarus(design: Design, seed: int, work: Path) -> Turn:
    (work / "table.v").write_text(verilog_of(elaborate("table", design)))
    (work / "bare.v").write_text(render("bare.v", seed=seed, clocks=long_run.CLOCKS))
    tools.run(["iverilog", "-g2012", "-o", "bare.vvp", "bare.v", "table.v"], cwd=work)
    run = partial(tools.run, ["vvp", "-n", "bare.vvp"], cwd=work)
    return lambda: long_run.CLOCKS / time_call(run).seconds


def sampling_bench(design: Design, seed: int, work: Path) -> Turn:
    sources = {
        "dump.v": "`timescale 1ns / 1ns\nmodule dump; endmodule",
        "table.v": verilog_of(elaborate("table", design)),
    }
    simulation = Simulation(verilog_name("table"), sources, {}, {})
    job = Job("table", "sampled", design, seed, {}, {}, [])
    run = partial(run_tests, simulation, job, work, work / "log", tests=every_clock.__name__)
    return lambda: every_clock.CLOCKS / _seconds(run())


def table_bench(design: Design, seed: int, work: Path) -> Turn:
    run = Launch("table", "long", Build(design), seed, work / "w.vcd", tests=long_run.__name__)
    return lambda: long_run.CLOCKS / _seconds(launch(run).cases)


class SameGames:
    """A tournament's table, which Verilator and the gates both play, in processor time."""

    def __init__(self, design: Design, work: Path) -> None:
        self._design = design
        (work / "top.v").write_text(Netlist.of(ScoredTable(design), "top").verilog())
        (work / "main.cpp").write_text(render("verilated.cpp", games=_GAMES))
        tools.run(_VERILATOR.split(), cwd=work)
        self._run = partial(tools.run, [str(work / "obj_dir/Vtop")], cwd=work)
        self._clocks, _, self._chips = map(float, self._run().split())

    def verilator(self) -> float:
        return self._clocks / float(self._run().split()[1])

    def gates(self, lanes: int) -> Turn:
        """Only the clocks that a game needs are counted, not those spent waiting for others."""
        table, seeds = Table(self._design, lanes), np.arange(1, _GAMES + 1, dtype=np.uint64)

        def seconds() -> float:
            start = time.process_time()
            scores = table.play(seeds)
            taken = time.process_time() - start
            if scores[CHIPS].sum() != self._chips:
                raise ToolError("Verilator and the gates ended with different chips")
            return taken

        return lambda: self._clocks / min(seconds() for _ in range(3))  # each is a few ms


def _seconds(cases: Sequence[Case]) -> float:
    (case,) = cases
    if case.failure:
        raise ToolError(f"{case.name} failed: {case.failure}")
    return case.seconds
