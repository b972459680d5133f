"""What `blackjack check` shows and writes."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby

from rich.console import Console
from rich.text import Text

from blackjack_lab.check import Report

_COLOURS = {"H": "green", "S": "red", "?": "yellow", ".": "dim"}
_UP_CARDS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "A")


def as_json(report: Report) -> dict[str, object]:
    return {"passed": report.passed, **asdict(report)}


def rows(reports: Sequence[Report]) -> Iterator[Sequence[object]]:
    yield ("name", "passed", "luts", "most clocks to answer", "problems")
    for report in reports:
        clocks = report.answer_clocks[1] if report.answer_clocks else None
        verdict = "yes" if report.passed else "no"
        yield (report.name, verdict, report.luts, clocks, "\n".join(report.problems))


def show(report: Report, like: str | None, *, in_full: bool, to_stderr: bool) -> None:
    console = Console(stderr=to_stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)
    verdict = Text("PASS", "bold green") if report.passed else Text("FAIL", "bold red")
    facts = ""
    if report.answer_clocks:
        mean, most = report.answer_clocks
        facts = f": {report.luts} LUTs; answers in {mean:.1f} clocks, and at most {most}"
    console.print(verdict, f"{report.name}{facts}")
    for problem in report.problems:
        console.print("  " + problem.replace(" See it: ", "\n    See it: "))
    if like and report.passed:
        console.print(f"  All {report.decisions:,} bets and decisions were those of {like}.")
    if in_full and report.chart:
        console.print(_chart(report.chart))


def _chart(chart: dict[str, str]) -> Text:
    """Neighbouring totals that it plays alike share a row."""
    text = Text(f"\n  {'against':12}" + "".join(f"{name:>3}" for name in _UP_CARDS) + "\n")
    for (kind, letters), group in groupby(chart, key=lambda total: (total[:4], chart[total])):
        low, *rest = (total[5:] for total in group)
        text.append(f"  {kind} {f'{low}-{rest[-1]}' if rest else low:7}")
        for letter in letters:
            text.append(f"{letter:>3}", _COLOURS[letter])
        text.append("\n")
    legend = {"H": "hit", "S": "stand", "?": "it depends", ".": "never asked"}
    shown = (
        f"{key} {meaning}" for key, meaning in legend.items() if key in "".join(chart.values())
    )
    return text.append(f"  ({', '.join(shown)})")
