"""What `blackjack sim` shows."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, TimeElapsedColumn

from blackjack_lab import display
from blackjack_lab.cli import progress
from blackjack_tb import regression
from blackjack_tb.coverage.points import KINDS
from blackjack_tb.job import VERILATOR
from blackjack_tb.regression import BenchResult

MOST_HOLES_SHOWN = 12


@contextmanager
def progress_bar() -> Iterator[regression.Progress]:
    """A bar on a terminal, and a line for each build in a log."""
    columns = BarColumn(15), MofNCompleteColumn(), TimeElapsedColumn(), "{task.description}"
    with progress.bar(*columns, narrow=MofNCompleteColumn()) as bar:
        task = bar.add_task("building", total=None)

        def advance(done: int, total: int, latest: str) -> None:
            bar.update(task, completed=done, total=total, description=latest)
            if not bar.console.is_terminal:
                bar.console.print(f"[{done}/{total}] {latest}")

        yield advance


def as_json(results: Sequence[BenchResult]) -> dict[str, object]:
    benches = [
        {
            "name": result.name,
            "tests": len(result.cases),
            "failures": len(result.failures),
            "coverage": {
                kind: dict(zip(("hit", "total"), result.coverage.score(kind), strict=True))
                for kind in KINDS
            },
        }
        for result in results
    ]
    return {"seed": results[0].seed, "benches": benches}


def show(results: Sequence[BenchResult], reports: Sequence[Path], *, to_stderr: bool) -> None:
    def say(lines: str | list[str], colour: str | None = None) -> None:
        display.say(lines, colour, to_stderr=to_stderr)

    covered = any(result.coverage.declared for result in results)
    kinds = KINDS if covered else ()
    rows = []
    for result in results:
        passed = len(result.cases) - len(result.failures)
        scores = [(passed, len(result.cases)), *map(result.coverage.score, kinds)]
        rows.append([result.name, *(_score(*score) for score in scores)])
    say(["", *display.table(("bench", "tests", *kinds), rows, ruled=True, to_stderr=to_stderr), ""])

    # These hold commands to copy, which folding would break.
    console = Console(stderr=to_stderr, highlight=False, markup=False, soft_wrap=True)
    for result in results:
        _show_problems(console, result)
    if all(result.passed for result in results):
        coverage = ", with 100% coverage" if covered else ""
        under = " under Verilator" if results[0].simulator == VERILATOR else ""
        say(f"Every bench passed{under}{coverage} (seed {results[0].seed}).", "green")
    say(f"Reports: {', '.join(map(str, reports))}")
    if covered:
        say("Waves:   waves/*.vcd; open one with `make waves` or `blackjack waves`")
    failed = sum(len(result.failures) for result in results)
    say(f"{sum(len(result.cases) for result in results) - failed} passed, {failed} failed")


def _score(hit: int, total: int) -> str:
    return typer.style(f"{hit}/{total}", "green" if hit == total else "red") if total else "-"


def _show_problems(console: Console, result: BenchResult) -> None:
    if result.failures:
        # The waves are the first failure's. Holes mean little until the tests pass.
        first, *others = result.failures
        console.print(result.explain(first), style="red")
        if others:
            console.print(f"  {len(others)} more of its tests failed; junit.xml has them")
        console.print()
    elif holes := result.coverage.holes():
        console.print(f"{result.name}: coverage is below 100%:", style="red")
        for hole in holes[:MOST_HOLES_SHOWN]:
            console.print(f"  {hole}")
        if len(holes) > MOST_HOLES_SHOWN:
            console.print(f"  and {len(holes) - MOST_HOLES_SHOWN} more, on the coverage page")
        console.print()
