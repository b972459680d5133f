"""Our bench and engines beside bare Icarus, a bench that samples every clock, and Verilator."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from blackjack_lab.bench import inputs, simulators
from blackjack_lab.bench.figure import Figure, Row
from blackjack_lab.bench.simulators import Turn
from blackjack_lab.bench.stopwatch import time_call
from blackjack_lab.engines import gates, icarus, model
from blackjack_lab.engines.game import GameSetup
from blackjack_lab.gates.vectors import Vectors
from blackjack_models.rules import ECE552
from blackjack_tb.design import Design
from blackjack_tb.roster import parse_seats
from blackjack_tb.toolchain.cache import scratch

BARE, SAMPLING, VERILATOR = BASELINES = ("bare Icarus", "cocotb on every clock", "Verilator")
BENCH = "the table's bench"
_LEAST = {  # by what is timed, and the baseline
    (BENCH, BARE): 0.8,
    ("gates, 512 lanes", VERILATOR): 150,
    ("gates, 256 lanes", VERILATOR): 75,
}
_TURNS = 2
_ENGINE_HANDS = 1500


def rows(seed: int) -> Iterator[Row]:
    chart = Design(ECE552, parse_seats("chart"))
    with scratch() as work:
        games = simulators.SameGames(chart, work)
        widths = (lanes for lanes in (128, 256, 512) if lanes <= Vectors.of_host().lanes)
        one_seat = {
            BARE: simulators.bare_icarus(chart, seed, work),
            SAMPLING: simulators.sampling_bench(chart, seed, work),
            VERILATOR: games.verilator,
            BENCH: simulators.table_bench(chart, seed, work),
            **_engines(GameSetup(Design(inputs.rules(_ENGINE_HANDS), chart.seats), seed)),
            **{f"gates, {lanes} lanes": games.gates(lanes) for lanes in widths},
        }
        yield from compare("one", one_seat)
    six = Design.basic(ECE552, 6)
    with scratch() as work:
        bare = simulators.bare_icarus(six, seed, work)
        yield from compare("six", {BARE: bare, BENCH: simulators.table_bench(six, seed, work)})


def compare(seats: str, turns: Mapping[str, Turn]) -> Iterator[Row]:
    """Each one's best turn. They take turns, so that a busy machine slows all alike."""
    rounds = [{name: turn() for name, turn in turns.items()} for _ in range(_TURNS)]
    rates = {name: max(taken[name] for taken in rounds) for name in turns}
    for name, rate in rates.items():
        row: Row = {"seats": seats, "simulation": name, "clocks a second": Figure(rate)}
        for baseline in filter(rates.__contains__, BASELINES):
            least = _LEAST.get((name, baseline))
            row[f"times {baseline}"] = Figure(rate / rates[baseline], at_least=least)
        yield row


def _engines(setup: GameSetup) -> dict[str, Turn]:
    """The model has no clock, and is credited with those that the same game takes."""
    clocks = gates.play(setup).clocks
    assert clocks

    def turn(play: Callable[[GameSetup], object]) -> Turn:
        return lambda: clocks / time_call(partial(play, setup)).seconds

    return {
        "`icarus.play`": turn(icarus.play),
        "`model.play`": turn(model.play),
        "`gates.play`": turn(gates.play),
    }
