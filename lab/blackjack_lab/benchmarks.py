"""The figures of `blackjack bench`. docs/performance.md gives the method."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from blackjack_lab.engines import icarus, model
from blackjack_lab.engines.game import GameSetup
from blackjack_lab.synth import budgets
from blackjack_models.rules import ECE552
from blackjack_models.streams import GENERATORS
from blackjack_tb import long_run, tools
from blackjack_tb.cache import scratch
from blackjack_tb.design import Design, elaborate, verilog_of
from blackjack_tb.launch import Launch, launch
from blackjack_tb.plan import Build
from blackjack_tb.templating import render

# So many chips that no seat goes broke, which would shorten the hands.
_ENDLESS = replace(ECE552, starting_chips=30_000, most_chips=65_535)
_REPEATS = 3


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self) -> bool:
        return (self.at_least or 0) <= self.value <= (self.at_most or self.value)


def clocks_per_hand(seats: int, rng: str, *, hands: int, seed: int) -> float:
    record = icarus.play(GameSetup(Design.basic(replace(_ENDLESS, hands=hands), seats, rng), seed))
    assert record.clocks is not None
    return record.clocks / len(record.hands)


def budget_figures(rng: str, seed: int) -> Iterator[Figure]:
    """Only the LFSR, the default, is held to the budgets."""

    def budget(limit: float) -> float | None:
        return limit if rng == "lfsr" else None

    one, six = Design.basic(ECE552, 1, rng), Design.basic(ECE552, 6, rng)
    for seats, limit in ((1, 22), (6, 66)):
        clocks = clocks_per_hand(seats, rng, hands=2000, seed=seed)
        yield Figure(f"{rng}: clocks a hand, {seats}-seat table", clocks, budget(limit))
    pruned, whole = budgets.gates(one), budgets.luts(six)
    yield Figure(f"{rng}: gates, 1-seat table, pruned", pruned.logic, budget(1700))
    yield Figure(f"{rng}: flip-flops, 1-seat table, pruned", pruned.flip_flops)
    yield Figure(f"{rng}: iCE40 LUTs, 6-seat table", whole.logic, budget(2500))
    yield Figure(f"{rng}: iCE40 flip-flops, 6-seat table", whole.flip_flops)
    yield Figure(f"{rng}: iCE40 MHz, 6-seat table", budgets.fmax_mhz(six), at_least=budget(18))


def bench_figures(seats: int, seed: int) -> Iterator[Figure]:
    """The best of a few turns each, taken in turn so that a busy machine slows both alike."""
    design = Design.basic(ECE552, seats)
    bare, benched = [], []
    with scratch() as work:
        (work / "table.v").write_text(verilog_of(elaborate("table", design)))
        (work / "bare.v").write_text(render("bare.v", seed=seed, clocks=long_run.CLOCKS))
        tools.run(["iverilog", "-g2012", "-o", "bare.vvp", "bare.v", "table.v"], cwd=work)
        run = Launch("table", "long", Build(design), seed, work / "w.vcd", tests=long_run.__name__)
        for _ in range(_REPEATS):
            start = time.perf_counter()
            tools.run(["vvp", "-n", "bare.vvp"], cwd=work)
            bare.append(time.perf_counter() - start)
            (case,) = launch(run).cases
            if case.failure:
                raise tools.ToolError(f"the table's bench failed: {case.failure}")
            benched.append(case.seconds)
    table = f"{seats}-seat table"
    yield Figure(f"bare Icarus: clocks a second, {table}", long_run.CLOCKS / min(bare))
    yield Figure(
        f"table bench: % of bare Icarus, {table}", 100 * min(bare) / min(benched), None, 80
    )


def engine_figures(seed: int) -> Iterator[Figure]:
    for name, play, hands in (("icarus", icarus.play, 3000), ("model", model.play, 100_000)):
        setup = GameSetup(Design(replace(_ENDLESS, hands=hands)), seed)
        start = time.perf_counter()
        played = len(play(setup).hands)
        yield Figure(
            f"{name} engine: hands a second, 2-seat table", played / (time.perf_counter() - start)
        )


def all_figures(seed: int) -> Iterator[Figure]:
    from blackjack_lab.tournament.benchmarks import tournament_figures  # it imports `Figure`

    for rng in GENERATORS:
        yield from budget_figures(rng, seed)
    for seats in (1, 6):
        yield from bench_figures(seats, seed)
    yield from engine_figures(seed)
    yield from tournament_figures(seed)
