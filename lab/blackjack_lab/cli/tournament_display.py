"""What `blackjack tournament` shows: its progress, then its ranking."""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn
from rich.table import Table

from blackjack_lab.entrants import Entrant
from blackjack_lab.printable import printable
from blackjack_lab.tournament import report
from blackjack_lab.tournament.contest import Contest
from blackjack_lab.tournament.outcome import Outcome
from blackjack_models.errors import InputError

_NAME_ROOM, _UNLIMITED = 8, 1000  # columns


def admit(
    contest: Contest, entrants: Sequence[Entrant], on_each: Callable[[], None] = lambda: None
) -> None:
    """Build their tables, and name those that are left out."""
    contest.admit(entrants, on_each)
    if not contest.names:
        problems = "; ".join(f"{name}: {why}" for name, why in contest.left_out.items())
        raise InputError(f"no entrant could be built: {printable(problems)}")
    for name, why in contest.left_out.items():
        print(printable(f"blackjack: {name} is left out: {why}"), file=sys.stderr)


def hold(contest: Contest, entrants: Sequence[Entrant], games: int) -> Outcome:
    """Build and play. Ctrl-C ends the play, and keeps the games that were finished."""
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    columns = "{task.description}", BarColumn(20), TaskProgressColumn(), TimeRemainingColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("Building", total=len(entrants))
        admit(contest, entrants, lambda: bar.advance(task))

        bar.reset(task, total=games, description=f"Playing {games:,} games")
        start, totals = time.perf_counter(), None
        try:
            with closing(contest.play(games)) as progress:
                for totals in progress:
                    bar.update(task, completed=totals.games)
        except KeyboardInterrupt:
            if totals is None:
                console.print("blackjack: stopped before any game was finished")
                raise
    assert totals is not None
    return Outcome.of(contest, totals, games, time.perf_counter() - start)


def show(outcome: Outcome) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    rows = [[*map(printable, report.cells(standing))] for standing in outcome.ranking]
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True, show_edge=False)
    narrowest = _NAME_ROOM
    for heading, *cells in zip(report.HEADINGS, *rows, strict=True):
        if heading == "entrant":
            table.add_column(heading, overflow="fold")
        else:
            table.add_column(heading, justify="right", no_wrap=True)
            narrowest += max(map(len, (heading, *cells))) + 2
    for row in rows:
        table.add_row(*row)

    # In a narrow terminal a name is folded, but no figure is ever cut short.
    console.width = max(console.width, narrowest) if sys.stdout.isatty() else _UNLIMITED
    console.print(outcome.summary, end="\n\n")
    console.print(table)
    console.print(f"\n{report.KEY}", style="dim")
    for line in outcome.verdicts + outcome.notes:
        console.print(printable(line))
    hands = sum(standing.hands for standing in outcome.ranking)
    console.print(f"{hands:,} hands in {outcome.seconds:.2f} s.")
