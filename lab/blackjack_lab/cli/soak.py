"""`blackjack soak`."""

import time
from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer
from typer import Argument, Option

from blackjack_lab import display
from blackjack_lab.cli import options
from blackjack_models.errors import InputError, look_up, whole_number
from blackjack_models.rules import DEFAULT_SEATS
from blackjack_models.signals import SEED_BITS

if TYPE_CHECKING:
    from blackjack_tb.design import Design
    from blackjack_tb.regression import BenchResult

MOST_SEEDS = 10_000
MOST_HANDS = 1_000_000_000


def soak(
    benches: Annotated[
        list[str] | None, Argument(metavar="[BENCH]...", help="All of them by default.")
    ] = None,
    seed: options.Seed = "1",
    seeds: Annotated[
        str, Option(metavar="N", help="Runs of each bench, from --seed up; 0 for none.")
    ] = "20",
    hands: Annotated[
        str, Option(metavar="N", help="Hands on the gates, in whole games; 0 for none.")
    ] = "1000000",
    rules: Annotated[
        str | None, Option(metavar="PRESET|FILE.toml", help="Play this table, not random ones.")
    ] = None,
    seats: Annotated[str | None, Option(metavar="A,B,...", help="Its built-in players.")] = None,
    rng: Annotated[str | None, Option(metavar="lfsr|lcg", help="Its generator.")] = None,
) -> None:
    """Run many seeds of each bench, and many random tables."""
    from blackjack_tb.design import MODULES

    first = options.parse_seed(seed)
    runs = whole_number("--seeds", seeds, 0, MOST_SEEDS)
    wanted = whole_number("--hands", hands, 0, MOST_HANDS)
    if not runs and not wanted:
        raise InputError("--seeds 0 and --hands 0 leave nothing to run")
    for bench in benches or ():
        look_up("bench", bench, MODULES)
    design = None
    if (rules, seats, rng) != (None, None, None):
        design = _design(rules or "ece552", seats or DEFAULT_SEATS, rng or "lfsr")

    start = time.monotonic()
    if wanted:
        _soak_gates(first, wanted, design)
    if runs:
        _soak_benches(list(dict.fromkeys(benches or MODULES)), first, runs)
    minutes = (time.monotonic() - start) / 60
    display.say(f"The soak passed (seed {first}) in {minutes:.1f} minutes.", "green")


def _design(rules: str, seats: str, rng: str) -> "Design":
    from blackjack_tb.design import Design
    from blackjack_tb.roster import parse_seats

    return Design(options.parse_rules(rules, None), parse_seats(seats), rng.lower())


def _soak_gates(seed: int, wanted: int, design: "Design | None") -> None:
    from blackjack_lab.cli.sim_report import progress_bar
    from blackjack_lab.soak.tables import play_tables, table_count

    tables, games, hands, failure = table_count(wanted), 0, 0, ""
    with progress_bar() as progress, closing(play_tables(seed, wanted, design)) as sittings:
        for done, sitting in enumerate(sittings, 1):
            if failure := sitting.failure:
                break
            games, hands = games + sitting.games, hands + sitting.hands
            progress(done, tables, f"{hands:,} hands on the gates")
    if failure:
        _fail([failure])
    made_up = "" if design else f" Random tables: {tables:,}."
    display.say(f"The gates matched the model. Hands: {hands:,}. Games: {games:,}.{made_up}")


def _soak_benches(benches: Sequence[str], first: int, runs: int) -> None:
    from blackjack_lab.cli import sim_report
    from blackjack_tb.regression import run_benches

    tests = 0
    for run in range(runs):
        seed = (first + run) % 2**SEED_BITS
        with sim_report.progress_bar() as progress:
            results = run_benches(benches, seed, progress=progress)
        # A later seed would replace the waves of the failure.
        if failed := [result for result in results if not result.passed]:
            _fail([_explain(result) for result in failed])
        tests += sum(len(result.cases) for result in results)
        display.say(f"Seed {seed} passed ({run + 1} of {runs}).", to_stderr=True)
    display.say(
        "The benches passed, with 100% coverage on each seed. "
        f"Benches: {len(benches)}. Seeds: {runs:,}. Tests: {tests:,}."
    )


def _explain(result: "BenchResult") -> str:
    if result.failures:
        return result.explain(result.failures[0])
    return (
        f"{result.name}: seed {result.seed} misses {result.coverage.holes()[0]}\n"
        f"  repeat it: blackjack sim {result.name} --seed {result.seed}"
    )


def _fail(explanations: Sequence[str]) -> NoReturn:
    typer.secho("\n".join(explanations), fg="red")
    raise typer.Exit(1)
