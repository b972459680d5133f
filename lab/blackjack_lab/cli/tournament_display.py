"""What `blackjack tournament` shows: its progress, then its ranking."""

import sys
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing

from rich.progress import BarColumn, TaskProgressColumn, TimeRemainingColumn

from blackjack_lab import display
from blackjack_lab.cli import progress
from blackjack_lab.entrants import Entrant
from blackjack_lab.printable import printable
from blackjack_lab.tournament import report
from blackjack_lab.tournament.contest import Contest
from blackjack_lab.tournament.outcome import Outcome
from blackjack_lab.tournament.results import Results
from blackjack_models.errors import InputError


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
    results: Results | None = None
    interrupted = False

    def follow(steps: Generator[Results, None, None], done: Callable[[Results], int]) -> None:
        nonlocal results, interrupted
        try:
            with closing(steps):
                for results in steps:
                    bar.update(task, completed=done(results))
        except KeyboardInterrupt:
            interrupted = True

    columns = "{task.description}", BarColumn(20), TaskProgressColumn(), TimeRemainingColumn()
    with progress.bar(*columns, narrow=TaskProgressColumn()) as bar:
        task = bar.add_task("Building", total=len(entrants))
        admit(contest, entrants, lambda: bar.advance(task))

        bar.reset(task, total=games, description=f"Playing {games:,} games")
        start = time.perf_counter()
        follow(contest.play(games), lambda so_far: so_far.totals.games)
        if results is None:
            bar.console.print("blackjack: stopped before any game was finished")
            raise KeyboardInterrupt

        if uncounted := results.uncounted:
            bar.reset(task, total=uncounted, description="Recounting first places")
            follow(contest.recount(results), lambda so_far: uncounted - so_far.uncounted)
    return Outcome(contest, results, games, time.perf_counter() - start, interrupted)


def show(outcome: Outcome) -> None:
    lines = [outcome.summary, ""]
    if outcome.ranking:
        rows = [[*map(printable, report.cells(standing))] for standing in outcome.ranking]
        lines += display.table(report.HEADINGS, rows, labels=2, ruled=True, compact=True)
    else:
        lines.append(report.NOBODY)
    if outcome.unranked:
        lines += ["", "Not ranked:"]
        lines += [
            f"  {printable(each.name)} (played {report.share_played(each)}): {each.unranked}"
            for each in outcome.unranked
        ]
    lines += ["", report.KEY] if outcome.ranking else [""]
    lines += map(printable, outcome.ties + outcome.verdicts + outcome.notes)
    hands = sum(standing.hands for standing in outcome.standings)
    display.say([*lines, f"{hands:,} hands in {outcome.seconds:.2f} s."])
