"""Opens waves in GTKWave or in Surfer, whichever is installed."""

import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from blackjack_tb import waves
from blackjack_tb.toolchain import programs, tools
from blackjack_tb.toolchain.cache import scratch
from blackjack_tb.toolchain.errors import ToolError

_SURFER_FORMATS = {
    "bin": "Binary",
    "dec": "Unsigned",
    "signed": "Signed",
    "hex": "Hexadecimal",
    "ascii": "ASCII",
}
_SURFER_DIGITS = str.maketrans("0123456789abcdef", "abcdefghijklmnop")  # how it numbers its rows


def find() -> str:
    """The program to use. GTKWave comes first, since its layouts name the states and cards."""
    on_mac = sys.platform == "darwin"
    installed = [program for program in ("gtkwave", "surfer") if programs.locate(program)]
    viewer = installed[0] if installed else "surfer" if on_mac else "gtkwave"
    programs.find(viewer)
    if not (on_mac or os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY")):
        raise ToolError(
            f"there is no display for {programs.PACKAGES[viewer].title}; run this on a desktop, "
            "over `ssh -X` or under WSLg, or open the VCD that `make sim` puts in waves/ "
            "in VS Code, with Surfer's extension"
        )
    return viewer


def show(vcd: Path, layout: Path) -> None:
    if find() == "gtkwave":
        options = ["--rcvar", "hide_sst on", "--rcvar", "splash_disable on"]
        tools.run(["gtkwave", *options, "--dump", str(vcd), "--save", str(layout)], cwd=Path())
        return
    with scratch() as work:
        script = work / "layout.sucl"
        script.write_text("\n".join(_surfer_commands(vcd, waves.marker_of(layout))) + "\n")
        tools.run(["surfer", str(vcd.resolve()), "--command-file", str(script)], cwd=Path())


def _surfer_commands(vcd: Path, marker: int | None) -> Iterator[str]:
    """Surfer can't read GTKWave's layouts, so these put up the same groups of signals."""
    rows: list[waves.Trace | None] = []
    for title, traces in waves.traces_of(vcd).items():
        yield f"divider_add {_one_word(title)}"
        yield from (f"variable_add {_one_word(trace.path)}" for trace in traces)
        rows += [None, *traces]

    for number, trace in enumerate(rows):
        if trace and trace.width > 1:
            yield f"item_focus {f'{number:x}'.translate(_SURFER_DIGITS)}"
            yield f"item_set_format {_SURFER_FORMATS[trace.format]}"
    yield "item_unfocus"
    if marker is not None:
        yield f"cursor_set {marker}"


def _one_word(text: str) -> str:
    """A space would end the name, and a semicolon would start another command."""
    return re.sub(r"[^\w.$]", "_", text)
