"""Tables and lines that fit the terminal, however narrow, with no number cut short or split.

Output that goes to a pipe or a file is never folded. Rich's tables aren't used, because they fit
by cutting cells, and take long to import.
"""

import os
import re
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence

import typer
from rich.cells import cell_len, chop_cells

_LEAST_NAME = 10  # columns; a name folded into fewer is hard to read
_STYLE = re.compile(r"\x1b\[[\d;]*m")


def width(*, to_stderr: bool = False) -> int:
    stream = sys.stderr if to_stderr else sys.stdout
    if not stream.isatty():
        return sys.maxsize
    # A terminal that doesn't know its size says 0.
    return os.get_terminal_size(stream.fileno()).columns or sys.maxsize


def say(lines: str | Iterable[str], colour: str | None = None, *, to_stderr: bool = False) -> None:
    room = width(to_stderr=to_stderr)
    lines = lines.split("\n") if isinstance(lines, str) else lines
    text = "\n".join(fold(line, room) for line in lines)
    plain = False if os.environ.get("NO_COLOR") else None
    typer.echo(typer.style(text, colour) if colour else text, err=to_stderr, color=plain)


def fold(line: str, room: int) -> str:
    """A line that is too long loses its colours and most padding, and is broken between words."""
    if len(line) <= room or len(unstyled(line)) <= room:
        return line
    indent = "  " if line.startswith(" ") else ""
    return textwrap.fill(
        re.sub(" {3,}", "  ", unstyled(line).strip()),
        room,
        initial_indent=indent,
        subsequent_indent=indent * 2,
        break_long_words=False,
        break_on_hyphens=False,
    )


def table(
    headings: Sequence[str] | None,
    rows: Iterable[Sequence[object]],
    *,
    labels: int = 1,
    ruled: bool = False,
    compact: bool = False,
    to_stderr: bool = False,
) -> list[str]:
    """Lines for `say`. The first `labels` columns name a row, and the others are its figures.

    Where there is too little room the last label is folded. Where that isn't enough, each row
    becomes a paragraph.
    """
    body = [[str(cell) for cell in row] for row in rows]
    head = [list(headings)] if headings else []
    indent, gap = ("", "  ") if compact else ("  ", "   ")
    widths = [max(map(_length, column)) for column in zip(*head, *body, strict=True)]
    room, name = width(to_stderr=to_stderr), labels - 1

    excess = len(indent) + sum(widths) + len(gap) * (len(widths) - 1) - room
    if excess > 0:
        widths[name] -= excess
        if widths[name] < _LEAST_NAME:
            return [line for row in body for line in _paragraph(headings, row, labels, room)]

    lines = []
    for row in head + body:
        first, *rest = chop_cells(row[name], widths[name]) or [""]
        cells = [*row[:name], first, *row[labels:]]
        padded = [_pad(cell, widths[n], left=n < labels) for n, cell in enumerate(cells)]
        lines.append((indent + gap.join(padded)).rstrip())
        before_name = indent + "".join(" " * columns + gap for columns in widths[:name])
        lines += [before_name + piece for piece in rest]
    if ruled:
        dash = "─" if sys.stdout.encoding.lower().startswith("utf") else "-"
        margin = indent[1:]
        lines.insert(1, margin + dash * min(max(map(_length, lines)), room - len(margin)))
    return lines


def _paragraph(
    headings: Sequence[str] | None, row: Sequence[str], labels: int, room: int
) -> Iterator[str]:
    """The row's labels, and below them as many figures to a line as fit."""
    named = zip(headings or [""] * len(row), row, strict=True)
    pieces = [f"{heading} {cell}".strip() if cell else "" for heading, cell in named]
    # The last label is a name, which needs no heading unless it is a bare number.
    name = pieces[labels - 1] if row[labels - 1].isdigit() else row[labels - 1]
    yield ", ".join(filter(None, [*pieces[: labels - 1], name]))
    line = ""
    for piece in filter(None, pieces[labels:]):
        if line and _length(f"{line}  {piece}") > room:
            yield line
            line = ""
        line += f"  {piece}"
    yield line


def _pad(cell: str, columns: int, *, left: bool) -> str:
    spaces = " " * (columns - _length(cell))
    return cell + spaces if left else spaces + cell


def _length(text: str) -> int:
    """In a terminal's columns, where a colour takes none and a Chinese character two."""
    return cell_len(unstyled(text))


def unstyled(text: str) -> str:
    return _STYLE.sub("", text)
