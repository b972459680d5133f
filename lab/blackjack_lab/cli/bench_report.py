"""What `blackjack bench` shows: tables in Markdown, ready for the manual."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from itertools import pairwise

from rich import box
from rich.console import Console
from rich.live import Live
from rich.table import Table

from blackjack_lab import display
from blackjack_lab.bench.figure import Figure, Row

Tables = Mapping[str, Sequence[Row]]


def gather(part: str, rows: Iterable[Row]) -> list[Row]:
    """The rows, with a line on a terminal that says how far they have got."""
    gathered, console = [], Console(stderr=True, markup=False, highlight=False)
    # It is drawn only between rows, so that it takes no time from what is being measured.
    with Live(f"{part}...", console=console, auto_refresh=False, transient=True) as live:
        live.refresh()
        for row in rows:
            gathered.append(row)
            live.update(f"{part}: measured {_label(row)}...", refresh=True)
    return gathered


def show(part: str, rows: Sequence[Row], seconds: float, *, to_stderr: bool) -> None:
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    table = Table(*headings, box=box.MARKDOWN)
    for above, row in pairwise([{}, *rows]):
        first, *others = (_cell(row.get(heading, "")) for heading in headings)
        table.add_row("" if first == above.get(headings[0]) else first, *others)
    console = Console(width=1000, markup=False, highlight=False, emoji=False)
    with console.capture() as drawn:
        console.print(table)
    lines = drawn.get().strip().splitlines()
    if len(lines[0]) > display.width(to_stderr=to_stderr):
        cells = ([_cell(row.get(heading, "")) for heading in headings] for row in rows)
        lines = display.table(headings, cells, ruled=True, compact=True, to_stderr=to_stderr)
    display.say([f"{part}, measured in {seconds:.0f} s:", "", *lines, ""], to_stderr=to_stderr)


def misses(tables: Tables) -> list[str]:
    return [
        f"{part}: {_label(row)}: {heading} is {_cell(cell)}"
        for part, rows in tables.items()
        for row in rows
        for heading, cell in row.items()
        if isinstance(cell, Figure) and not cell.met
    ]


def as_json(tables: Tables) -> dict[str, list[dict[str, object]]]:
    def plain(cell: str | Figure) -> object:
        return cell.replace("`", "") if isinstance(cell, str) else {**asdict(cell), "met": cell.met}

    return {
        part: [{heading: plain(cell) for heading, cell in row.items()} for row in rows]
        for part, rows in tables.items()
    }


def _label(row: Row) -> str:
    return ", ".join(cell for cell in row.values() if cell and isinstance(cell, str))


def _cell(cell: str | Figure) -> str:
    if isinstance(cell, str):
        return cell
    limits = (("≤", cell.at_most), ("≥", cell.at_least))
    budget = "".join(f" ({sign} {limit:,g})" for sign, limit in limits if limit is not None)
    return _number(cell.value) + budget + ("" if cell.met else " MISSED")


def _number(value: float) -> str:
    """A count in full, and a measurement to three digits at most."""
    if isinstance(value, int):
        return f"{value:,}"
    rounded = float(f"{value:.{3 if value >= 1 else 2}g}")
    return f"{rounded:,.6f}".rstrip("0").rstrip(".")
