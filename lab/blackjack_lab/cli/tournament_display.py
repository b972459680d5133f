"""What `blackjack tournament` shows: its progress, then its ranking."""

import time
from collections.abc import Sequence
from contextlib import closing

from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from blackjack_lab.entrants import Entrant
from blackjack_lab.tournament import report
from blackjack_lab.tournament.contest import Contest
from blackjack_lab.tournament.outcome import Outcome
from blackjack_models.errors import InputError

_UNLIMITED = 1000  # columns


def hold(contest: Contest, entrants: Sequence[Entrant], games: int) -> Outcome:
    """Build and play. Ctrl-C ends the play, and keeps the games that were finished."""
    console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Building (Yosys's first run ever takes 30 s)", total=len(entrants))
        contest.admit(entrants, lambda: bar.advance(task))
        if not contest.names:
            problems = "; ".join(f"{name}: {why}" for name, why in contest.left_out.items())
            raise InputError(f"no entrant could be built: {problems}")
        for name, why in contest.left_out.items():
            console.print(f"blackjack: {name} is left out: {why}")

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
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for heading in report.HEADINGS:
        table.add_column(heading, justify="left" if heading == "entrant" else "right")
    for standing in outcome.ranking:
        table.add_row(*report.cells(standing))

    # A narrow terminal may wrap a row, but no figure is ever cut short.
    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, width=_UNLIMITED)
    console.print(outcome.summary)
    console.print(table)
    console.print(report.KEY, style="dim")
    for line in outcome.verdicts + outcome.notes:
        console.print(line)
    hands = sum(standing.hands for standing in outcome.ranking)
    console.print(f"{hands:,} hands in {outcome.seconds:.2f} s.")
