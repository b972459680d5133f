"""`blackjack install`."""

import sys
from typing import Annotated

from typer import Argument

from blackjack_models.errors import look_up
from blackjack_tb.toolchain import installer, programs


def install(
    program: Annotated[
        str, Argument(metavar="iverilog|gtkwave|surfer|ghdl|verilator|clang++|openFPGALoader")
    ],
) -> None:
    """Install an outside program, with apt, Homebrew or conda."""
    look_up("program", program, programs.PACKAGES)
    installer.install(program)
    if problem := installer.too_old(program):  # what doesn't use this program still works
        print(f"warning: {problem}", file=sys.stderr)
