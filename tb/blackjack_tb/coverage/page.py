"""The coverage page: each bench's state machines, bins and annotated source."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from blackjack_tb.coverage.diagram import draw
from blackjack_tb.coverage.points import KINDS, Coverage, short_name
from blackjack_tb.regression import BenchResult
from blackjack_tb.templating import render

_Arms = list[tuple[str, bool]]


def coverage_page(results: Sequence[BenchResult]) -> str:
    benches = [
        {
            "result": result,
            "diagrams": [draw(fsm, result.coverage.hits) for fsm in result.plan.fsms],
            "bins": _bins(result.coverage),
            "sources": _sources(result.coverage),
        }
        for result in results
    ]
    style = HtmlFormatter(style="friendly").get_token_style_defs("code")
    return render("coverage.html", benches=benches, kinds=KINDS, code_style=style)


def _bins(coverage: Coverage) -> dict[str, _Arms]:
    groups: dict[str, _Arms] = defaultdict(list)
    for point in coverage.of_kind("functional"):
        groups[point.group].append((point.name, point in coverage.hits))
    return groups


def _sources(coverage: Coverage) -> dict[str, list[tuple[str, _Arms]]]:
    """For each file, each line as HTML with the arms that start on it."""
    arms: dict[str, dict[int, _Arms]] = defaultdict(lambda: defaultdict(list))
    for point in coverage.of_kind("branch"):
        line, arm = point.name.split()
        arms[point.group][int(line)].append((arm, point in coverage.hits))

    sources = {}
    for file, by_line in arms.items():
        text = Path(file).read_text("utf-8")
        html = highlight(text, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
        lines = enumerate(html.splitlines(), 1)
        sources[short_name(file)] = [(code, by_line[number]) for number, code in lines]
    return sources
