"""What `blackjack check` shows and writes."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby

import typer

from blackjack_lab import display
from blackjack_lab.check import Report
from blackjack_lab.printable import printable

_COLOURS = {"H": "green", "S": "red", "?": "yellow", ".": None}
_UP_CARDS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "A")


def as_json(report: Report) -> dict[str, object]:
    return {"passed": report.passed, **asdict(report)}


def rows(reports: Sequence[Report]) -> Iterator[Sequence[object]]:
    yield ("name", "passed", "luts", "most clocks to answer", "problems")
    for report in reports:
        clocks = report.answer_clocks[1] if report.answer_clocks else None
        verdict = "yes" if report.passed else "no" if report.judged else None
        yield (report.name, verdict, report.luts, clocks, "\n".join(report.problems))


def show(report: Report, like: str | None, *, in_full: bool, to_stderr: bool) -> None:
    verdict, colour = ("PASS", "green") if report.passed else ("FAIL", "red")
    if not report.judged:
        verdict, colour = "NO VERDICT", "yellow"
    facts = ""
    if report.answer_clocks:
        mean, most = report.answer_clocks
        facts = f": {report.luts} LUTs; answers in {mean:.1f} clocks, and at most {most}"
    lines = [f"{typer.style(verdict, colour, bold=True)} {printable(report.name)}{facts}"]
    for problem in report.problems:
        lines += ("  " + printable(problem).replace(" See it: ", "\n    See it: ")).split("\n")
    if like and report.passed:
        lines.append(f"  All {report.decisions:,} bets and decisions were those of {like}.")
    if in_full and report.chart:
        lines += ["", *_chart(report.chart, to_stderr=to_stderr)]
    display.say(lines, to_stderr=to_stderr)


def _chart(chart: dict[str, str], *, to_stderr: bool) -> list[str]:
    """Neighbouring totals that it plays alike share a row."""
    rows = []
    for (kind, letters), group in groupby(chart, key=lambda total: (total[:4], chart[total])):
        low, *rest = (total[5:] for total in group)
        totals = f"{kind} {low}-{rest[-1]}" if rest else f"{kind} {low}"
        rows.append([totals, *(typer.style(letter, _COLOURS[letter]) for letter in letters)])
    legend = {"H": "hit", "S": "stand", "?": "it depends", ".": "never asked"}
    shown = (
        f"{key} {meaning}" for key, meaning in legend.items() if key in "".join(chart.values())
    )
    table = display.table(["against", *_UP_CARDS], rows, to_stderr=to_stderr)
    return [*table, f"  ({', '.join(shown)})"]
